// Registers as a compiler would, but with no guard and any number of times.

extern "C" int __cxa_atexit(void (*destructor)(void*), void* object, void* module);
extern "C" void* __dso_handle;

volatile int count = 3;
int object;

void Destroy(void* /*object*/) { count = 0; }

int main() {
  for (int i = 0; i < count; ++i) __cxa_atexit(Destroy, &object, &__dso_handle);
}
