# A host keeps its own runtime.
if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_component(no_heap OBJECTS hooks.cpp ARCHIVE forbidden.cpp)
else()
  tenure_add_component(no_heap)
endif()
