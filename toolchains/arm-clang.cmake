# clang with lld, on the headers and libraries that come with arm-none-eabi-gcc. See cortex-m.cmake
# for the options.
#
# clang knows no start files for this target. A program that wants the C library's own adds
# ${TENURE_START_FILES} to its link; they lie in ${TENURE_LIBC_DIR}.

include("${CMAKE_CURRENT_LIST_DIR}/cortex-m.cmake")

find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
find_program(CMAKE_CXX_COMPILER NAMES clang++-19 clang++ REQUIRED)
set(CMAKE_C_COMPILER_TARGET arm-none-eabi)
set(CMAKE_CXX_COMPILER_TARGET arm-none-eabi)

# GCC's driver knows where this core's headers, libraries and start files are: read its dry runs.
separate_arguments(_tenure_gcc UNIX_COMMAND "arm-none-eabi-g++ ${_tenure_cpu_flags} ${_tenure_specs}")
execute_process(COMMAND ${_tenure_gcc} -E -v -x c++ /dev/null
                OUTPUT_QUIET ERROR_VARIABLE _tenure_search COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${_tenure_gcc} "-###" /dev/null
                ERROR_VARIABLE _tenure_link COMMAND_ERROR_IS_FATAL ANY)

string(REGEX REPLACE ".*<\\.\\.\\.> search starts here:(.*)End of search.*" "\\1"
       _tenure_search "${_tenure_search}")
string(REGEX MATCHALL "/[^\n]+" _tenure_c_dirs "${_tenure_search}")
list(FILTER _tenure_c_dirs EXCLUDE REGEX "/[0-9.]+/include(-fixed)?$")  # clang has its own.
set(_tenure_cxx_dirs ${_tenure_c_dirs})
list(FILTER _tenure_c_dirs EXCLUDE REGEX "/c\\+\\+/")
list(FILTER _tenure_cxx_dirs INCLUDE REGEX "/c\\+\\+/")
list(JOIN _tenure_c_dirs " -idirafter " _tenure_c_dirs)
list(JOIN _tenure_cxx_dirs " -isystem " _tenure_cxx_dirs)

string(REGEX MATCH "collect2[^\n]*" _tenure_link "${_tenure_link}")
string(REPLACE "\"" "" _tenure_link "${_tenure_link}")
string(REGEX MATCHALL "-L/[^ ]+" _tenure_library_dirs "${_tenure_link}")
list(JOIN _tenure_library_dirs " " _tenure_library_dirs)
string(REGEX MATCHALL "/[^ ]+/crt[a-z0]+\\.o" TENURE_START_FILES "${_tenure_link}")
string(REGEX MATCH "(/[^ ]+)/crt0\\.o" _ "${_tenure_link}")
set(TENURE_LIBC_DIR "${CMAKE_MATCH_1}")

# GCC's libraries use short enums.
set(CMAKE_C_FLAGS_INIT "${_tenure_flags} -fshort-enums -nostdlibinc -idirafter ${_tenure_c_dirs}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -isystem ${_tenure_cxx_dirs}")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-fuse-ld=lld -nostdlib ${_tenure_library_dirs} -Wl,--gc-sections,--target2=rel,-z,norelro")

if(TENURE_LIBC STREQUAL "newlib-nano")
  set(_tenure_suffix _nano)
endif()
set(CMAKE_C_STANDARD_LIBRARIES_INIT "-lm -lc${_tenure_suffix} -lgcc")
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT
    "-lstdc++${_tenure_suffix} ${CMAKE_C_STANDARD_LIBRARIES_INIT}")
