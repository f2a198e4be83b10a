// Allocates only through code that is compiled into libstdc++.

#include <string>

const char* volatile text = "too long for a string's own small buffer";

int main() { return std::string().append(text).front(); }
