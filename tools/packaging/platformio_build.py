"""PlatformIO runs this for library.json. It chooses the sources, and mends the project's flags."""

import re
import sys
from pathlib import Path
from typing import Any

from SCons.Script import DefaultEnvironment, Import

Import("env", "projenv")  # The library's environment, and that of the project's sources.
library, project = globals()["env"], globals()["projenv"]

sys.path.insert(0, str(Path(library.Dir(".").srcnode().abspath)))
from components import SRC, chosen  # noqa: E402

# The first takes destructors past the pool, and the second leaves local statics unguarded.
HARMFUL = {"atexit": "-fno-use-cxa-atexit", "guards": "-fno-threadsafe-statics"}
BEFORE_17 = re.compile(r"-std=(c|gnu)\+\+(98|03|0x|11|1y|14)")


def macros_of(environment: Any) -> dict[str, str]:
    pairs = (define if isinstance(define, (tuple, list)) else (define,)
             for define in environment.get("CPPDEFINES", []))
    return {pair[0]: str(pair[1]) if len(pair) > 1 and pair[1] is not None else "1"
            for pair in pairs}


def mend(environment: Any, names: set[str]) -> None:
    harmful = [flag for name, flag in HARMFUL.items() if name in names]
    for variable in ("CCFLAGS", "CXXFLAGS"):
        environment[variable] = [BEFORE_17.sub(r"-std=\1++17", flag) if isinstance(flag, str)
                                 else flag
                                 for flag in environment.get(variable, []) if flag not in harmful]
    if "gc" in names:
        environment.AppendUnique(CCFLAGS=["-fno-ivopts"])


components = chosen(macros_of(library))
library.Replace(SRC_FILTER=["-<*>", *(f"+<{source.relative_to(SRC).as_posix()}>"
                                      for component in components for source in component.sources)])
others = [builder.env for builder in library.GetLibBuilders()]
for each in (DefaultEnvironment(), project, library, *others):
    mend(each, {component.name for component in components})
library.Append(CXXFLAGS=["-fno-exceptions", "-fno-rtti", "-fno-lto"])
