tenure_add_test(no_heap_host SOURCES host_test.cpp LIBRARIES tenure::guards tenure::no_heap)
