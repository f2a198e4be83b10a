tenure_add_pytest(bench_tools test_bench.py -o "pythonpath=${PROJECT_SOURCE_DIR}/bench")
