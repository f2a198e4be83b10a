# Where malloc gives up depends on the C library. The workload is shown against newlib-nano's.
if(is_demo_build)
  tenure_add_firmware_test(example_fragmentation SOURCES main.cpp
                           LIBRARIES tenure::gc tenure::atexit)
else()
  tenure_lint_only(example_fragmentation main.cpp)
endif()
