"""Teaches GDB about Tenure: `source` this file, and see `help tenure`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent))

from tenure_gdb import commands, containers, operators, printer  # noqa: E402

commands.register()
containers.register()
operators.register()
printer.register()
