// What vendors and users write by hand to be rid of the stock table.

extern "C" {
[[gnu::used]] int __aeabi_atexit(void*, void (*)(void*), void*) { return 0; }
#ifndef ONLY_AEABI
[[gnu::used]] int __cxa_atexit(void (*)(void*), void*, void*) { return 0; }
[[gnu::used]] int atexit(void (*)()) { return 0; }
#endif
}
