_tenure_add_library(headers INTERFACE)
target_include_directories(tenure_headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# A project that enables only C knows no C++ feature.
target_compile_features(tenure_headers INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>)

_tenure_add_library(support STATIC
  fault/current_task.cpp fault/describe.cpp fault/fail.cpp
  port/${TENURE_PORT}/halt.cpp port/${TENURE_PORT}/lock.cpp)

add_subdirectory(atexit)
add_subdirectory(guards)
add_subdirectory(no_unwind)
add_subdirectory(no_heap)
add_subdirectory(gc)
add_subdirectory(freertos)
add_subdirectory(cmsis_rtos2)
add_subdirectory(threadx)
