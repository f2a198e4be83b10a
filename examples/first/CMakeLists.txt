tenure_add_firmware_test(example_first SOURCES main.cpp LIBRARIES tenure::atexit tenure::gc)
