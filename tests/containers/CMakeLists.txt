# Every build defines every test here, but each takes long to compile. So a build runs only those
# that `chosen` lists, unless TENURE_ALL_CONTAINER_TESTS is on.
option(TENURE_ALL_CONTAINER_TESTS "Run all of the containers' tests in this build" OFF)
set(TENURE_MODEL_SEEDS 2 CACHE STRING "How many seeds the containers' model tests run")

set(build "${CMAKE_CXX_COMPILER_ID} ${TENURE_CPU}")
if(TENURE_ALL_CONTAINER_TESTS OR TENURE_PORT STREQUAL "host")
  set(chosen contract plain awkward other)
elseif(build STREQUAL "GNU cortex-m0")
  set(chosen contract plain awkward)
elseif(build STREQUAL "GNU cortex-m3")
  set(chosen contract plain)
elseif(build STREQUAL "Clang cortex-m3")
  set(chosen awkward)
else()
  set(chosen "")
endif()

set(topics deque_test.cpp exhaustion_test.cpp format_test.cpp function_test.cpp lifetime_test.cpp
           reentry_test.cpp sequence_test.cpp string_test.cpp table_test.cpp tree_test.cpp)
set(model model/elements.cpp model/hazards.cpp model/sequence.cpp model/table.cpp)
set(plain model/plain_programs.cpp model/function.cpp model/string.cpp model/tree.cpp)
set(awkward model/awkward_programs.cpp)
set(other model/other_programs.cpp)

# The sources are compiled together, which shares their instantiations. So each has a namespace of
# its own.
function(add_container_test name)
  tenure_add_test(${name} LIBRARIES gc_fixture ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(${name} PRIVATE MODEL_SEEDS=${TENURE_MODEL_SEEDS})
  if(TENURE_PORT STREQUAL "host")
    # Optimising under the sanitizers is slow, and the firmware builds cover optimised code.
    target_compile_options(${name} PRIVATE -O0 -g1)
  else()
    target_compile_options(${name} PRIVATE -g0)
  endif()
  if(TENURE_CPU STREQUAL "cortex-m0" AND NOT TENURE_ALL_CONTAINER_TESTS)
    tenure_make_thorough(${name})
  endif()
endfunction()

if(contract IN_LIST chosen)
  add_container_test(containers_contract SOURCES ${topics})
  if(TENURE_LIBC STREQUAL "newlib-nano")  # The tests compare `AppendFixed` with its `printf`.
    target_link_options(containers_contract PRIVATE -u _printf_float)
  endif()
  list(REMOVE_ITEM chosen contract)
endif()

if(chosen)
  set(programs "")
  foreach(group IN LISTS chosen)
    list(APPEND programs ${${group}})
  endforeach()
  if(TENURE_LIBC STREQUAL "newlib")  # Only its libstdc++ is built to throw.
    set(throwing EXCEPTIONS)
  endif()
  add_container_test(containers_model SOURCES model_test.cpp ${model} ${programs} ${throwing})
endif()

if(build STREQUAL "GNU cortex-m3" OR (TENURE_ALL_CONTAINER_TESTS AND TENURE_CPU))
  set(without_malloc tenure::gc tenure::atexit tenure::no_heap STARTUP crt0)
  tenure_add_firmware_test(containers_no_heap SOURCES programs/no_malloc.cpp
                           LIBRARIES ${without_malloc})
  tenure_add_firmware_test(containers_no_heap_exceptions SOURCES programs/no_malloc.cpp
                           LIBRARIES ${without_malloc} EXCEPTIONS)
  target_link_options(containers_no_heap PRIVATE -Wl,--fatal-warnings)
  tenure_audit(containers_no_heap FORBID_HEAP)
  tenure_audit(containers_no_heap_exceptions FORBID_HEAP)

  tenure_add_firmware_test(containers_tour SOURCES programs/tour.cpp
                           LIBRARIES tenure::gc tenure::atexit)

  tenure_add_firmware_test(containers_modern SOURCES programs/modern.cpp LIBRARIES tenure::gc)
  set_target_properties(containers_modern PROPERTIES CXX_STANDARD 20)

  # The containers' own sources are compiled again with the option, and take the archive's place.
  file(GLOB container_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/gc/containers/*.cpp")
  tenure_add_firmware_test(containers_aligned_only LIBRARIES tenure::gc tenure::atexit
                           SOURCES programs/aligned_only.cpp ${container_sources})
  target_compile_options(containers_aligned_only PRIVATE -mno-unaligned-access)
  set_target_properties(containers_aligned_only PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  tenure_add_firmware(containers_printed SOURCES programs/printed.cpp
                      LIBRARIES tenure::gc tenure::atexit)
  tenure_add_pytest(containers_tools test_freestanding.py test_printers.py test_refusals.py)
endif()

if(build STREQUAL "GNU cortex-m3" AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[s2]")
  tenure_add_test(containers_core SOURCES core_test.cpp LIBRARIES gc_fixture)
elseif(TENURE_CPU)
  tenure_lint_only(containers_core_source core_test.cpp)
  target_link_libraries(containers_core_source PRIVATE gc_fixture)
endif()

if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer-no-link")
  tenure_add_fuzzer(container_fuzzer RUNS 500
                    SOURCES container_fuzzer.cpp ${model} ${plain} ${awkward} ${other})
endif()

tenure_lint_only(containers_topics TOGETHER ${topics})
tenure_lint_only(containers_models TOGETHER model_test.cpp ${model} ${plain} ${awkward} ${other})
tenure_lint_only(containers_programs programs/aligned_only.cpp programs/no_malloc.cpp
                 programs/printed.cpp programs/tour.cpp)
foreach(target containers_topics containers_models containers_programs)
  target_compile_definitions(${target} PRIVATE MODEL_SEEDS=1)
  target_link_libraries(${target} PRIVATE gc_fixture)
endforeach()
tenure_lint_only(containers_modern_source programs/modern.cpp)
set_target_properties(containers_modern_source PROPERTIES CXX_STANDARD 20)
