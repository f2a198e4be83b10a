# The same rule as for a program that compiles the bare sources.
file(GLOB gc_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*.cpp)
tenure_add_component(gc ARCHIVE ${gc_sources} ../port/${TENURE_PORT}/stack.cpp)
