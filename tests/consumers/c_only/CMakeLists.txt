cmake_minimum_required(VERSION 3.5)
project(consumer C)

if(TENURE_SOURCE)
  add_subdirectory("${TENURE_SOURCE}" tenure)
else()
  find_package(tenure REQUIRED)
endif()

add_executable(firmware ../firmware/startup.c main.c)
target_link_options(firmware PRIVATE -T "${CMAKE_CURRENT_SOURCE_DIR}/../firmware/firmware.ld")
target_link_libraries(firmware PRIVATE tenure::atexit)
tenure_audit(firmware ${AUDIT})
