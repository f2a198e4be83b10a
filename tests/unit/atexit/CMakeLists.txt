tenure_add_test(atexit_basics SOURCES basics_test.cpp LIBRARIES tenure::atexit)
