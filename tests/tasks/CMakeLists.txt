if(TENURE_PORT STREQUAL "host")
  return()
endif()

add_library(kernel_fixture OBJECT EXCLUDE_FROM_ALL kernel_fixture.cpp)
target_compile_options(kernel_fixture PRIVATE -fno-exceptions -fno-unwind-tables)
target_link_libraries(kernel_fixture PUBLIC gc_fixture board_freertos tenure::freertos)

# The topics are compiled together, so each has a namespace of its own.
function(add_kernel_test name)
  tenure_add_test(${name} SOURCES ${ARGN} LIBRARIES kernel_fixture gc_fixture board_freertos)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

set(topics adapter_test.cpp)
add_kernel_test(tasks_freertos ${topics})

if(TENURE_CPU STREQUAL "cortex-m3" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  tenure_add_firmware_test(tasks_unused SOURCES programs/no_tasks.cpp LIBRARIES tenure::gc)
  tenure_add_firmware_test(tasks_without_heap SOURCES programs/no_heap.cpp
                           LIBRARIES board_freertos tenure::freertos tenure::gc tenure::guards)
  tenure_add_pytest(tasks_builds test_builds.py)
endif()

tenure_lint_only(tasks_sources ${topics} programs/no_heap.cpp programs/no_tasks.cpp
                 ../../src/freertos/hooks.cpp)
target_link_libraries(tasks_sources PRIVATE kernel_fixture)
