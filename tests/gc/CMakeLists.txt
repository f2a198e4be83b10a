tenure_add_test(gc_model SOURCES model_test.cpp random_program.cpp
                LIBRARIES sanitizer_data tenure::gc)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0|-flto")  # It is slow to run, or to link.
  tenure_make_thorough(gc_model)
endif()

add_library(gc_fixture OBJECT fixture.cpp)
target_include_directories(gc_fixture PUBLIC .)
target_link_libraries(gc_fixture PUBLIC test_main sanitizer_data tenure::gc tenure::atexit
                                        tenure::guards)

set(optimiser_topics arrow_test.cpp biased_loops_test.cpp in_use_test.cpp longjmp_test.cpp)
set(other_topics
  aligned_test.cpp array_test.cpp control_test.cpp exhaustion_test.cpp exit_test.cpp fault_test.cpp
  heap_test.cpp lifetime_test.cpp low_memory_test.cpp make_test.cpp malloc_memory_test.cpp
  mobility_test.cpp new_test.cpp packed_test.cpp pin_test.cpp placement_test.cpp pointer_test.cpp
  raw_pointer_test.cpp
  region_heap_test.cpp roots_test.cpp shared_ptr_api_test.cpp step_test.cpp weak_pointer_test.cpp)

# The topics are compiled together, which halves the time. So each has a namespace of its own.
function(add_topics name)
  tenure_add_test(${name} LIBRARIES gc_fixture ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -g1)  # Enough for a backtrace, and quicker.
endfunction()

add_topics(gc_in_use SOURCES ${optimiser_topics})
# These test what the collector can do by itself, with no help from the compiler's flags.
set_target_properties(gc_in_use PROPERTIES TENURE_ALLOW_BIASED_POINTERS ON)
add_topics(gc_raw_loops SOURCES raw_loops_test.cpp)
add_topics(gc_contract SOURCES ${other_topics})
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")  # With LTO it takes a biased loop for an overflow.
  target_link_options(gc_in_use PRIVATE -Wno-stringop-overflow)
endif()

# These depend on the compiler and hardly on the core, so one core will do.
if(TENURE_PORT STREQUAL "host" OR TENURE_CPU STREQUAL "cortex-m3")
  tenure_add_test(gc_between_steps SOURCES between_steps_test.cpp LIBRARIES gc_fixture)
  tenure_add_test(gc_full_heap SOURCES full_heap_test.cpp LIBRARIES gc_fixture)
  tenure_add_test(gc_coroutines SOURCES coroutine_test.cpp LIBRARIES gc_fixture)
  set_target_properties(gc_coroutines PROPERTIES CXX_STANDARD 20)
endif()

if(TENURE_PORT STREQUAL "host")
  set(host_topics exceptions_test.cpp threads_test.cpp)
  target_sources(gc_contract PRIVATE ${host_topics})
  # Optimising under the sanitizers is slow, and the firmware builds cover optimised code.
  foreach(test gc_contract gc_between_steps gc_full_heap gc_coroutines)
    target_compile_options(${test} PRIVATE -O0 -g1)
  endforeach()
  # Or the sanitizer would report a misaligned Pointer before the heap does.
  target_compile_options(gc_fixture PUBLIC -fno-sanitize=alignment)

  tenure_lint_only(gc_host_topics TOGETHER ${host_topics})
  target_link_libraries(gc_host_topics PRIVATE gc_fixture)

  add_subdirectory(parts)

  add_test(NAME gc_in_use_fake_stack COMMAND gc_in_use)
  set_tests_properties(gc_in_use_fake_stack PROPERTIES
                       ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=1)
elseif(TENURE_LIBC STREQUAL "newlib")  # Only its libstdc++ is built to throw.
  tenure_add_test(gc_exceptions SOURCES exceptions_test.cpp LIBRARIES gc_fixture EXCEPTIONS)
else()
  target_compile_options(gc_fixture PRIVATE -fno-exceptions -fno-unwind-tables)
endif()

