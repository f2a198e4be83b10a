tenure_add_test(gc_stacks SOURCES stack_test.cpp tasks_test.cpp LIBRARIES gc_fixture board_tasks)
tenure_add_test(gc_interrupts SOURCES interrupts_test.cpp LIBRARIES gc_fixture)
tenure_add_firmware_test(gc_main_stack SOURCES main_stack.cpp LIBRARIES tenure::gc)
tenure_add_test(gc_malloc_and_banks SOURCES new_handler_test.cpp unsearched_test.cpp
                LIBRARIES gc_fixture)

if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0")  # There it would take many times as long.
  tenure_add_firmware_test(gc_every_instruction SOURCES every_instruction.cpp
                           LIBRARIES tenure::gc tenure::atexit)
  target_include_directories(gc_every_instruction PRIVATE ../../gc)
  # An instruction then lasts longer than a count of SysTick, so none is skipped.
  set_tests_properties(gc_every_instruction PROPERTIES ENVIRONMENT TENURE_QEMU_SHIFT=6)
endif()

if(TENURE_CPU STREQUAL "cortex-m3" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # The presets try rdimon only with clang.
  tenure_add_firmware_test(gc_main_stack_rdimon SOURCES main_stack.cpp LIBRARIES tenure::gc
                           STARTUP rdimon)

  tenure_add_pytest(gc_images test_barriers.py test_images.py test_stack_base.py)
  tenure_add_pytest(gc_erratum test_erratum.py)
endif()

add_subdirectory(costs)

file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
tenure_lint_only(gc_programs ${programs})
target_link_libraries(gc_programs PRIVATE gc_fixture)
