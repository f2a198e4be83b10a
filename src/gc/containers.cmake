# The containers' code that does not depend on an element's type.
list(APPEND gc_sources container_buffer.cpp container_bytes.cpp container_closure.cpp
     container_string.cpp container_table.cpp container_text_keys.cpp)
