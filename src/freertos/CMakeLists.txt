# Has the linker send the kernel's functions to the adapter. GCC's link-time optimiser joins a call
# to its callee before the linker can wrap it, so C++ callers are redirected as they are compiled.
function(_tenure_wrap_kernel_calls adapter)
  foreach(function IN LISTS ARGN)
    target_link_libraries(tenure_${adapter} INTERFACE -Wl,--wrap=${function})
    target_compile_definitions(tenure_${adapter} INTERFACE
                               $<$<COMPILE_LANGUAGE:CXX>:${function}=__wrap_${function}>)
  endforeach()
endfunction()

if(TENURE_PORT STREQUAL "cortex_m")
  tenure_add_source_component(freertos hooks.cpp)
  _tenure_wrap_kernel_calls(freertos vTaskStartScheduler vTaskDelete)
else()
  tenure_add_source_component(freertos)  # A host has no kernel, and keeps the default hooks.
endif()
