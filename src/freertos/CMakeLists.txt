if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_source_component(freertos hooks.cpp)

  # The adapter must run just before the scheduler starts. GCC's link-time optimiser joins a call to
  # its callee before the linker can wrap it, so C++ callers are redirected as they are compiled.
  target_link_libraries(tenure_freertos INTERFACE -Wl,--wrap=vTaskStartScheduler)
  target_compile_definitions(tenure_freertos INTERFACE
                             $<$<COMPILE_LANGUAGE:CXX>:vTaskStartScheduler=__wrap_vTaskStartScheduler>)
else()
  tenure_add_source_component(freertos)  # A host has no kernel, and keeps the default hooks.
endif()
