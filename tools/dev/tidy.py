"""Runs clang-tidy once on every C++ source, with the flags of a build that compiles it."""

import json
import os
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


def main() -> int:
    listed = output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.cpp")
    sources = [ROOT / name for name in listed.split("\0") if name]
    commands = compile_commands()
    unbuilt = [source for source in sources if source not in commands]
    for source in unbuilt:
        print(f"{source}: no target compiles this; name it in tenure_lint_only()")

    database = ROOT / "build" / "tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(list(commands.values())))

    def check(source: Path) -> bool:
        result = subprocess.run(["clang-tidy-19", "--quiet", "-p", database, source],
                                capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout + result.stderr, flush=True)
        return result.returncode == 0

    chosen = [Path(name).resolve() for name in sys.argv[1:]] or sorted(set(sources) - set(unbuilt))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(check, chosen))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean")
    return 0 if all(clean) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
