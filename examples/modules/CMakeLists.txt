tenure_add_firmware(modules SOURCES main.cpp LIBRARIES tenure::atexit)

add_test(NAME example_modules
         COMMAND bash -o pipefail -c [["$0" "$1" "$2" | diff "$3" -]]
                 "${PROJECT_SOURCE_DIR}/tests/boards/qemu" ${TENURE_CPU} $<TARGET_FILE:modules>
                 "${CMAKE_CURRENT_SOURCE_DIR}/output.txt")
