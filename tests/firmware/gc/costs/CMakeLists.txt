# These count instructions, so they are built as the published figures are: by GCC for Cortex-M3.

set(costs operations_test.cpp shapes_test.cpp sweeps_test.cpp)
tenure_lint_only(gc_cost_topics TOGETHER ${costs} pauses_test.cpp)
target_link_libraries(gc_cost_topics PRIVATE gc_fixture)

if(TENURE_CPU STREQUAL "cortex-m3" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  tenure_add_test(gc_pauses SOURCES pauses_test.cpp LIBRARIES gc_fixture)
  set_tests_properties(gc_pauses PROPERTIES ENVIRONMENT TENURE_QEMU_SHIFT=8)
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O2")
    add_topics(gc_costs SOURCES ${costs})
    set_tests_properties(gc_costs PROPERTIES ENVIRONMENT TENURE_QEMU_SHIFT=8)
  endif()
endif()
