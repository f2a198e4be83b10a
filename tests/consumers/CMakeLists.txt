# The consumers bring their own toolchain, so one build runs them. The headers meet each compiler
# once: a host build tries both of its own.
if(TENURE_PORT STREQUAL "host" OR TENURE_CPU STREQUAL "cortex-m3")
  tenure_add_pytest(public_headers test_headers.py)
endif()
if(TENURE_CPU STREQUAL "cortex-m3" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  tenure_add_pytest(consumers test_consumers.py test_fitted.py)
  tenure_add_pytest(packages test_packages.py)
  set_tests_properties(packages PROPERTIES LABELS thorough)
endif()

tenure_lint_only(consumer_sources firmware/drivers.cpp firmware/main.cpp firmware/pool.cpp
                 firmware/routes.cpp single/components.cpp)
