tenure_add_test(guards SOURCES guards_test.cpp LIBRARIES tenure::guards)
tenure_add_test(guards_tasks SOURCES tasks_test.cpp LIBRARIES tenure::guards board_tasks)

# Only newlib's libstdc++ is built to throw.
if(TENURE_LIBC STREQUAL "newlib")
  tenure_add_test(guards_throwing SOURCES throwing_test.cpp
                  LIBRARIES tenure::guards tenure::atexit EXCEPTIONS)
endif()
