# arm-none-eabi-gcc. See cortex-m.cmake for the options.

include("${CMAKE_CURRENT_LIST_DIR}/cortex-m.cmake")

set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_C_FLAGS_INIT "${_tenure_flags} ${_tenure_specs}")
set(CMAKE_CXX_FLAGS_INIT "${_tenure_flags} ${_tenure_specs} -Wno-psabi")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--gc-sections")
