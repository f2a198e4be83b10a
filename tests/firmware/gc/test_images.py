"""What linking the heap puts in an image, and that the image shuts down in any link order."""

import itertools
import re
from pathlib import Path

import pytest

from firmware import ROOT, Toolchain, run, symbols
from images import flash_and_ram

PROGRAMS = Path(__file__).parent / "programs"
TOOLCHAIN = Toolchain()
GC_SOURCES = [*ROOT.glob("src/gc/*/*.cpp"), *ROOT.glob("src/fault/*.cpp"),
              *ROOT.glob("src/port/cortex_m/*.cpp")]

# The radio and the sensor form a cycle, so only the first to be destroyed sees the other.
SHUTDOWNS = [["display", "radio(linked)", "sensor"], ["display", "radio", "sensor(linked)"]]


def compiled(source: Path, directory: Path, *flags: str) -> Path:
    return TOOLCHAIN.compile(source, directory / f"{source.parent.name}_{source.stem}.o", flags)


def sources_linked(image: Path) -> set[str]:
    """The collector's sources that give the image a C++ symbol, such as `trace/weak`. The lines of
    discarded functions start at address zero, so `nm` can put the startup code's in them."""
    listing = run("arm-none-eabi-nm", "--defined-only", "--line-numbers", image)
    return set(re.findall(r" _Z.*src/gc/(\w+/\w+)\.cpp:", listing))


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
        assert sorted(destroyed) in SHUTDOWNS


@pytest.fixture(scope="module")
def bare(tmp_path_factory: pytest.TempPathFactory) -> list[Path]:
    """The collector's objects at -O2, as a Makefile would list them. The library is at -Os."""
    directory = tmp_path_factory.mktemp("bare")
    return [compiled(source, directory, "-O2", "-g0") for source in GC_SOURCES]


def test_optimisation_levels_can_be_mixed(libraries: Path, bare: list[Path],
                                          tmp_path: Path) -> None:
    for levels in [("-O2", "-Os", "-O0"), ("-Os", "-O0", "-O2"), ("-O0", "-O2", "-Os")]:
        objects = [compiled(source, tmp_path, level) for source, level
                   in zip(sorted(PROGRAMS.glob("shutdown_*.cpp")), levels, strict=True)]
        for collector in (bare, ["-ltenure_gc"]):
            image = TOOLCHAIN.link(tmp_path / "image.elf", [*objects, "-L", libraries, *collector,
                                                            "-ltenure_atexit", "-ltenure_guards"])
            assert sorted(TOOLCHAIN.boot(image).split()[1:]) in SHUTDOWNS


def test_no_shared_code_asks_for_the_optimisation_level() -> None:
    """An inline function would then differ between the objects of such a program."""
    sources = [*ROOT.glob("include/**/*.hpp"), *ROOT.glob("src/**/*.[ch]pp")]
    asking = [source.name for source in sources if "__OPTIMIZE" in source.read_text()]
    assert asking == ["inlining.hpp"], "only the collector's own attributes may depend on it"


def test_an_unused_heap_adds_no_byte(libraries: Path, bare: list[Path], tmp_path: Path) -> None:
    program = compiled(PROGRAMS / "no_use.cpp", tmp_path)
    assert bare
    alone, *others = (flash_and_ram(TOOLCHAIN.link(tmp_path / "image.elf", [program, *inputs]))
                      for inputs in ([], ["-L", libraries, "-ltenure_gc"], bare))
    assert others == [alone, alone]


def folder(name: str) -> set[str]:
    return {f"{name}/{source.stem}" for source in ROOT.glob(f"src/gc/{name}/*.cpp")}


# What every heap links. Any other source, a new one too, must be brought by a feature.
CORE = {
    "api/allocator", "api/control", "api/heap",
    "memory/arena", "memory/bitmap", "memory/object", "memory/space",
    "roots/anchors", "roots/barrier", "roots/new_handler", "roots/quick_paths", "roots/ram",
    "roots/root_supply", "roots/roots", "roots/stacks", "roots/uses", "roots/window",
    "trace/copier", "trace/marker", "trace/pointer_search", "trace/sweeper", "trace/worklist",
}

# What each feature of features.cpp adds to that.
FEATURES = {
    "NONE": set(),
    "VERIFY": {"inspect/verify"},
    "STRESS": {"inspect/stress", "roots/ram_ranges"},
    "WEAK": {"trace/weak"},
    "STATS": {"inspect/stats"},
    "ALIGNED": {"api/arrays"},
    "TASKS": {"tasks/tasks", "tasks/preempt"},
    "TOKEN": {"tasks/token"},
    "ABANDON": {"tasks/abandon", "tasks/forget_stack", "tasks/tasks"},
    "DESTRUCTOR": folder("destructors"),
    "RAM_RANGE": {"roots/ram_ranges"},
    "ALLOCATOR": folder("blocks") | {"trace/weak"},
    "VECTOR": {"api/arrays", "api/raw_pointers", "containers/admit", "containers/buffer",
               "containers/bytes", "roots/relocate"},
    "REAL_TIME": folder("real_time"),
}


def linked_with(libraries: Path, directory: Path, *features: str) -> Path:
    program = compiled(PROGRAMS / "features.cpp", directory, *(f"-D{name}" for name in features))
    image = TOOLCHAIN.link(directory / "image.elf", [program, "-L", libraries, "-ltenure_gc"])
    TOOLCHAIN.boot(image, status=3)
    assert not {"malloc", "_malloc_r", "__cxa_begin_catch"} & symbols(image)
    return image


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_is_linked_only_if_used(libraries: Path, tmp_path: Path, feature: str) -> None:
    default = folder("default") if feature != "REAL_TIME" else set()
    linked = sources_linked(linked_with(libraries, tmp_path, feature))
    assert linked == CORE | default | FEATURES[feature]


def test_each_kind_of_heap_links_none_of_the_other(libraries: Path, tmp_path: Path) -> None:
    default = linked_with(libraries, tmp_path, *FEATURES.keys() - {"REAL_TIME"})
    assert not sources_linked(default) & folder("real_time")
    names = run("arm-none-eabi-nm", "--demangle", default)
    # The ordering of destructors has one version for both kinds, and that calls `FindLoud`.
    assert not re.findall(r".*(?:Marker|Sweeper)(?!::FindLoud).*::Budget.*", names)
    # `GC::Verify` links its check of the generations on either kind.
    real_time = linked_with(libraries, tmp_path, *FEATURES.keys() - {"VERIFY"})
    assert not sources_linked(real_time) & folder("default")
    assert not sources_linked(real_time) & {"default_heap", "evacuator", "generations"}


def names_linked(objects: list[Path], directory: Path, *features: str) -> str:
    program = compiled(PROGRAMS / "features.cpp", directory, *(f"-D{name}" for name in features))
    image = TOOLCHAIN.link(directory / "image.elf", [program, *objects])
    TOOLCHAIN.boot(image, status=3)
    return run("arm-none-eabi-nm", "--demangle", "--defined-only", image)


def test_the_real_time_checks_need_both_that_heap_and_a_checker(bare: list[Path],
                                                                tmp_path: Path) -> None:
    """Every object is in the link, so a weak reference would keep all that it leads to."""
    checks = re.compile(r"kRealTimeChecks|BeginRehearsal|Holes::IsSound")
    default = names_linked(bare, tmp_path, "STRESS", "VERIFY")
    assert not checks.findall(default)
    assert not re.findall(r".*(?:Cycle::|StepMarker|Holes::|Pacer::).*", default)
    assert not checks.findall(names_linked(bare, tmp_path, "REAL_TIME"))
    both = names_linked(bare, tmp_path, "REAL_TIME", "STRESS", "VERIFY")
    assert len(set(checks.findall(both))) == 3
