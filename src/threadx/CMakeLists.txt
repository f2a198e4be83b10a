if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_source_component(threadx hooks.cpp)
  # The callers of both are in the kernel, which is C.
  target_link_libraries(tenure_threadx INTERFACE
                        -Wl,--wrap=tx_application_define,--wrap=_tx_thread_terminate)
else()
  tenure_add_source_component(threadx)  # A host has no kernel, and keeps the default hooks.
endif()
