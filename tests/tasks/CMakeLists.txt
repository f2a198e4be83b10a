if(TENURE_PORT STREQUAL "host")
  include(host.cmake)
  return()
endif()

set(kernels freertos cmsis_rtos2 threadx)

# Adds a library that is compiled once, whichever kernels it is linked with. Its sources are
# compiled together, so each has a namespace of its own.
function(add_neutral_library name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-unwind-tables -g1)
  target_include_directories(${name} PUBLIC .)
  target_link_libraries(${name} PUBLIC gc_fixture)
endfunction()

add_neutral_library(kernel_fixture kernel_fixture.cpp)
set(topics abandon_test.cpp adapter_test.cpp blocking_test.cpp deletion_test.cpp
           intruder_test.cpp preemptible_test.cpp ../allocator/tasks_test.cpp)
add_neutral_library(tasks_topics ${topics})
add_neutral_library(tasks_models abandon_containers_test.cpp model_test.cpp task_program.cpp)

# Linking os_<kernel> gives a program that kernel, its adapter and os.hpp.
foreach(kernel IN LISTS kernels)
  add_library(os_${kernel} INTERFACE)
  target_sources(os_${kernel} INTERFACE os/${kernel}.cpp $<TARGET_OBJECTS:board_${kernel}>)
  target_include_directories(os_${kernel} INTERFACE .)
  target_link_libraries(os_${kernel} INTERFACE board_${kernel} tenure::${kernel})
endforeach()

function(add_kernel_test name kernel)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LIBRARIES")
  tenure_add_test(${name} SOURCES ${arg_SOURCES}
                  LIBRARIES ${arg_LIBRARIES} kernel_fixture gc_fixture os_${kernel})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TENURE_QEMU_SLEEP=off)
endfunction()

function(add_kernel_program name kernel source)
  tenure_add_firmware_test(${name} SOURCES ${source}
                           LIBRARIES os_${kernel} tenure::gc tenure::atexit tenure::guards)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TENURE_QEMU_SLEEP=off)
endfunction()

set(build "${TENURE_CPU} ${CMAKE_CXX_COMPILER_ID}")

# Between them, these have each architecture, both compilers, an FPU and LTO.
if(build MATCHES "^cortex-(m0 GNU|m3 GNU|m4 Clang)$")
  add_kernel_test(tasks_freertos freertos SOURCES freertos_test.cpp LIBRARIES tasks_topics)
endif()
if(build MATCHES "^cortex-(m3 GNU|m4 Clang)$")
  add_kernel_test(tasks_cmsis_rtos2 cmsis_rtos2 SOURCES cmsis_rtos2_test.cpp LIBRARIES tasks_topics)
endif()
if(build MATCHES "^cortex-(m0 GNU|m3 GNU)$")
  add_kernel_test(tasks_threadx threadx SOURCES threadx_test.cpp LIBRARIES tasks_topics)
endif()

# The CMSIS adapter's other half. test_builds.py links it by hand, but only with GCC.
if(build STREQUAL "cortex-m4 Clang")
  tenure_add_firmware_test(tasks_cmsis_over_freertos SOURCES programs/no_heap.cpp os/freertos.cpp
                           LIBRARIES board_freertos tenure::cmsis_rtos2 tenure::guards)
  target_include_directories(tasks_cmsis_over_freertos PRIVATE . ../boards/cmsis_rtos2)
  set_tests_properties(tasks_cmsis_over_freertos PROPERTIES ENVIRONMENT TENURE_QEMU_SLEEP=off)
endif()

if(build STREQUAL "cortex-m0 GNU")
  target_compile_options(kernel_fixture PRIVATE -Os)  # GCC then saves r8-r11 only if made to.
endif()

if(build MATCHES "^cortex-(m3 GNU|m0 Clang)$")
  add_kernel_test(tasks_preemption freertos SOURCES preemption_test.cpp)
  # An instruction then lasts longer than a count of SysTick, so none is skipped.
  set_property(TEST tasks_preemption APPEND PROPERTY ENVIRONMENT TENURE_QEMU_SHIFT=6)
endif()

if(build STREQUAL "cortex-m3 GNU")
  target_sources(tasks_freertos PRIVATE token_test.cpp)
  # One kernel that readies a waiter, and one that hands it the mutex.
  add_kernel_test(tasks_model_freertos freertos LIBRARIES tasks_models)
  add_kernel_test(tasks_model_cmsis_rtos2 cmsis_rtos2 LIBRARIES tasks_models)
  foreach(kernel IN LISTS kernels)
    add_kernel_program(tasks_deadlines_${kernel} ${kernel} programs/deadlines.cpp)
    add_kernel_program(tasks_forgotten_${kernel} ${kernel} programs/forgets_run_with_heap.cpp)
    add_kernel_program(tasks_without_heap_${kernel} ${kernel} programs/no_heap.cpp)
  endforeach()
  tenure_add_firmware_test(tasks_unused SOURCES programs/no_tasks.cpp LIBRARIES tenure::gc)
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

file(GLOB programs programs/*.cpp)
tenure_lint_only(tasks_sources preemption_test.cpp second_core_test.cpp token_test.cpp ${programs})
target_link_libraries(tasks_sources PRIVATE kernel_fixture)
foreach(kernel IN LISTS kernels)
  tenure_lint_only(tasks_lint_${kernel} ${kernel}_test.cpp
                   "${PROJECT_SOURCE_DIR}/src/${kernel}/hooks.cpp")
  target_link_libraries(tasks_lint_${kernel} PRIVATE kernel_fixture os_${kernel})
endforeach()
