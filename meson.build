# Tenure as a Meson subproject, for a Cortex-M. Each component is a dependency: tenure-gc and so on.
project('tenure', 'cpp', version: '0.2.0', license: 'BSL-1.0', meson_version: '>=0.63')

assert(host_machine.cpu_family() == 'arm',
       'Meson builds Tenure for a Cortex-M: give a cross file, or use CMake for a host')

python = import('python').find_installation()
lister = [python, '-B', files('tools/packaging/components.py')]
headers = include_directories('include')
flags = ['-ffunction-sections', '-fdata-sections', '-fno-exceptions', '-fno-rtti',
         '-fno-unwind-tables']

# As in cmake/TenureWholePointers.cmake.
whole_pointers = ['-fno-ivopts']
whole_pointers_link = []
if meson.get_compiler('cpp').get_id() == 'clang'
  whole_pointers = ['-mllvm=-disable-lsr', '-fno-assume-sane-operator-new']
  if meson.get_compiler('cpp').get_linker_id() == 'ld.lld'
    whole_pointers_link = ['-Wl,-plugin-opt=-disable-lsr']
  endif
elif meson.get_compiler('cpp').version().version_compare('>=15')
  whole_pointers += ['-fno-assume-sane-operators-new-delete']
endif

overrides = ['atexit', 'atexit_discard', 'guards', 'no_unwind', 'no_heap']
libraries = {}
foreach name : ['support', 'gc'] + overrides
  sources = run_command(lister, name, check: true).stdout().split()
  # A link-time optimiser would delete what makes a forbidden `catch` a link error.
  libraries += {name: static_library('tenure_' + name, sources, include_directories: headers,
                                     cpp_args: flags + (name in overrides ? ['-fno-lto'] : []),
                                     override_options: ['cpp_std=c++17'], pic: false,
                                     build_by_default: false)}
endforeach

meson.override_dependency('tenure-gc', declare_dependency(
  include_directories: headers, link_with: [libraries['gc'], libraries['support']],
  compile_args: whole_pointers, link_args: whole_pointers_link))

# These are linked whole, because an archive's member would lose silently to the C library's.
foreach name : overrides
  meson.override_dependency('tenure-' + name, declare_dependency(
    include_directories: headers, link_whole: libraries[name], link_with: libraries['support']))
endforeach
