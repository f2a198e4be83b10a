# Settings for building Tenure's own tests, examples and benchmarks. A consumer gets none of them.

enable_testing()

if(NOT DEFINED CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow)

option(TENURE_WERROR "Make compiler warnings errors" OFF)
if(TENURE_WERROR)
  add_compile_options(-Werror)
endif()

# tenure_lint_only(<name> [TOGETHER] <source>...)
#
# Gives clang-tidy a compile command for sources that only scripts or other presets compile. With
# TOGETHER they are one translation unit, which is much quicker to check.
function(tenure_lint_only name)
  cmake_parse_arguments(PARSE_ARGV 1 arg TOGETHER "" "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_TOGETHER} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE tenure::headers $<TARGET_NAME_IF_EXISTS:board_options>)
endfunction()
