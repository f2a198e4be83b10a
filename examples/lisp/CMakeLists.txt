add_library(lisp_interpreter STATIC EXCLUDE_FROM_ALL
            interpreter.cpp primitives.cpp reader.cpp runtime.cpp)
target_link_libraries(lisp_interpreter PUBLIC tenure::gc)
target_compile_options(lisp_interpreter PRIVATE -fno-exceptions)

# The long program takes seconds, so only the demo's build runs it.
if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_firmware(lisp SOURCES main.cpp LIBRARIES lisp_interpreter tenure::atexit)
  if(NOT is_demo_build)
    set_target_properties(lisp PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()

if(TENURE_BUILD_TESTS)
  tenure_add_test(example_lisp SOURCES interpreter_test.cpp LIBRARIES lisp_interpreter)
  if(is_demo_build)
    target_compile_definitions(example_lisp PRIVATE LISP_STRESS)
  endif()
endif()
