// Evaluates ALLOCATION, which gives a pointer. The exit status is zero if that is `storage`.

#include <new>

struct alignas(32) Aligned {
  int value;
};

alignas(Aligned) unsigned char storage[sizeof(Aligned)];
void* volatile result;

int main() {
  result = ALLOCATION;
  return result == storage ? 0 : 1;
}
