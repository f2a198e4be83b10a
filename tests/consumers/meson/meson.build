project('firmware', 'c', 'cpp', default_options: ['cpp_std=c++17', 'cpp_eh=none', 'optimization=s'])

subproject('tenure')  # A checkout in subprojects/tenure.
tenure = [dependency('tenure-atexit'), dependency('tenure-guards'), dependency('tenure-gc')]

executable('firmware.elf', 'main.cpp', '../firmware/startup.c', dependencies: tenure,
           link_args: ['-T', meson.project_source_root() / '../firmware/firmware.ld'])
