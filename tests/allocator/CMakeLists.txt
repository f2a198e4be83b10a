tenure_add_test(allocator SOURCES allocator_test.cpp LIBRARIES gc_fixture)
