cmake_minimum_required(VERSION 3.21)
project(firmware C CXX)

find_package(tenure 0.2 REQUIRED)

add_executable(firmware.elf main.cpp ../firmware/startup.c)
target_compile_options(firmware.elf PRIVATE -Os $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
target_link_options(firmware.elf PRIVATE -T "${PROJECT_SOURCE_DIR}/../firmware/firmware.ld")
target_link_libraries(firmware.elf PRIVATE tenure::atexit tenure::guards tenure::gc)
tenure_audit(firmware.elf REQUIRE_GUARDS)
