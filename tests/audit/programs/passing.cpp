// Passes on the address of the function that also registers this file's statics.

extern "C" int __aeabi_atexit(void* object, void (*destructor)(void*), void* module);

using Registrar = decltype(&__aeabi_atexit);
volatile Registrar kept;

[[gnu::noinline, gnu::weak]] void Keep(Registrar registrar) { kept = registrar; }

struct Driver {
  Driver() { Keep(__aeabi_atexit); }
  ~Driver() { kept = nullptr; }
} driver;

int main() { return 0; }
