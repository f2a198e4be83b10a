# The functions that run tenure-audit. Whoever includes this file sets the global properties
# TENURE_AUDIT_SCRIPT and TENURE_PORT.

# Checks what both functions take, once the caller has parsed its arguments into arg_*. Sets
# `command` to the audit's, or in a host build to nothing.
function(_tenure_audit_command caller target keywords)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${caller}: '${arg_UNPARSED_ARGUMENTS}' is not ${keywords}")
  endif()
  if((DEFINED arg_ATEXIT_BUDGET OR "ATEXIT_BUDGET" IN_LIST arg_KEYWORDS_MISSING_VALUES)
     AND NOT "${arg_ATEXIT_BUDGET}" MATCHES "^[0-9]+$")
    message(FATAL_ERROR "${caller}: ATEXIT_BUDGET needs a number of entries, such as 0 or 8")
  endif()
  if("ALLOW" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${caller}: ALLOW needs the name of a function or a section")
  endif()
  if(TARGET "${target}")
    get_target_property(type "${target}" TYPE)
  else()
    set(type "")
  endif()
  if(NOT type STREQUAL "EXECUTABLE")
    message(FATAL_ERROR "${caller}: '${target}' is not an executable target")
  endif()

  get_property(port GLOBAL PROPERTY TENURE_PORT)
  if(port STREQUAL "host")
    message(STATUS "${caller}: '${target}' is built for the host, so it is not audited")
    set(command "" PARENT_SCOPE)
    return()
  endif()

  get_filename_component(compiler_dir "${CMAKE_C_COMPILER}" DIRECTORY)
  get_filename_component(cxx_compiler_dir "${CMAKE_CXX_COMPILER}" DIRECTORY)
  find_program(TENURE_AUDIT_OBJDUMP arm-none-eabi-objdump HINTS "${cxx_compiler_dir}" "${compiler_dir}"
               DOC "GNU objdump for Arm, beside the other binutils" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  find_program(TENURE_AUDIT_PYTHON NAMES python3 python
               DOC "The Python that runs tenure-audit" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  string(REGEX REPLACE "objdump(\\.exe)?$" "" prefix "${TENURE_AUDIT_OBJDUMP}")
  get_property(script GLOBAL PROPERTY TENURE_AUDIT_SCRIPT)
  set(command "${TENURE_AUDIT_PYTHON}" "${script}" "--binutils-prefix=${prefix}" PARENT_SCOPE)
endfunction()

# tenure_audit(<target> [FORBID_HEAP] [ALLOW <name>...] [REQUIRE_DESTRUCTORS] [REQUIRE_GUARDS]
#              [ATEXIT_BUDGET <entries>])
#
# Runs tenure-audit after each link of the executable, and fails the build if the audit does. Call
# it in the directory that adds the target. It also has the options of tenure_fit_atexit_pool.
function(tenure_audit target)
  set(switches FORBID_HEAP REQUIRE_DESTRUCTORS REQUIRE_GUARDS)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${switches}" ATEXIT_BUDGET ALLOW)
  _tenure_audit_command(tenure_audit "${target}"
                        "FORBID_HEAP, ALLOW, REQUIRE_DESTRUCTORS, REQUIRE_GUARDS or ATEXIT_BUDGET")
  if(NOT command)
    return()
  endif()

  foreach(switch IN LISTS switches)
    if(arg_${switch})
      string(TOLOWER "--${switch}" option)
      string(REPLACE _ - option ${option})
      list(APPEND command ${option})
    endif()
  endforeach()
  list(TRANSFORM arg_ALLOW PREPEND --allow=)
  list(APPEND command ${arg_ALLOW} "$<TARGET_PROPERTY:${target},TENURE_FIT_OPTIONS>")
  if(DEFINED arg_ATEXIT_BUDGET)  # The last one counts.
    list(APPEND command --atexit-budget=${arg_ATEXIT_BUDGET})
  endif()
  add_custom_command(TARGET "${target}" POST_BUILD VERBATIM COMMAND_EXPAND_LISTS
                     COMMAND ${command} "$<TARGET_FILE:${target}>")
endfunction()

# tenure_fit_atexit_pool(<target> [ATEXIT_BUDGET <entries>] [ALLOW <section>...])
#
# Gives the executable's pool exactly the entries that it can need. The audit becomes the launcher
# of its link, so that the count is of the same inputs and options, and never out of date.
function(tenure_fit_atexit_pool target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ATEXIT_BUDGET ALLOW)
  _tenure_audit_command(tenure_fit_atexit_pool "${target}" "ATEXIT_BUDGET or ALLOW")
  if(NOT command)
    return()
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "tenure_fit_atexit_pool: needs a Ninja or Makefile generator")
  endif()
  get_property(fitted TARGET "${target}" PROPERTY TENURE_FITTED)
  if(fitted)
    message(FATAL_ERROR "tenure_fit_atexit_pool: '${target}' is fitted already")
  endif()

  list(TRANSFORM arg_ALLOW PREPEND --allow= OUTPUT_VARIABLE options)
  if(DEFINED arg_ATEXIT_BUDGET)
    list(APPEND options --atexit-budget=${arg_ATEXIT_BUDGET})
  endif()
  set_target_properties("${target}" PROPERTIES TENURE_FITTED ON TENURE_FIT_OPTIONS "${options}")
  foreach(language C CXX)
    set_property(TARGET "${target}" APPEND PROPERTY ${language}_LINKER_LAUNCHER
                 ${command} ${options} --fit-atexit-pool)
  endforeach()
  # Only the fitted pool has this symbol. A link rule of the project's own may ignore a launcher.
  target_link_options("${target}" PRIVATE
                      LINKER:--defsym=tenure_fitted=tenure_fit_atexit_pool_must_launch_the_linker)
  set_property(TARGET "${target}" APPEND PROPERTY ADDITIONAL_CLEAN_FILES
               "$<TARGET_FILE:${target}>.pool")
endfunction()
