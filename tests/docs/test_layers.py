"""The lint of the collector's layers refuses what docs/architecture.md forbids."""

import subprocess
import sys
from pathlib import Path

import pytest

LINT = Path(__file__).resolve().parents[2] / "tools/dev/layers.py"


@pytest.mark.parametrize("source, header, is_allowed", [
    ("trace/a.cpp", "../memory/b.hpp", True),
    ("trace/a.cpp", "b.hpp", True),
    ("trace/a.cpp", "tenure/gc.hpp", True),
    ("trace/a.cpp", "../api/b.hpp", False),
    ("default/a.hpp", "../real_time/b.hpp", False),
    ("a.cpp", "memory/b.hpp", False),
])
def test_an_include_must_lead_down(tmp_path: Path, source: str, header: str,
                                   is_allowed: bool) -> None:
    for folder in ("memory", "trace", "api", "default", "real_time"):
        (tmp_path / folder).mkdir()
    (tmp_path / source).write_text(f'#include "{header}"\n')
    result = subprocess.run([sys.executable, LINT, tmp_path], capture_output=True, text=True,
                            check=False)
    assert (result.returncode == 0) == is_allowed
    assert (source in result.stdout) != is_allowed
