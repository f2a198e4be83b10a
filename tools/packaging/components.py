"""The components in src, and their sources for a Cortex-M.

Every build that is not CMake's takes its sources from here. As a command, this prints those of one
component, relative to the project's root.
"""

import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
SRC = ROOT / "src"

SUPPORT = "support"  # What every component needs.
DEFAULTS = ("atexit", "guards", "gc")

# A component that is left out where another is chosen. no_heap includes its share of no_unwind.
GIVES_WAY_TO = {"atexit": "atexit_discard", "no_unwind": "no_heap"}

_PATTERNS = {SUPPORT: ["fault/*.cpp", "port/cortex_m/*.cpp"],
             "atexit": ["atexit/*.cpp"], "atexit_discard": ["atexit/discard/*.cpp"],
             "guards": ["guards/*.cpp"], "gc": ["gc/*/*.cpp"],
             "no_unwind": ["no_unwind/*.cpp"], "no_heap": ["no_heap/*.cpp"]}


class Component(NamedTuple):
    name: str
    sources: list[Path]

    @property
    def macro(self) -> str:
        return macro_of(self.name)


def macro_of(name: str) -> str:
    return f"TENURE_WITH_{name.upper()}"


def components() -> list[Component]:
    """Any other folder is a kernel's adapter. Those come first, ahead of what they override."""
    taken = {pattern.partition("/")[0] for patterns in _PATTERNS.values() for pattern in patterns}
    adapters = {source.parent.name: [f"{source.parent.name}/*.cpp"]
                for source in sorted(SRC.glob("*/*.cpp")) if source.parent.name not in taken}
    return [Component(name, [path for pattern in patterns for path in sorted(SRC.glob(pattern))])
            for name, patterns in (adapters | _PATTERNS).items()]


def chosen(macros: dict[str, str]) -> list[Component]:
    """The components that a build with these macros has."""
    def is_wanted(name: str) -> bool:
        return macros.get(macro_of(name), "1" if name in DEFAULTS else "0") != "0"

    def gives_way(name: str) -> bool:
        return name in GIVES_WAY_TO and is_wanted(GIVES_WAY_TO[name])

    return [component for component in components()
            if component.name == SUPPORT or is_wanted(component.name)
            and not gives_way(component.name)]


def main(arguments: list[str]) -> None:
    by_name = {component.name: component for component in components()}
    if len(arguments) != 1 or arguments[0] not in by_name:
        sys.exit(f"components.py: name one of {', '.join(by_name)}")
    for source in by_name[arguments[0]].sources:
        print(source.relative_to(ROOT).as_posix())


if __name__ == "__main__":
    main(sys.argv[1:])
