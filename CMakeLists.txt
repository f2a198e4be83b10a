cmake_minimum_required(VERSION 3.21)
project(tenure VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Object lifetimes for bare-metal C++, without malloc")

option(TENURE_BUILD_TESTS "Build Tenure's tests" ${PROJECT_IS_TOP_LEVEL})
option(TENURE_BUILD_EXAMPLES "Build Tenure's examples" ${PROJECT_IS_TOP_LEVEL})
option(TENURE_INSTALL "Give Tenure install rules" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Components.cmake)
include(cmake/TenureAudit.cmake)
set_property(GLOBAL PROPERTY TENURE_AUDIT_SCRIPT "${PROJECT_SOURCE_DIR}/tools/tenure-audit")
set_property(GLOBAL PROPERTY TENURE_PORT ${TENURE_PORT})

if(TENURE_BUILD_TESTS OR TENURE_BUILD_EXAMPLES)
  include(cmake/Development.cmake)
endif()

add_subdirectory(src)
if(TENURE_INSTALL)
  include(cmake/Install.cmake)
endif()

if(TENURE_PORT STREQUAL "cortex_m" AND (TENURE_BUILD_TESTS OR TENURE_BUILD_EXAMPLES))
  add_subdirectory(tests/boards)
endif()
if(TENURE_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(TENURE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(TENURE_BUILD_TESTS AND TENURE_PORT STREQUAL "cortex_m")
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
