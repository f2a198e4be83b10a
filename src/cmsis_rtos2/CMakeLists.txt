if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_source_component(cmsis_rtos2 hooks.cpp)
  # The last two are for the layer over FreeRTOS. Where nothing calls them they do nothing.
  _tenure_wrap_kernel_calls(cmsis_rtos2 osKernelStart osThreadTerminate osThreadExit
                            vTaskStartScheduler vTaskDelete)
else()
  tenure_add_source_component(cmsis_rtos2)  # A host has no kernel, and keeps the default hooks.
endif()
