include(tasks.cmake)
tenure_add_component(gc ARCHIVE
  allocator.cpp bitmap.cpp collector.cpp compact.cpp heap.cpp hold.cpp raw_pointers.cpp roots.cpp
  space.cpp stacks.cpp stats.cpp stress.cpp sweep.cpp trace.cpp verify.cpp weak.cpp
  ../port/${TENURE_PORT}/stack.cpp ${gc_sources})
