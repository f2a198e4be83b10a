if(TENURE_PORT STREQUAL "host")
  include(host.cmake)
  return()
endif()

add_library(kernel_fixture OBJECT EXCLUDE_FROM_ALL kernel_fixture.cpp)
target_compile_options(kernel_fixture PRIVATE -fno-exceptions -fno-unwind-tables)
target_link_libraries(kernel_fixture PUBLIC gc_fixture board_freertos tenure::freertos)

# The sources are compiled together, so each has a namespace of its own.
function(add_kernel_test name)
  tenure_add_test(${name} SOURCES ${ARGN} LIBRARIES kernel_fixture gc_fixture board_freertos)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TENURE_QEMU_SLEEP=off)
endfunction()

set(topics abandon_test.cpp adapter_test.cpp blocking_test.cpp)
set(build "${TENURE_CPU} ${CMAKE_CXX_COMPILER_ID}")

# Between them, these have each architecture, both compilers, an FPU and LTO.
if(build MATCHES "^cortex-(m0 GNU|m3 GNU|m4 Clang)$")
  add_kernel_test(tasks_freertos ${topics})
endif()

if(build STREQUAL "cortex-m0 GNU")
  target_compile_options(kernel_fixture PRIVATE -Os)  # GCC then saves r8-r11 only if made to.
endif()

if(build MATCHES "^cortex-(m3 GNU|m0 Clang)$")
  add_kernel_test(tasks_preemption preemption_test.cpp)
  # An instruction then lasts longer than a count of SysTick, so none is skipped.
  set_property(TEST tasks_preemption APPEND PROPERTY ENVIRONMENT TENURE_QEMU_SHIFT=6)
endif()

if(build STREQUAL "cortex-m3 GNU")
  target_sources(tasks_freertos PRIVATE token_test.cpp)
  add_kernel_test(tasks_model abandon_containers_test.cpp model_test.cpp task_program.cpp)
  tenure_add_firmware_test(tasks_unused SOURCES programs/no_tasks.cpp LIBRARIES tenure::gc)
  tenure_add_firmware_test(tasks_without_heap SOURCES programs/no_heap.cpp
                           LIBRARIES board_freertos tenure::freertos tenure::gc tenure::guards)
  tenure_add_pytest(tasks_builds test_builds.py)
endif()

if(build STREQUAL "cortex-m3 Clang")
  tenure_add_pytest(tasks_mve test_mve.py)
endif()

if(TENURE_CPU STREQUAL "cortex-m33")
  # With rdimon, the first core's stack would lie in another RAM.
  tenure_add_firmware(tasks_second_core SOURCES second_core_test.cpp LIBRARIES gc_fixture test_main
                      STARTUP crt0)
  add_test(NAME tasks_second_core COMMAND "${PROJECT_SOURCE_DIR}/tests/boards/qemu" dual-cortex-m33
                                          $<TARGET_FILE:tasks_second_core>)
endif()

tenure_lint_only(tasks_topics TOGETHER ${topics} token_test.cpp)
tenure_lint_only(tasks_models TOGETHER abandon_containers_test.cpp model_test.cpp task_program.cpp)
tenure_lint_only(tasks_sources preemption_test.cpp second_core_test.cpp programs/no_heap.cpp
                 programs/no_tasks.cpp programs/vector_register.cpp ../../src/freertos/hooks.cpp)
foreach(target tasks_topics tasks_models tasks_sources)
  target_link_libraries(${target} PRIVATE kernel_fixture)
endforeach()
