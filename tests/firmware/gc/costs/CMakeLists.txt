# These count instructions.

set(costs operations_test.cpp shapes_test.cpp sweeps_test.cpp)
set(real_time charges_test.cpp pauses_test.cpp)
tenure_lint_only(gc_cost_topics TOGETHER ${costs} ${real_time})
target_link_libraries(gc_cost_topics PRIVATE gc_fixture)
target_include_directories(gc_cost_topics PRIVATE "${PROJECT_SOURCE_DIR}/src/gc")

# The real-time heap's bound holds for every compiler, on the cores with each instruction set.
if(TENURE_CPU MATCHES "^cortex-m[03]$")
  add_topics(gc_pauses SOURCES ${real_time})
  target_include_directories(gc_pauses PRIVATE "${PROJECT_SOURCE_DIR}/src/gc")
  set_tests_properties(gc_pauses PROPERTIES ENVIRONMENT TENURE_QEMU_SHIFT=8)
endif()

# The rest are built as the published figures are.
if(TENURE_CPU STREQUAL "cortex-m3" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O2")
  add_topics(gc_costs SOURCES ${costs})
  set_tests_properties(gc_costs PROPERTIES ENVIRONMENT TENURE_QEMU_SHIFT=8)
endif()
