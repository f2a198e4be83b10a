# The images that the scripts here build and measure: bench_<set>_<allocator>, and size_<program>.
# An allocator's header is named from this directory, and a source from the caller's.

add_library(bench_harness OBJECT harness.cpp)
add_library(bench_heap OBJECT allocators/tenure_heap.cpp)
add_library(bench_heap_tenure OBJECT heaps/default.cpp)
add_library(bench_heap_real_time OBJECT heaps/real_time.cpp)
foreach(part bench_harness bench_heap bench_heap_tenure bench_heap_real_time)
  target_compile_options(${part} PRIVATE -fno-exceptions -fno-unwind-tables)
  target_link_libraries(${part} PRIVATE board_options tenure::headers)
endforeach()

function(compile_workloads name allocator_header source)
  add_library(${name} OBJECT ${source})
  target_compile_definitions(${name} PRIVATE ALLOCATOR="${allocator_header}")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/bench")
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-unwind-tables)
  target_link_libraries(${name} PRIVATE board_options tenure::headers)
endfunction()

function(link_benchmark name)
  tenure_add_firmware(${name} LIBRARIES bench_harness ${ARGN} STARTUP crt0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
  target_link_options(${name} PRIVATE "LINKER:-Map=${PROJECT_BINARY_DIR}/bench/${name}.map")
endfunction()

# add_benchmark(<set> <allocator> <allocator's header> <source> [<library>...])
function(add_benchmark set allocator allocator_header source)
  compile_workloads(${set}_${allocator} ${allocator_header} ${source})
  link_benchmark(bench_${set}_${allocator} ${set}_${allocator} ${ARGN})
endfunction()

# Adds the allocators `tenure` and `real_time`, whose images share the workloads' very code.
function(add_tenure_benchmark set allocator_header source)
  compile_workloads(${set}_tenure ${allocator_header} ${source})
  target_link_libraries(${set}_tenure PRIVATE tenure::gc)  # For its compiler options.
  foreach(heap tenure real_time)
    link_benchmark(bench_${set}_${heap} ${set}_tenure bench_heap bench_heap_${heap} ${ARGN}
                   tenure::gc)
  endforeach()
endfunction()

add_tenure_benchmark(first allocators/tenure.hpp workloads/first.cpp)
foreach(allocator bump new_delete pool shared_ptr)
  add_benchmark(first ${allocator} allocators/${allocator}.hpp workloads/first.cpp)
endforeach()
add_benchmark(first census allocators/census.hpp workloads/first.cpp
              bench_heap bench_heap_tenure tenure::gc)

add_tenure_benchmark(second allocators/tenure.hpp workloads/second.cpp)
foreach(allocator new_delete shared_ptr)
  add_benchmark(second ${allocator} allocators/${allocator}.hpp workloads/second.cpp)
endforeach()

add_tenure_benchmark(relinking allocators/tenure_sequence.hpp workloads/relinking.cpp)
add_benchmark(relinking shared_ptr allocators/shared_ptr_sequence.hpp workloads/relinking.cpp)

add_tenure_benchmark(destructors allocators/tenure.hpp workloads/destructors.cpp)
add_benchmark(destructors shared_ptr allocators/shared_ptr.hpp workloads/destructors.cpp)

add_tenure_benchmark(blocks allocators/tenure_blocks.hpp workloads/blocks.cpp)
add_benchmark(blocks new_delete allocators/malloc.hpp workloads/blocks.cpp)

foreach(set first second relinking destructors)
  set_target_properties(${set}_shared_ptr PROPERTIES CXX_STANDARD 20)
endforeach()

add_tenure_benchmark(extremes allocators/tenure.hpp workloads/extremes.cpp)
add_tenure_benchmark(hard allocators/tenure.hpp workloads/hard.cpp)
add_tenure_benchmark(lisp allocators/tenure.hpp workloads/lisp.cpp
                     $<TARGET_NAME_IF_EXISTS:lisp_interpreter>)

add_subdirectory(sizes)
add_subdirectory(containers)
