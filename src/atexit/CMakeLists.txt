# A host keeps its own runtime.
if(TENURE_PORT STREQUAL "cortex_m")
  set(entry_points entry_points.cpp)
  set(discard_entry_points discard/discard_entry_points.cpp)
endif()

tenure_add_component(atexit OBJECTS registry.cpp thread_locals.cpp ${entry_points}
                     ARCHIVE default_pool.cpp)
# Link-time optimisation may put all code in one section, and every program would then keep this.
set_source_files_properties(thread_locals.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
tenure_add_component(atexit_discard OBJECTS discard/discard.cpp ${discard_entry_points})
