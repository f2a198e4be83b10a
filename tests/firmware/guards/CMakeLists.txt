tenure_add_test(guards SOURCES guards_test.cpp LIBRARIES tenure::guards)
tenure_add_test(guards_tasks SOURCES tasks_test.cpp scheduler.cpp LIBRARIES tenure::guards)

# Only newlib's libstdc++ is built to throw.
if(TENURE_LIBC STREQUAL "newlib")
  tenure_add_test(guards_throwing SOURCES throwing_test.cpp
                  LIBRARIES tenure::guards tenure::atexit EXCEPTIONS)
endif()
