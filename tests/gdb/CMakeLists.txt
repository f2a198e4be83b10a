# The script depends on the compiler's debug information, not on the core: one build of each will do.
if(TENURE_CPU STREQUAL "cortex-m3")
  tenure_add_firmware(gdb_network SOURCES network.cpp LIBRARIES tenure::gc tenure::atexit)
  tenure_add_firmware(gdb_bare SOURCES bare.cpp LIBRARIES tenure::gc tenure::atexit_discard)
  tenure_add_firmware(gdb_real_time SOURCES real_time.cpp LIBRARIES tenure::gc tenure::atexit)
  tenure_add_firmware(gdb_held SOURCES held.cpp LIBRARIES tenure::gc tenure::atexit)
  tenure_add_pytest(gdb_script test_script.py)
  tenure_add_pytest(gdb_held_objects test_held.py)
endif()
