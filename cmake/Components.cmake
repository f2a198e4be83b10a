# How a component's sources become the target that programs link.

include(CheckCXXSourceCompiles)

function(_tenure_choose_port)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_compiles("
    #if !defined(__ARM_EABI__) || defined(__unix__)
    #error
    #endif" TENURE_BARE_METAL_ARM)
  if(TENURE_BARE_METAL_ARM OR CMAKE_SYSTEM_NAME MATCHES "^Generic")
    set(TENURE_PORT cortex_m PARENT_SCOPE)
  else()
    set(TENURE_PORT host PARENT_SCOPE)
  endif()
endfunction()
_tenure_choose_port()

# Adds the library tenure_<name>, alias tenure::<name>, compiled as all of Tenure is.
function(_tenure_add_library name type)
  add_library(tenure_${name} ${type} ${ARGN})
  add_library(tenure::${name} ALIAS tenure_${name})
  set_target_properties(tenure_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY TENURE_TARGETS tenure_${name})
  if(NOT type STREQUAL "INTERFACE")
    target_link_libraries(tenure_${name} PUBLIC tenure::headers)
    if(TENURE_PORT STREQUAL "cortex_m")
      target_compile_options(tenure_${name} PRIVATE -ffunction-sections -fdata-sections
                             -fno-exceptions -fno-rtti -fno-unwind-tables)
    endif()
  endif()
endfunction()

# tenure_add_component(<name> [OBJECTS <source>...] [ARCHIVE <source>...] [INCLUDES <part>])
#
# Defines tenure::<name>. OBJECTS go on the link line ahead of every library, however indirectly the
# component is linked: an override in an archive would lose silently to the C library's version.
# One of them defines tenure_<name>_anchor, by which the installed library forces it into a link.
# ARCHIVE members are linked only when something refers to them.
# INCLUDES adds tenure_<part>_objects, which has its own anchor, and which components may share.
function(tenure_add_component name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" INCLUDES "OBJECTS;ARCHIVE")
  _tenure_add_library(${name} INTERFACE)
  set_property(GLOBAL APPEND PROPERTY TENURE_COMPONENTS ${name})
  set(forced ${arg_INCLUDES})
  if(arg_OBJECTS)
    _tenure_add_library(${name}_objects OBJECT ${arg_OBJECTS})
    list(APPEND forced ${name})
  endif()
  set_property(GLOBAL PROPERTY TENURE_FORCED_BY_${name} ${forced})
  foreach(part IN LISTS forced)
    target_link_libraries(tenure_${name} INTERFACE
                          tenure::${part}_objects $<TARGET_OBJECTS:tenure::${part}_objects>)
  endforeach()
  if(arg_ARCHIVE)
    _tenure_add_library(${name}_archive STATIC ${arg_ARCHIVE})
    target_link_libraries(tenure_${name}_archive PUBLIC tenure::support)
    target_link_libraries(tenure_${name} INTERFACE tenure::${name}_archive)
  endif()
  target_link_libraries(tenure_${name} INTERFACE tenure::support)
endfunction()

# tenure_add_source_component(<name> <source>...)
#
# Defines tenure::<name>, whose sources need headers that only the program has. They are installed
# as they are, and compiled into each executable or static library that links the component, with
# that target's flags. One of them defines tenure_<name>_anchor, which the link then demands: so
# they come out of an archive too, and a link that lacks them fails.
function(tenure_add_source_component name)
  _tenure_add_library(${name} INTERFACE)
  target_link_libraries(tenure_${name} INTERFACE tenure::support)
  if(TENURE_PORT STREQUAL "cortex_m")
    set(anchor tenure_${name}_anchor)
    target_link_libraries(tenure_${name} INTERFACE
                          -Wl,-u,${anchor},--defsym=tenure_${name}_is_linked=${anchor})
  endif()

  set(type "$<TARGET_PROPERTY:TYPE>")
  set(compiles "$<OR:$<STREQUAL:${type},EXECUTABLE>,$<STREQUAL:${type},STATIC_LIBRARY>>")
  set(installed share/tenure/src/${name})
  foreach(source IN LISTS ARGN)
    target_sources(tenure_${name} INTERFACE
      "$<BUILD_INTERFACE:$<${compiles}:${CMAKE_CURRENT_SOURCE_DIR}/${source}>>"
      "$<INSTALL_INTERFACE:$<${compiles}:$<INSTALL_PREFIX>/${installed}/${source}>>")
    if(TENURE_INSTALL)
      install(FILES ${source} DESTINATION ${installed})
    endif()
  endforeach()
endfunction()
