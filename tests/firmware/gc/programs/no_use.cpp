// Includes the heap's header, and uses nothing of it.

#include "tenure/gc.hpp"

int main() {}
