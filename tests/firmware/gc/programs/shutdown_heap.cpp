#include "shutdown.hpp"

tenure::Heap<4096> heap;
