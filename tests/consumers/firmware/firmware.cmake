# The firmware that each CMake consumer builds, once it has Tenure's targets.

set(here "${CMAKE_CURRENT_LIST_DIR}")
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
add_link_options(-T "${here}/firmware.ld")

add_executable(firmware "${here}/startup.c" "${here}/main.cpp" "${here}/pool.cpp"
               "${here}/routes.cpp")
target_link_libraries(firmware PRIVATE tenure::atexit)
target_link_libraries(firmware PRIVATE tenure::gc)
target_link_libraries(firmware PRIVATE tenure::guards tenure::no_heap)
tenure_audit(firmware FORBID_HEAP REQUIRE_DESTRUCTORS REQUIRE_GUARDS)

# Tenure reaches this image a second time, through a library.
add_library(drivers STATIC "${here}/drivers.cpp")
target_link_libraries(drivers PRIVATE tenure::atexit tenure::guards tenure::no_heap)
target_link_libraries(firmware PRIVATE drivers)

# It reaches this one only through an object library and a static one, and after libstdc++.
add_library(application OBJECT "${here}/main.cpp")
target_link_libraries(application PRIVATE stdc++ drivers)
add_executable(indirect "${here}/startup.c")
target_link_libraries(indirect PRIVATE application)
