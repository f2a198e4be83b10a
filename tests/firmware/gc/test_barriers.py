"""GC::SetStress exposes a missing barrier. Each is taken out of a copy of its source in turn."""

import re
from pathlib import Path

import pytest

from firmware import ROOT, Toolchain

TOOLCHAIN = Toolchain()

# A barrier is a line of the collector that ends in a comment such as "// Barrier: its duty."
SITE = re.compile(r"^.*// Barrier: (.*)\.\n", re.M)
BARRIERS = {site[1]: (source, site[0]) for source in sorted(ROOT.glob("src/gc/*/*.cpp"))
            for site in SITE.finditer(source.read_text())}


@pytest.fixture(scope="module")
def program(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return TOOLCHAIN.compile(Path(__file__).parent / "programs/stores.cpp",
                             tmp_path_factory.mktemp("stores") / "stores.o")


def verdict(directory: Path, libraries: Path, *objects: Path) -> str:
    """An object takes the place of the library's member that has its symbols."""
    inputs = [*objects, "-L", str(libraries), "-ltenure_gc"]
    return TOOLCHAIN.boot(TOOLCHAIN.link(directory / "image.elf", inputs)).splitlines()[-1]


def test_the_whole_collector_is_sound(program: Path, libraries: Path, tmp_path: Path) -> None:
    assert verdict(tmp_path, libraries, program) == "sound"


def test_the_barriers_are_found() -> None:
    assert len(BARRIERS) >= 10


@pytest.mark.parametrize("duty", BARRIERS)
def test_stress_exposes_its_absence(duty: str, program: Path, libraries: Path,
                                    tmp_path: Path) -> None:
    original, line = BARRIERS[duty]
    source = tmp_path / "broken.cpp"
    source.write_text(original.read_text().replace(line, ""))
    broken = TOOLCHAIN.compile(source, tmp_path / "broken.o", ["-w", "-iquote", original.parent])
    assert verdict(tmp_path, libraries, program, broken) == "exposed"
