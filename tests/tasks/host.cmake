tenure_add_test(tasks_host SOURCES host_test.cpp thread_hooks.cpp
                LIBRARIES gc_fixture tenure::freertos)
target_compile_options(tasks_host PRIVATE -O0 -g1)
set_tests_properties(tasks_host PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=1)
