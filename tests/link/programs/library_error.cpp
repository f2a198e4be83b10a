// Indexes beyond an array, and prints the fault's text.

#include <array>

#include "board.hpp"
#include "tenure/fault.hpp"

volatile unsigned two = 2;

void tenure::OnFault(Fault fault, const void* address) {
  board::Print(static_cast<const char*>(address));
  board::Exit(fault == Fault::kLibraryError ? 0 : 1);
}

int main() { return std::array<int, 2>{1, 1}.at(two); }
