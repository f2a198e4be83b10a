add_topics(gc_destructors SOURCES containers_test.cpp manual_test.cpp order_test.cpp room_test.cpp storing_test.cpp)
if(TENURE_PORT STREQUAL "host")
  target_compile_options(gc_destructors PRIVATE -O0)
  set_tests_properties(gc_destructors PROPERTIES
                       ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=1)
else()
  # Which types are quiet depends on the compiler and its flags, so every build checks that.
  tenure_add_test(gc_probe SOURCES probe_test.cpp LIBRARIES gc_fixture)
  tenure_add_firmware(gc_only_quiet SOURCES only_quiet.cpp LIBRARIES tenure::gc tenure::atexit)
  if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-O0")
    target_compile_definitions(gc_probe PRIVATE IS_OPTIMISED)
    tenure_add_pytest(gc_ordering_link test_link.py)
  endif()
endif()
