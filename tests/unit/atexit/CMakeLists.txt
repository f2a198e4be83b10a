tenure_add_test(atexit_unit SOURCES describe_test.cpp no_destructor_test.cpp registry_test.cpp
                LIBRARIES tenure::atexit)
tenure_add_test(atexit_model SOURCES model_test.cpp LIBRARIES tenure::atexit)
tenure_add_test(atexit_discard SOURCES discard_test.cpp LIBRARIES tenure::atexit_discard)

if(TENURE_PORT STREQUAL "host")
  # Without test_main, whose OnFault would replace the default under test.
  find_package(GTest REQUIRED)
  add_executable(atexit_host_port host_port_test.cpp)
  target_link_libraries(atexit_host_port PRIVATE tenure::atexit GTest::gtest_main)
  add_test(NAME atexit_host_port COMMAND atexit_host_port)
endif()
