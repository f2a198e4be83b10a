"""Runs clang-tidy once on every C++ source, with the flags of a build that compiles it."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The first build that compiles a file checks it. The target's headers parse fastest.
PRESETS = ["m3-clang", "fuzz"]


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, text=True)


def compile_commands() -> dict[Path, dict[str, str]]:
    commands: dict[Path, dict[str, str]] = {}
    for preset in PRESETS:
        output("cmake", "--preset", preset, "--no-warn-unused-cli")
        for entry in json.loads((ROOT / "build" / preset / "compile_commands.json").read_text()):
            commands.setdefault(Path(entry["file"]).resolve(), entry)
    return commands


def members(unit: Path) -> set[Path]:
    """The sources in a translation unit: itself, unless CMake has joined several."""
    if unit.parent.name != "Unity":
        return {unit}
    return {Path(name).resolve() for name in re.findall(r'#include "(.*)"', unit.read_text())}


def choose_units(units: list[Path], sources: set[Path]) -> list[Path]:
    """Covers the sources. Most of the time goes on headers, so joined units are preferred."""
    chosen, left = [], set(sources)
    for unit in sorted(units, key=lambda unit: (preset_of(unit), -len(members(unit)))):
        if 2 * len(members(unit) & left) > len(members(unit)):
            chosen.append(unit)
            left -= members(unit)
    return chosen


def preset_of(unit: Path) -> int:
    """A joined unit's place in PRESETS. Single sources come after them all."""
    if unit.parent.name != "Unity":
        return len(PRESETS)
    return PRESETS.index(unit.relative_to(ROOT / "build").parts[0])


def configuration(source: Path) -> Path:
    return next(path / ".clang-tidy" for path in source.parents if (path / ".clang-tidy").exists())


def main() -> int:
    listed = output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.cpp")
    named = {Path(name).resolve() for name in sys.argv[1:]}
    sources = named or {ROOT / name for name in listed.split("\0") if name}
    commands = compile_commands()
    units = choose_units(list(commands), sources)
    unbuilt = sources.difference(*map(members, units))
    for source in sorted(unbuilt):
        print(f"{source}: no target compiles this; name it in tenure_lint_only()")

    database = ROOT / "build" / "tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(list(commands.values())))

    def check(unit: Path) -> bool:
        # A joined unit lies in the build tree, away from its sources' settings.
        joined = [f"--config-file={configuration(min(members(unit)))}",
                  "--checks=-bugprone-suspicious-include"] if members(unit) != {unit} else []
        result = subprocess.run(["clang-tidy-19", "--quiet", "-p", database, *joined, unit],
                                capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout + result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(check, units))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} translation units are clean")
    return 0 if all(clean) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
