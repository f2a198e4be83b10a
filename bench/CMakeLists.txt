# The images that run.py builds and measures: bench_<allocator>, and size_<program>.

foreach(allocator bump new_delete pool shared_ptr tenure)
  tenure_add_firmware(bench_${allocator} SOURCES main.cpp STARTUP crt0)
  target_compile_definitions(bench_${allocator} PRIVATE ALLOCATOR="allocators/${allocator}.hpp")
endforeach()
target_compile_features(bench_shared_ptr PRIVATE cxx_std_20)

set(slow_path _ZN6tenure8internal14AllocateSlowlyERKNS0_8TypeInfoEjNS0_6IfFullE)
target_sources(bench_tenure PRIVATE pauses.cpp)
target_compile_definitions(bench_tenure PRIVATE SLOW_PATH="${slow_path}")
target_link_options(bench_tenure PRIVATE LINKER:--wrap=${slow_path})
target_link_libraries(bench_tenure PRIVATE tenure::gc)

add_subdirectory(sizes)
