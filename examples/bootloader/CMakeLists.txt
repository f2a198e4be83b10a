if(TENURE_CPU STREQUAL "cortex-m0")
  return()  # It cannot move its vector table.
endif()

math(EXPR address "${TENURE_BOARD_FLASH} + 0x10000" OUTPUT_FORMAT HEXADECIMAL)

tenure_add_firmware(application SOURCES application.cpp STARTUP vendor)
target_link_options(application PRIVATE LINKER:--section-start=.text=${address})
add_custom_command(TARGET application POST_BUILD BYPRODUCTS application.bin VERBATIM
                   COMMAND arm-none-eabi-objcopy -O binary $<TARGET_FILE:application> application.bin)

function(add_bootloader name component expected)
  tenure_add_firmware(${name} SOURCES bootloader.cpp LIBRARIES ${component} STARTUP vendor)
  target_link_options(${name} PRIVATE LINKER:--defsym=application=${address})
  add_test(NAME example_${name}
           COMMAND "${PROJECT_SOURCE_DIR}/tests/boards/qemu" ${TENURE_CPU} $<TARGET_FILE:${name}>
                   -device loader,file=application.bin,addr=${address})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION
                       "^bootloader: starting the application\n${expected}\n$")
endfunction()

add_bootloader(bootloader tenure::atexit "application: no interrupt arrived")

# The same source with its destructors discarded: SysTick crashes the application.
add_bootloader(bootloader_without_destructors tenure::atexit_discard "unexpected exception 15")
