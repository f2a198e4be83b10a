// Registers nothing itself: only an object inside libstdc++ does.

#include <cstdlib>
#include <system_error>

int main() { std::exit(std::generic_category() == std::system_category() ? 1 : 0); }
