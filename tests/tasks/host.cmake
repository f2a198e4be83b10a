tenure_add_test(tasks_host SOURCES host_test.cpp thread_hooks.cpp
                LIBRARIES gc_fixture tenure::freertos)
target_compile_options(tasks_host PRIVATE -O0 -g1)
set_tests_properties(tasks_host PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=1)

# ThreadSanitizer cannot share a program with the preset's sanitizers, so this has its own copy of
# the library.
add_executable(tasks_threads threads_model.cpp task_program.cpp thread_hooks.cpp)
foreach(library tenure_gc_archive tenure_support)
  get_target_property(sources ${library} SOURCES)
  get_target_property(directory ${library} SOURCE_DIR)
  list(TRANSFORM sources PREPEND ${directory}/)
  target_sources(tasks_threads PRIVATE ${sources})
endforeach()
target_include_directories(tasks_threads PRIVATE ../gc ../support)
target_link_libraries(tasks_threads PRIVATE tenure::headers)
set(sanitizer -fno-sanitize=all -fsanitize=thread)
target_compile_options(tasks_threads PRIVATE ${sanitizer} -O0 -g1)
target_link_options(tasks_threads PRIVATE ${sanitizer})
add_test(NAME tasks_threads COMMAND tasks_threads)
