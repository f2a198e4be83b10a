"""GC::SetStress exposes a missing barrier. Each is taken out of a copy of its source in turn."""

from pathlib import Path
from typing import NamedTuple

import pytest

from firmware import ROOT, Toolchain

TOOLCHAIN = Toolchain()
COLLECTOR = ROOT / "src/gc"


class Barrier(NamedTuple):
    duty: str
    file: str
    code: str
    instead: str = ""


BARRIERS = [
    Barrier("a field that is set dirties its block", "roots/barrier.cpp",
            "dirty_blocks.Add(BlockOf(word))"),
    Barrier("a field that is overwritten dirties its block", "roots/barrier.cpp",
            "dirty_blocks.Add(BlockOf(at))"),
    Barrier("a store is reported", "roots/barrier.cpp", "barrier.observer_->stored(address, value)"),
    Barrier("a recent slot is reported", "roots/barrier.cpp",
            "observer_->stored(address, *reinterpret_cast<const AnyWord*>(address))"),
    Barrier("a pin is reported", "roots/anchors.cpp", "barrier.observer()->anchored(pin)"),
    Barrier("marking shades what is stored", "real_time/cycle.cpp", "Shade(value)"),
    Barrier("marking shades what is pinned", "real_time/cycle.cpp", "Shade(anchor.target())"),
    Barrier("marking ends with the objects in use", "real_time/step_marker.cpp",
            "all_are_shaded && Shade(address, budget)", "true"),
]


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


@pytest.mark.parametrize("barrier", BARRIERS, ids=lambda barrier: barrier.duty)
def test_stress_exposes_its_absence(barrier: Barrier, program: Path, libraries: Path,
                                    tmp_path: Path) -> None:
    text = (COLLECTOR / barrier.file).read_text()
    assert text.count(barrier.code + ";") == 1, "BARRIERS is out of date"
    source = tmp_path / "broken.cpp"
    source.write_text(text.replace(barrier.code + ";", barrier.instead + ";"))
    broken = TOOLCHAIN.compile(source, tmp_path / "broken.o",
                               ["-iquote", (COLLECTOR / barrier.file).parent])
    assert verdict(tmp_path, libraries, program, broken) == "exposed"
