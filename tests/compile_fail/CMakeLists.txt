# Once for each compiler.
if(TENURE_CPU STREQUAL "cortex-m3")
  tenure_add_pytest(gc_refusals test_refusals.py)
endif()
