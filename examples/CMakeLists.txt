# The build that `./dev demo` uses. The long runs are tested only there.
set(is_demo_build FALSE)
if(TENURE_CPU STREQUAL "cortex-m3" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(is_demo_build TRUE)
endif()

add_subdirectory(lisp)

if(TENURE_PORT STREQUAL "cortex_m")
  add_subdirectory(first)
  add_subdirectory(tutorial)
  add_subdirectory(statics)
  add_subdirectory(bootloader)
  add_subdirectory(modules)
  add_subdirectory(pinned_buffer)
  add_subdirectory(fragmentation)
  add_subdirectory(gateway)

  add_custom_target(demo DEPENDS demo_statics lisp gateway gateway_default_heap)
elseif(TENURE_BUILD_TESTS)
  add_subdirectory(host_test)
endif()

if(is_demo_build)
  add_test(NAME example_demo
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/demo.sh" "${CMAKE_CURRENT_BINARY_DIR}")
  string(REPEAT [0-9] 7 millions)
  set_tests_properties(example_demo PROPERTIES PASS_REGULAR_EXPRESSION "\
100 of 100.*\\(eight-queens 92\\)\n\\(hundredth-prime 541\\)\n\n +allocations +${millions}\n\
 +collections +[1-9][0-9]+ young.*still reachable +[0-9]+ bytes\n\
.*default heap\n +deadlines missed +[1-9][^R]*image +no\n\
\nRealTime[^\n]*\n +deadlines missed +0 of 10000\n.* 0 garbled\n.*image +no\n$")
endif()
