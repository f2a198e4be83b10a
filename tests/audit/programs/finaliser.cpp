// Runs from .fini_array with either compiler.

volatile int power = 1;

[[gnu::destructor]] void PowerDown() { power = 0; }

int main() { return power - 1; }
