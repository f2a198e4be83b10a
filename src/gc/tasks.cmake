list(APPEND gc_sources tasks.cpp tasks_old_collector.cpp token.cpp)
