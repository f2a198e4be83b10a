# A host keeps its own runtime.
if(TENURE_PORT STREQUAL "cortex_m")
  set(entry_points guards.cpp)
endif()

tenure_add_component(guards OBJECTS ${entry_points})
