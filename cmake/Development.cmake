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

# tenure_lint_only(<name> <source>...)
#
# Gives clang-tidy a compile command for sources that only scripts compile.
function(tenure_lint_only name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE tenure::headers $<TARGET_NAME_IF_EXISTS:board_options>)
endfunction()
