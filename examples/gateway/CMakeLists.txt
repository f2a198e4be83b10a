# In a FreeRTOS project, `board_freertos` would be the kernel's own target.
foreach(name gateway gateway_default_heap)
  tenure_add_firmware(${name} SOURCES main.cpp devices.cpp settings.cpp
                      LIBRARIES board_freertos tenure::freertos tenure::gc tenure::atexit
                                tenure::guards tenure::no_heap)
  if(NOT is_demo_build)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
target_compile_definitions(gateway_default_heap PRIVATE GATEWAY_DEFAULT_HEAP)
