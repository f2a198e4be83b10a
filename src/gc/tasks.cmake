list(APPEND gc_sources tasks.cpp token.cpp)
