// As startup code defines it when it links without start files.

[[gnu::used]] void* __dso_handle = nullptr;
