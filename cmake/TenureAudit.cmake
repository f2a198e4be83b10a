# tenure_audit(<target> [FORBID_HEAP] [ATEXIT_BUDGET <entries>])
#
# Runs tenure-audit after each link of the executable, and fails the build if the audit does. Call
# it in the directory that adds the target. Whoever includes this file sets the global properties
# TENURE_AUDIT_SCRIPT and TENURE_PORT.
function(tenure_audit target)
  cmake_parse_arguments(PARSE_ARGV 1 arg FORBID_HEAP ATEXIT_BUDGET "")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tenure_audit: '${arg_UNPARSED_ARGUMENTS}' is not FORBID_HEAP or ATEXIT_BUDGET")
  endif()
  if("ATEXIT_BUDGET" IN_LIST ARGN AND NOT "${arg_ATEXIT_BUDGET}" MATCHES "^[0-9]+$")
    message(FATAL_ERROR "tenure_audit: ATEXIT_BUDGET needs a number of entries, such as 0 or 8")
  endif()
  if(TARGET "${target}")
    get_target_property(type "${target}" TYPE)
  else()
    set(type "")
  endif()
  if(NOT type STREQUAL "EXECUTABLE")
    message(FATAL_ERROR "tenure_audit: '${target}' is not an executable target")
  endif()

  get_property(port GLOBAL PROPERTY TENURE_PORT)
  if(port STREQUAL "host")
    message(STATUS "tenure_audit: '${target}' is built for the host, so it is not audited")
    return()
  endif()

  get_filename_component(compiler_dir "${CMAKE_C_COMPILER}" DIRECTORY)
  get_filename_component(cxx_compiler_dir "${CMAKE_CXX_COMPILER}" DIRECTORY)
  find_program(TENURE_AUDIT_OBJDUMP arm-none-eabi-objdump HINTS "${cxx_compiler_dir}" "${compiler_dir}"
               DOC "GNU objdump for Arm, beside the other binutils" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  find_program(TENURE_AUDIT_PYTHON NAMES python3 python
               DOC "The Python that runs tenure-audit" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  string(REGEX REPLACE "objdump(\\.exe)?$" "" prefix "${TENURE_AUDIT_OBJDUMP}")

  set(options "")
  if(arg_FORBID_HEAP)
    list(APPEND options --forbid-heap)
  endif()
  if(DEFINED arg_ATEXIT_BUDGET)
    list(APPEND options --atexit-budget ${arg_ATEXIT_BUDGET})
  endif()
  get_property(script GLOBAL PROPERTY TENURE_AUDIT_SCRIPT)
  add_custom_command(TARGET "${target}" POST_BUILD VERBATIM
                     COMMAND "${TENURE_AUDIT_PYTHON}" "${script}" "--binutils-prefix=${prefix}"
                             ${options} "$<TARGET_FILE:${target}>")
endfunction()
