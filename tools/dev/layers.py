"""Checks that each folder of src/gc includes only its own headers and those of lower layers."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the lowest up. The folders of one layer never include each other.
LAYERS = [["memory"], ["roots"], ["trace"], ["api"],
          ["default", "real_time", "tasks", "containers", "destructors", "blocks"], ["inspect"]]
LAYER_OF = {folder: level for level, folders in enumerate(LAYERS) for folder in folders}


def violations(collector: Path) -> Iterator[str]:
    for source in sorted(collector.rglob("*.[ch]pp")):
        name = source.relative_to(collector)
        if (own := str(name.parent)) not in LAYER_OF:
            yield f"{name}: is in none of the layers' folders"
            continue
        for header in re.findall(r'^#\s*include "(.*)"', source.read_text(), re.M):
            folder = (source.parent / header).resolve().parent
            if folder.parent != collector or folder.name == own or not folder.is_dir():
                continue
            if LAYER_OF.get(folder.name, len(LAYERS)) >= LAYER_OF[own]:
                yield f"{name}: may not include {header}, which is not in a lower layer"


def main() -> int:
    found = list(violations(Path(sys.argv[1]).resolve()))
    for line in found:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
