add_executable(heap_fuzzer heap_fuzzer.cpp ../gc/random_program.cpp)
target_include_directories(heap_fuzzer PRIVATE ../gc)
target_link_libraries(heap_fuzzer PRIVATE tenure::gc)
target_link_options(heap_fuzzer PRIVATE -fsanitize=fuzzer)
