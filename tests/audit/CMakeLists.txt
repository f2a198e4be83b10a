tenure_add_pytest(audit_generated test_generated.py)

# The report depends on the compiler and the C library, and hardly on the core. These three builds
# have both compilers, all three libraries, and link-time optimisation.
set(build "${TENURE_CPU} ${CMAKE_CXX_COMPILER_ID}")
if(build MATCHES "cortex-m3 |cortex-m4 GNU")
  tenure_add_pytest(audit_command test_command.py)
endif()
if(build STREQUAL "cortex-m3 GNU")
  tenure_add_pytest(audit_bad_input test_bad_input.py)
  tenure_add_pytest(audit_options test_allow.py test_fit.py test_report.py test_vendors.py)
elseif(build STREQUAL "cortex-m3 Clang" AND TENURE_LIBC STREQUAL "newlib")
  tenure_add_pytest(audit_large test_large.py)
endif()

file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
tenure_lint_only(audit_programs ${programs})
