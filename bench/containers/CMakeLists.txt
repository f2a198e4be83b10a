add_tenure_benchmark(containers containers/tenure.hpp workloads.cpp)
add_benchmark(containers new_delete containers/standard.hpp workloads.cpp)

# size_<container>_<count> uses that many instantiations of one container.
foreach(container String AppendFixed AppendFormat Vector Deque HashMap HashSet TreeMap TreeSet
                  Function All)
  foreach(count 1 2)
    add_size(${container}_${count} sizes.cpp LIBRARIES tenure::gc
             DEFINITIONS USE=Use${container} COUNT=${count})
  endforeach()
endforeach()
add_size(no_container sizes.cpp LIBRARIES tenure::gc DEFINITIONS USE=UseNone COUNT=1)
