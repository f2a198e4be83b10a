include(containers.cmake)
include(tasks.cmake)
tenure_add_component(gc ARCHIVE
  allocator.cpp anchors.cpp arena.cpp arrays.cpp barrier.cpp bitmap.cpp collector.cpp compactor.cpp
  cycle.cpp default_heap.cpp evacuator.cpp forget_stack.cpp generations.cpp heap.cpp holder.cpp
  holes.cpp marker.cpp mover.cpp object.cpp pacer.cpp raw_pointers.cpp real_time_heap.cpp referrers.cpp
  root_supply.cpp roots.cpp space.cpp stacks.cpp stats.cpp stress.cpp sweeper.cpp uses.cpp
  verify.cpp weak.cpp worklist.cpp ../port/${TENURE_PORT}/stack.cpp ${gc_sources})
