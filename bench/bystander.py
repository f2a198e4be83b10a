"""What the real-time heap costs a program that does not name it. That is the difference from a copy
of the library in which the default heap's code has lost the statements that serve steps."""

import re
import shutil

from images import ROOT, SIX, BenchmarkError, Build
from runner import TENURE, Row, Table, flash_and_ram, run
from speed import FLASH

COPY = ROOT / "build/bench/without_real_time"

# A file of src/gc, what to find in it, and what to put there.
EDITS = [
    ("allocator.cpp", r".*CountOverrun\(\);", ""),
    ("anchors.cpp", r".*observer\(\)->anchored.*", ""),
    ("anchors.cpp", r"if \(walk_ == .*", ""),
    ("barrier.cpp", r"if \(observer_ != nullptr\) observer_->stored.*", ""),
    ("barrier.cpp", r"observer_ = nullptr;|(file|remember|overwrite|forget)_ = \w+;", ""),
    ("barrier.cpp", r"barrier\.file_\(", "Barrier::FileAll("),
    ("barrier.cpp", r"barrier\.remember_\(", "Remember("),
    ("barrier.cpp", r"barrier\.overwrite_\(", "Overwrite("),
    ("barrier.cpp", r"barrier\.forget_\(", "Forget("),
    ("holder.cpp", r"cost_ \+= ([^;]*);", r"static_cast<void>(\1);"),
    ("roots.cpp", r"if \(walk_ == .*", ""),
]


def edited(name: str, text: str) -> str:
    for file, pattern, replacement in EDITS:
        if file == name:
            text, count = re.subn(pattern, replacement, text)
            if count == 0:
                raise BenchmarkError(f"src/gc/{name} has no {pattern}: update bench/bystander.py")
    return text


def cost() -> Table:
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(ROOT, COPY, ignore=shutil.ignore_patterns("build", ".*"))
    for name in {file for file, _, _ in EDITS}:
        path = COPY / "src/gc" / name
        path.write_text(edited(name, path.read_text()))

    whole, without = Build("-Os"), Build("-Os", source=COPY)
    row: Row = {}
    for workload in SIX:
        more, less = (run(build, TENURE, workload) for build in (whole, without))
        row[workload] = round((more["instructions"] - less["instructions"]) / more["steps"], 1)
    row[FLASH] = flash_and_ram(whole, "gc")[0] - flash_and_ram(without, "gc")[0]
    return {TENURE.name: row}
