find_package(GTest REQUIRED)

add_executable(example_host_test outbox_test.cpp)
target_link_libraries(example_host_test PRIVATE tenure::gc GTest::gtest_main)
add_test(NAME example_host_test COMMAND example_host_test)
