tenure_add_fuzzer(heap_fuzzer RUNS 1000 SOURCES heap_fuzzer.cpp ../gc/random_program.cpp)
