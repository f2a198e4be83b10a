tenure_add_pytest(bench_tools test_bench.py)

tenure_add_test(bench_meter SOURCES meter_test.cpp)
target_include_directories(bench_meter PRIVATE "${PROJECT_SOURCE_DIR}/bench")
tenure_lint_only(bench_plugin "${PROJECT_SOURCE_DIR}/bench/meter/plugin.cpp")
