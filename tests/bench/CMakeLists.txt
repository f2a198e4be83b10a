tenure_add_pytest(bench_tools test_bench.py)
