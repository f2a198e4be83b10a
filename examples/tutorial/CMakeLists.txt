tenure_add_firmware(tutorial SOURCES main.cpp uart.cpp LIBRARIES tenure::gc tenure::atexit)

add_test(NAME example_tutorial
         COMMAND bash -o pipefail -c [["$0" "$1" "$2" | diff "$3" -]]
                 "${PROJECT_SOURCE_DIR}/tests/boards/qemu" ${TENURE_CPU} $<TARGET_FILE:tutorial>
                 "${CMAKE_CURRENT_SOURCE_DIR}/output.txt")
