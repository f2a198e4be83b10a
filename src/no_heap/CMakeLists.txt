# A host keeps its own runtime.
if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_component(no_heap OBJECTS heap_hooks.cpp INCLUDES no_unwind_hooks
                       ARCHIVE forbidden.cpp)
  # As in ../no_unwind.
  target_compile_options(tenure_no_heap_objects PRIVATE -fno-lto)
  # Where a program links both components, this puts what forbids ahead of what allows.
  target_link_libraries(tenure_no_heap_archive PUBLIC tenure::no_unwind_archive)
else()
  tenure_add_component(no_heap)
endif()
