# Board support for QEMU, and the functions that build firmware on it and run it.

set(TENURE_STARTUP crt0 CACHE STRING "The default startup style: crt0, rdimon or vendor")

if(TENURE_CPU STREQUAL "cortex-m33")
  set(board_flash 0x10000000)
  set(board_ram 0x38000000)
else()
  set(board_flash 0x00000000)
  set(board_ram 0x20000000)
endif()
configure_file(board.ld.in board.ld @ONLY)
set(TENURE_BOARD_FLASH ${board_flash} PARENT_SCOPE)

add_library(board_options INTERFACE)
target_include_directories(board_options INTERFACE .)
target_link_options(board_options INTERFACE -T "${CMAKE_CURRENT_BINARY_DIR}/board.ld")
set_property(TARGET board_options PROPERTY INTERFACE_LINK_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/board.ld")

# Adds board_<style>. The stack's top has the name that such a linker script would give it, and
# only that name.
function(add_startup style source stack_symbol)
  add_library(board_${style} OBJECT EXCLUDE_FROM_ALL ${source} board.cpp vectors.cpp ${ARGN})
  target_compile_options(board_${style} PRIVATE -fno-exceptions -fno-unwind-tables)
  target_link_libraries(board_${style} PUBLIC board_options)
  target_link_options(board_${style} INTERFACE LINKER:--defsym=${stack_symbol}=board_stack_top)
endfunction()

add_startup(crt0 startup_crt0.cpp __stack syscalls.cpp)
add_startup(vendor startup_vendor.cpp _estack syscalls.cpp)
add_startup(rdimon startup_crt0.cpp __stack)
target_link_options(board_vendor INTERFACE LINKER:-u,main)

# For programs that leave the main stack. The scheduler takes SysTick and PendSV.
add_library(board_tasks OBJECT EXCLUDE_FROM_ALL context.cpp other_stack.cpp scheduler.cpp)
target_compile_options(board_tasks PRIVATE -fno-exceptions -fno-unwind-tables)
target_link_libraries(board_tasks PUBLIC board_options tenure::support)

# The project's own kernel, behind the calls of each of three others. It takes SysTick, PendSV and
# SVC. Adds board_<name>, from the folder of that name and these folders of headers inside it.
function(add_kernel name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp kernel/*.cpp)
  add_library(board_${name} OBJECT EXCLUDE_FROM_ALL context.cpp other_stack.cpp ${sources})
  list(TRANSFORM ARGN PREPEND ${name}/)
  target_include_directories(board_${name} PUBLIC ${name} ${ARGN})
  target_compile_options(board_${name} PRIVATE -fno-exceptions -fno-unwind-tables)
  target_link_libraries(board_${name} PUBLIC board_options)
endfunction()

add_kernel(freertos config)
add_kernel(cmsis_rtos2 rtx)
add_kernel(threadx)

# picolibc's default crt0 never calls `exit`; its hosted one does, as newlib's does.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(hosted_start --crt0=hosted)
  set(newlib_start "")
  set(no_system_calls --specs=nosys.specs)
  target_link_options(board_vendor INTERFACE -nostartfiles)
  target_link_options(board_rdimon INTERFACE --specs=rdimon.specs)
else()
  string(REPLACE /crt0.o /crt0-hosted.o hosted_start "${TENURE_START_FILES}")
  string(REPLACE /crt0.o /rdimon-crt0.o rdimon_start "${TENURE_START_FILES}")
  set(newlib_start ${TENURE_START_FILES})
  set(no_system_calls -lnosys)
  target_link_options(board_rdimon INTERFACE ${rdimon_start} -lrdimon)
endif()
if(TENURE_LIBC STREQUAL "picolibc")
  target_link_options(board_crt0 INTERFACE ${hosted_start})
else()
  target_link_options(board_crt0 INTERFACE ${newlib_start} ${no_system_calls})
  target_link_options(board_vendor INTERFACE ${no_system_calls})
endif()

# tenure_add_firmware(<name> SOURCES <source>... [LIBRARIES <target>...] [STARTUP <style>]
#                     [EXCEPTIONS])
#
# Builds <name>.elf for this build's board. The status of `main` becomes QEMU's.
function(tenure_add_firmware name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXCEPTIONS STARTUP "SOURCES;LIBRARIES")
  if(NOT arg_STARTUP)
    set(arg_STARTUP ${TENURE_STARTUP})
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE board_${arg_STARTUP} ${arg_LIBRARIES})
  if(NOT arg_EXCEPTIONS)
    target_compile_options(${name} PRIVATE -fno-exceptions -fno-unwind-tables)
  endif()
endfunction()

# The same, with a test that boots it and expects status zero.
function(tenure_add_firmware_test name)
  tenure_add_firmware(${name} ${ARGN})
  add_test(NAME ${name}
           COMMAND "${PROJECT_SOURCE_DIR}/tests/boards/qemu" ${TENURE_CPU} $<TARGET_FILE:${name}>)
endfunction()

# Describes this build to the Python tests, which compile and link firmware by hand.
if(TENURE_BUILD_TESTS)
  set(startups "")
  foreach(style crt0 vendor)
    set_target_properties(board_${style} PROPERTIES EXCLUDE_FROM_ALL OFF)
    string(APPEND startups "${style}=$<TARGET_OBJECTS:board_${style}>;"
                           "$<TARGET_PROPERTY:board_${style},INTERFACE_LINK_OPTIONS>\n")
  endforeach()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/toolchain.txt" CONTENT "\
cpu=${TENURE_CPU}
libc=${TENURE_LIBC}
compiler_id=${CMAKE_CXX_COMPILER_ID}
compiler=${CMAKE_CXX_COMPILER}
target=${CMAKE_CXX_COMPILER_TARGET}
flags=${CMAKE_CXX_FLAGS}
optimisation=${CMAKE_CXX_FLAGS_${build_type}}
link_flags=${CMAKE_EXE_LINKER_FLAGS}
standard_libraries=${CMAKE_CXX_STANDARD_LIBRARIES}
${startups}")
endif()
