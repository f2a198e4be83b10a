# In a loop over `to[id - first]`, an optimiser may keep only the biased pointer `to - first`. The
# search for raw pointers cannot recognise that word, so the object would move from under the loop.
# Whatever links tenure::gc is therefore compiled without the pass that does this, unless it has the
# property TENURE_ALLOW_BIASED_POINTERS.
#
# `operator new` may collect, so the compiler may not assume that it leaves other memory alone.

# Gives `target` those options. Which ones work depends on the consumer's tools, so an installed
# package calls this anew.
function(_tenure_keep_pointers_whole target)
  set(wanted "$<NOT:$<BOOL:$<TARGET_PROPERTY:TENURE_ALLOW_BIASED_POINTERS>>>")
  foreach(id GNU Clang)
    set(${id} "$<AND:${wanted},$<OR:$<COMPILE_LANG_AND_ID:C,${id}>,$<COMPILE_LANG_AND_ID:CXX,${id}>>>")
  endforeach()
  # clang-tidy and clangd read GCC's commands, and need the second option. GCC ignores it, but says
  # so after any warning.
  set(linted "$<BOOL:$<TARGET_PROPERTY:EXPORT_COMPILE_COMMANDS>>"
             "$<BOOL:$<TARGET_PROPERTY:C_CLANG_TIDY>>" "$<BOOL:$<TARGET_PROPERTY:CXX_CLANG_TIDY>>")
  list(JOIN linted , linted)
  set(from_15 "$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,15>")
  set(options "$<${GNU}:-fno-ivopts>"
              "$<$<AND:${GNU},$<OR:${linted}>>:-Wno-ignored-optimization-argument>"
              "$<${Clang}:SHELL:-mllvm -disable-lsr>"
              "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fno-assume-sane-operator-new>"
              "$<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,${from_15}>:-fno-assume-sane-operators-new-delete>")
  foreach(option IN LISTS options)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
                 "$<BUILD_INTERFACE:${option}>")
  endforeach()

  # With link-time optimisation, GCC remembers its option for each function, but clang's must be
  # given to the linker. A linker that cannot optimise refuses it, and does not need it.
  set(language CXX)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    set(language C)
  endif()
  if(CMAKE_${language}_COMPILER_ID STREQUAL "Clang")
    set(option -Wl,-plugin-opt=-disable-lsr)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_${language}_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
    if(CMAKE_${language}_COMPILER_TARGET)
      list(APPEND flags --target=${CMAKE_${language}_COMPILER_TARGET})
    endif()
    execute_process(COMMAND "${CMAKE_${language}_COMPILER}" ${flags} ${option} -Wl,--version
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(status EQUAL 0)
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS
                   "$<BUILD_INTERFACE:$<${wanted}:${option}>>")
    endif()
  endif()
endfunction()
