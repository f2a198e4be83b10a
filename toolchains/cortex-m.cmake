# What both toolchain files share. Set these when configuring:
#
#   TENURE_CPU   cortex-m0, cortex-m3 (default), cortex-m4, cortex-m7 or cortex-m33
#   TENURE_LIBC  newlib-nano (default), newlib or picolibc

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXECUTABLE_SUFFIX_C .elf)
set(CMAKE_EXECUTABLE_SUFFIX_CXX .elf)

set(TENURE_CPU cortex-m3 CACHE STRING "The core to build for")
set(TENURE_LIBC newlib-nano CACHE STRING "The C library to link")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TENURE_CPU TENURE_LIBC)

if(TENURE_CPU MATCHES "^cortex-m(0|3)$")
  set(_tenure_float "-mfloat-abi=soft")
elseif(TENURE_CPU STREQUAL "cortex-m4")
  set(_tenure_float "-mfloat-abi=hard -mfpu=fpv4-sp-d16")
elseif(TENURE_CPU STREQUAL "cortex-m7")
  set(_tenure_float "-mfloat-abi=hard -mfpu=fpv5-d16")
elseif(TENURE_CPU STREQUAL "cortex-m33")
  set(_tenure_float "-mfloat-abi=hard -mfpu=fpv5-sp-d16")
else()
  message(FATAL_ERROR "TENURE_CPU is '${TENURE_CPU}', not cortex-m0, -m3, -m4, -m7 or -m33")
endif()
set(_tenure_cpu_flags "-mcpu=${TENURE_CPU} -mthumb ${_tenure_float}")

if(TENURE_LIBC STREQUAL "newlib-nano")
  set(_tenure_specs "--specs=nano.specs")
elseif(TENURE_LIBC STREQUAL "newlib")
  set(_tenure_specs "")
elseif(TENURE_LIBC STREQUAL "picolibc")
  set(_tenure_specs "--specs=picolibcpp.specs")
else()
  message(FATAL_ERROR "TENURE_LIBC is '${TENURE_LIBC}', not newlib-nano, newlib or picolibc")
endif()

set(_tenure_flags "${_tenure_cpu_flags} -ffunction-sections -fdata-sections")
