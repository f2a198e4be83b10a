# crt0 calls `exit` after `main`.
tenure_add_firmware(statics_stock SOURCES main.cpp STARTUP crt0)
tenure_add_firmware(statics_tenure SOURCES main.cpp LIBRARIES tenure::atexit STARTUP crt0)
tenure_fit_atexit_pool(statics_tenure)
file(CONFIGURE OUTPUT board.txt CONTENT "${TENURE_CPU} ${TENURE_LIBC}\n")

add_custom_target(demo_statics DEPENDS statics_stock statics_tenure)
add_test(NAME example_statics
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/demo.sh" "${CMAKE_CURRENT_BINARY_DIR}")
