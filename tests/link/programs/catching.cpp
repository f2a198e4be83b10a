// Catches whatever ATTEMPT throws.

void (*volatile may_throw)() = [] {};

int main() {
  try {
    ATTEMPT;
  } catch (...) {
    return 1;
  }
}
