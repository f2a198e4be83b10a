# The kernel and the board are those of the checkout in TENURE_SOURCE; Tenure itself is installed.
cmake_minimum_required(VERSION 3.5)
project(consumer CXX)

find_package(tenure REQUIRED)

set(boards "${TENURE_SOURCE}/tests/boards")
add_compile_options(-fno-exceptions)
file(GLOB kernel_sources "${boards}/freertos/*.cpp" "${boards}/kernel/*.cpp")
add_library(kernel OBJECT ${kernel_sources} "${boards}/context.cpp" "${boards}/other_stack.cpp"
            "${boards}/board.cpp" "${boards}/vectors.cpp" "${boards}/startup_crt0.cpp")
target_include_directories(kernel PUBLIC "${boards}" "${boards}/freertos" "${boards}/freertos/config")

set(tasks "${TENURE_SOURCE}/tests/tasks")
add_executable(firmware "${tasks}/programs/no_heap.cpp" "${tasks}/os/freertos.cpp")
target_include_directories(firmware PRIVATE "${tasks}")
target_link_options(firmware PRIVATE -T "${LINKER_SCRIPT}" LINKER:--defsym=__stack=board_stack_top)
target_link_libraries(firmware PRIVATE kernel tenure::freertos tenure::guards)
