tenure_add_test(gc_model SOURCES model_test.cpp random_program.cpp LIBRARIES tenure::gc)
