# test_main runs the TESTs of whatever links it: see test.hpp.

if(TENURE_PORT STREQUAL "host")
  find_package(GTest REQUIRED)
  add_library(test_main OBJECT host_test.cpp)
  target_link_libraries(test_main PUBLIC GTest::gtest)
else()
  add_library(test_main OBJECT firmware_test.cpp)
  target_compile_options(test_main PRIVATE -fno-exceptions -fno-unwind-tables)
  target_link_libraries(test_main PUBLIC board_options)
endif()
target_include_directories(test_main PUBLIC .)
target_link_libraries(test_main PUBLIC tenure::support)

# Linking sanitizer_data makes a test of the heap quicker on the host. On firmware it does nothing.
add_library(sanitizer_data INTERFACE)
if(TENURE_PORT STREQUAL "host")
  add_library(sanitizer_data_object OBJECT sanitizer_data.cpp)
  target_link_libraries(sanitizer_data_object PRIVATE tenure::headers)
  target_link_libraries(sanitizer_data INTERFACE $<TARGET_OBJECTS:sanitizer_data_object>)
  add_dependencies(sanitizer_data sanitizer_data_object)
endif()

# tenure_add_test(<name> SOURCES <source>... [LIBRARIES <target>...] [STARTUP <style>] [EXCEPTIONS])
#
# Runs the sources' TESTs: under GoogleTest in a host build, and on QEMU otherwise.
function(tenure_add_test name)
  if(TENURE_PORT STREQUAL "host")
    cmake_parse_arguments(PARSE_ARGV 1 arg EXCEPTIONS STARTUP "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND ${name})
  else()
    tenure_add_firmware_test(${name} ${ARGN})
  endif()
  target_link_libraries(${name} PRIVATE test_main)
endfunction()

# tenure_make_thorough(<test>...)
#
# Leaves these tests to `./dev test --thorough`, which alone builds their programs.
add_custom_target(thorough)
function(tenure_make_thorough)
  set_tests_properties(${ARGN} PROPERTIES LABELS thorough)
  set_target_properties(${ARGN} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(thorough ${ARGN})
endfunction()

# tenure_add_fuzzer(<name> RUNS <count> SOURCES <source>...)
#
# Builds a libFuzzer program, and adds a test that tries so many inputs from a fixed seed.
function(tenure_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" RUNS SOURCES)
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests/gc"
                                             "${PROJECT_SOURCE_DIR}/tests/fuzz")
  target_link_libraries(${name} PRIVATE sanitizer_data tenure::gc)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME ${name} COMMAND ${name} -seed=1 -runs=${arg_RUNS} -len_control=0 -verbosity=0)
endfunction()

if(DEFINED ENV{TENURE_PYTHON})
  set(TENURE_PYTHON "$ENV{TENURE_PYTHON}" CACHE FILEPATH "The Python that has pytest")
else()
  set(TENURE_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that has pytest")
endif()

# tenure_add_pytest(<name> <file or pytest option>...)
#
# Runs pytest in the current source directory. firmware.py lets it use this build's toolchain.
function(tenure_add_pytest name)
  add_test(NAME ${name} COMMAND "${TENURE_PYTHON}" -B -m pytest ${ARGN}
           --basetemp "${CMAKE_CURRENT_BINARY_DIR}/${name}.tmp"
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "TENURE_BUILD_DIR=${PROJECT_BINARY_DIR}")
endfunction()
