# A host keeps its own runtime.
if(TENURE_PORT STREQUAL "cortex_m")
  # The part that tenure::no_heap includes.
  _tenure_add_library(no_unwind_hooks_objects OBJECT hooks.cpp)
  tenure_add_component(no_unwind OBJECTS anchor.cpp INCLUDES no_unwind_hooks
                       ARCHIVE catch.cpp new.cpp new_aligned.cpp new_handler.cpp)

  # An optimiser that sees that nothing can throw deletes each `catch`, and with it no_heap's link
  # error.
  target_compile_options(tenure_no_unwind_hooks_objects PRIVATE -fno-lto)
else()
  tenure_add_component(no_unwind)
endif()
