tenure_add_test(allocator SOURCES allocator_test.cpp LIBRARIES gc_fixture)

if(TENURE_CPU STREQUAL "cortex-m3")  # It looks at two of the images of tests/gdb.
  tenure_add_pytest(allocator_links test_links.py)
endif()
