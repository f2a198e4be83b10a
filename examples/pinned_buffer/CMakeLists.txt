tenure_add_firmware_test(example_pinned_buffer SOURCES main.cpp LIBRARIES tenure::gc tenure::atexit)
