# The same rule as for a program that compiles the bare sources.
file(GLOB gc_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*.cpp)
set(port_sources ram.cpp search.cpp stack.cpp)
if(TENURE_PORT STREQUAL "host")
  list(APPEND port_sources malloc_blocks.cpp)
endif()
list(TRANSFORM port_sources PREPEND ../port/${TENURE_PORT}/)
tenure_add_component(gc ARCHIVE ${gc_sources} ${port_sources})
_tenure_keep_pointers_whole(tenure_gc)
