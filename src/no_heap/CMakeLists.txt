# A host keeps its own runtime.
if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_component(no_heap OBJECTS hooks.cpp ARCHIVE forbidden.cpp)
  # An optimiser that sees that nothing can throw deletes each `catch`, and with it the link error.
  target_compile_options(tenure_no_heap_objects PRIVATE -fno-lto)
else()
  tenure_add_component(no_heap)
endif()
