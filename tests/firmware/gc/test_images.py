"""What linking the heap puts in an image, and that the image shuts down in any link order."""

import itertools
import re
from pathlib import Path

import pytest

from firmware import ROOT, Toolchain, install, run, symbols
from images import flash_and_ram

PROGRAMS = Path(__file__).parent / "programs"
TOOLCHAIN = Toolchain()
GC_SOURCES = [*ROOT.glob("src/gc/*.cpp"), *ROOT.glob("src/fault/*.cpp"),
              *ROOT.glob("src/port/cortex_m/*.cpp")]


@pytest.fixture(scope="session")
def libraries(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return install(tmp_path_factory.mktemp("prefix"))


def compiled(source: Path, directory: Path, *flags: str) -> Path:
    return TOOLCHAIN.compile(source, directory / f"{source.stem}.o", flags)


def sources_linked(image: Path) -> set[str]:
    """The stems of the collector's source files that give the image a symbol."""
    listing = run("arm-none-eabi-nm", "--defined-only", "--line-numbers", image)
    return set(re.findall(r"src/gc/(\w+)\.cpp:", listing))


@pytest.mark.parametrize("startup, flags", [("crt0", ()), ("vendor", ("-DFINALIZE",))])
def test_both_halves_shut_down_in_any_link_order(libraries: Path, tmp_path: Path, startup: str,
                                                 flags: tuple[str, ...]) -> None:
    objects = [compiled(source, tmp_path, *flags) for source in PROGRAMS.glob("shutdown_*.cpp")]
    assert len(objects) == 3
    library_orders = itertools.cycle(itertools.permutations(["-ltenure_gc", "-ltenure_atexit"]))
    for order, names in zip(itertools.permutations(objects), library_orders):
        image = TOOLCHAIN.link(tmp_path / "image.elf",
                               [*order, "-L", libraries, *names, "-ltenure_guards"], startup)
        entries, *destroyed = TOOLCHAIN.boot(image).split()
        assert int(entries) >= 5, "the Heap and the four handles are in the pool"
        assert sorted(destroyed) == ["display", "radio", "sensor"]


@pytest.mark.parametrize("collector", ["-O2", "-Os"])
def test_optimisation_levels_can_be_mixed(libraries: Path, tmp_path: Path, collector: str) -> None:
    bare = [compiled(source, tmp_path, collector) for source in GC_SOURCES]
    for levels in [("-O2", "-Os", "-O0"), ("-Os", "-O0", "-O2"), ("-O0", "-O2", "-Os")]:
        objects = [compiled(source, tmp_path, level) for source, level
                   in zip(sorted(PROGRAMS.glob("shutdown_*.cpp")), levels, strict=True)]
        image = TOOLCHAIN.link(tmp_path / "image.elf", [*objects, *bare, "-L", libraries,
                                                        "-ltenure_atexit", "-ltenure_guards"])
        assert sorted(TOOLCHAIN.boot(image).split()[1:]) == ["display", "radio", "sensor"]


def test_an_unused_heap_adds_no_byte(libraries: Path, tmp_path: Path) -> None:
    program = compiled(PROGRAMS / "no_use.cpp", tmp_path)
    bare = [compiled(source, tmp_path) for source in GC_SOURCES]
    assert bare
    alone, *others = (flash_and_ram(TOOLCHAIN.link(tmp_path / "image.elf", [program, *inputs]))
                      for inputs in ([], ["-L", libraries, "-ltenure_gc"], bare))
    assert others == [alone, alone]


@pytest.mark.parametrize("feature", ["none", "verify", "stress", "weak"])
def test_a_feature_is_linked_only_if_used(libraries: Path, tmp_path: Path, feature: str) -> None:
    program = compiled(PROGRAMS / "features.cpp", tmp_path, f"-D{feature.upper()}")
    image = TOOLCHAIN.link(tmp_path / "image.elf", [program, "-L", libraries, "-ltenure_gc"])
    TOOLCHAIN.boot(image, status=3)
    assert sources_linked(image) & {"verify", "stress", "weak", "stats"} == {feature} - {"none"}
    assert not {"malloc", "_malloc_r", "__cxa_begin_catch"} & symbols(image)
