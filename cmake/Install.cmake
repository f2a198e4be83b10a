# `cmake --install`: headers, the audit, the GDB script, a CMake package, and one self-contained
# library per component for other build systems. Nothing installed names the prefix, so it can be
# moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(parts_dir ${CMAKE_INSTALL_LIBDIR}/tenure)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tenure)

install(DIRECTORY include/tenure TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# The script looks for its package in ../share/tenure, so these two places are fixed.
install(PROGRAMS tools/tenure-audit DESTINATION bin)
install(DIRECTORY tools/tenure_audit DESTINATION share/tenure PATTERN __pycache__ EXCLUDE)

install(DIRECTORY tools/gdb/ DESTINATION share/tenure PATTERN __pycache__ EXCLUDE)

get_property(targets GLOBAL PROPERTY TENURE_TARGETS)
install(TARGETS ${targets} EXPORT tenure
        ARCHIVE DESTINATION ${parts_dir} OBJECTS DESTINATION ${parts_dir}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tenure NAMESPACE tenure:: FILE tenure-targets.cmake DESTINATION ${package_dir})

configure_package_config_file(cmake/tenure-config.cmake.in tenure-config.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(tenure-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/tenure-config.cmake"
              "${PROJECT_BINARY_DIR}/tenure-config-version.cmake" cmake/TenureAudit.cmake
              cmake/TenureWholePointers.cmake DESTINATION ${package_dir})

# Installs libtenure_<name>.a. A linker takes an archive's member only for a symbol that is missing
# just then, so an override would lose silently in the wrong order. For those components the file is
# a linker script, which demands the component's anchor symbol and then reads the real archive.
function(_tenure_install_library name)
  set(library tenure_${name}_library)
  add_library(${library} STATIC $<TARGET_OBJECTS:tenure_support>)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE CXX)
  get_property(forced GLOBAL PROPERTY TENURE_FORCED_BY_${name})
  set(anchors "")
  foreach(part IN LISTS forced)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:tenure_${part}_objects>)
    string(APPEND anchors "EXTERN(tenure_${part}_anchor)\n")
  endforeach()
  if(TARGET tenure_${name}_archive)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:tenure_${name}_archive>)
  endif()

  if(TENURE_PORT STREQUAL "cortex_m" AND anchors)
    install(TARGETS ${library} DESTINATION ${parts_dir})
    set(script "${PROJECT_BINARY_DIR}/libtenure_${name}.a")
    file(CONFIGURE OUTPUT "${script}" CONTENT "${anchors}INPUT(tenure/lib${library}.a)\n")
    install(FILES "${script}" TYPE LIB)
  else()
    install(FILES $<TARGET_FILE:${library}> TYPE LIB RENAME libtenure_${name}.a)
  endif()
endfunction()

get_property(components GLOBAL PROPERTY TENURE_COMPONENTS)
foreach(component IN LISTS components)
  _tenure_install_library(${component})
endforeach()

# `cpack` makes an archive of that installation.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_VERBATIM_VARIABLES ON)
  if(TENURE_CPU)
    set(CPACK_SYSTEM_NAME ${TENURE_CPU}-${TENURE_LIBC})
  endif()
  include(CPack)
endif()
