tenure_add_pytest(link_shutdown test_shutdown.py)
tenure_add_pytest(link_no_heap test_no_heap.py)

# Link order concerns the linker, the C library and LTO, so neither -O0 build adds a case.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
if(NOT CMAKE_CXX_FLAGS_${build_type} MATCHES "-O0")
  tenure_add_pytest(link_traps test_traps.py test_footprint.py)
endif()

# What the stock libraries hold depends on which they are, and how it is searched on the linker.
if(TENURE_CPU STREQUAL "cortex-m0" OR CMAKE_CXX_FLAGS_${build_type} MATCHES "-O2 -flto")
  tenure_add_pytest(link_no_unwind test_no_unwind.py -rP)
endif()

if(TENURE_CPU STREQUAL "cortex-m0" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  tenure_add_pytest(link_libcxx test_libcxx.py)
endif()

# The limits on size and instructions are stated for this one build.
if(TENURE_CPU STREQUAL "cortex-m3" AND TENURE_LIBC STREQUAL "newlib-nano"
   AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_FLAGS_${build_type} MATCHES "-Os")
  tenure_add_pytest(link_costs test_costs.py -rP)
  tenure_add_pytest(link_halting test_halting.py)
endif()

file(GLOB programs CONFIGURE_DEPENDS programs/*.cpp)
tenure_lint_only(link_programs ${programs} ../../src/no_heap/hooks.cpp)
target_compile_definitions(link_programs PRIVATE CAPACITY=1 ALLOCATION=storage ATTEMPT=throw)
