# The only tests that know the collector's parts. They reach private members in order to damage them.

set(parts bitmap_test.cpp checkers_test.cpp free_memory_test.cpp pacer_test.cpp policy_test.cpp
          roots_test.cpp)
add_topics(gc_parts SOURCES ${parts})
target_include_directories(gc_parts PRIVATE "${PROJECT_SOURCE_DIR}/src/gc")
target_compile_options(gc_parts PRIVATE -O0 -g1 -fno-access-control)
