# The only tests that know the collector's parts. They reach private members in order to damage them.

set(parts bitmap_test.cpp checkers_test.cpp free_memory_test.cpp policy_test.cpp roots_test.cpp)
add_topics(gc_parts SOURCES ${parts})
tenure_lint_only(gc_part_topics ${parts})
target_link_libraries(gc_part_topics PRIVATE gc_fixture)

foreach(target gc_parts gc_part_topics)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src/gc")
  target_compile_options(${target} PRIVATE -O0 -g1 -fno-access-control)
endforeach()
