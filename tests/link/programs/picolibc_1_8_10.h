/* Gives the installed C library the version macros of picolibc 1.8.10. */

#include <cstdlib>

#undef __PICOLIBC__
#undef __PICOLIBC_MINOR__
#undef __PICOLIBC_PATCHLEVEL__
#define __PICOLIBC__ 1
#define __PICOLIBC_MINOR__ 8
#define __PICOLIBC_PATCHLEVEL__ 10
