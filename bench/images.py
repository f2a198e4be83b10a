"""Builds the benchmark images, and runs or sizes them."""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
RAM_START = 0x20000000
KIB = 1024
PADDING = 4  # Fewer bytes than this lie between neighbouring sections.
WINDOW = 64_000  # Instructions: about a millisecond at 64 MHz.

# Each set's workloads, in the order of its `kWorkloads`.
SETS = {
    "first": ["churn", "trees", "messages", "cycles", "events", "table", "crowded", "turnover",
              "fragmentation", "dense"],
    "lisp": ["lisp"],
    "containers": ["text", "names", "numbers", "dispatch"],
    "second": ["documents", "packets", "timers", "screens"],
    "relinking": ["avl", "lru", "merge_sort", "graph", "vector_sort"],
    "destructors": ["singles", "singles_written", "owners", "owners_written"],
    "blocks": ["same_size", "mixed_sizes", "batches", "large_blocks", "only_block"],
    "extremes": ["young", "young_weak", "young_dead", "copy", "nested", "stack", "calibration"],
    "hard": ["pins", "roots", "dead_array", "stream", "idle", "idle_linked", "mix", "paced"],
}
SET_OF = {workload: name for name, workloads in SETS.items() for workload in workloads}
SIX = SETS["first"][:6]
MOST_RAM = 8 * KIB * KIB  # For the heap, and as much again for the other RAM.


class BenchmarkError(Exception):
    """The figures could not be measured, or cannot be trusted."""


class Request(NamedTuple):
    """The fields of `Request` in harness.hpp, but for its first and last."""

    ram_bytes: int = 64 * KIB
    ballast: int = 0
    rounds: int = 1
    nursery_bytes: int = 0
    pause: int = 0
    filler_bytes: int = 0
    census_every: int = 0
    roots: int = 0
    pins: int = 0
    dirty_blocks: int = 0
    stack_words: int = 0
    largest_bytes: int = 0
    other_ram_bytes: int = 0


@dataclass
class Result:
    """What the image and the meter reported."""

    values: dict[str, int] = field(default_factory=dict)
    pauses: Counter[int] = field(default_factory=Counter)  # How many there were of each length.
    profile: Counter[int] = field(default_factory=Counter)  # How often each address ran.

    def __getitem__(self, name: str) -> int:
        return self.values[name]

    @property
    def completed(self) -> bool:
        return "steps" in self.values

    @property
    def cost(self) -> float | None:
        """Instructions per step, or None if it ran out of memory."""
        return round(self["instructions"] / self["steps"], 1) if self.completed else None

    @property
    def longest_pause(self) -> int | None:
        return max(self.pauses, default=0) if self.completed else None


def output(*command: str | Path) -> str:
    result = subprocess.run(command, cwd=ROOT, text=True, check=False, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT)
    if result.returncode != 0:
        raise BenchmarkError(f"{' '.join(map(str, command))}\n{result.stdout}")
    return result.stdout


class Symbol(NamedTuple):
    address: int
    size: int
    name: str


def symbols(image: Path) -> list[Symbol]:
    found = re.findall(r"^(\w+) (\w+) \w (.*)$", output("arm-none-eabi-nm", "-S", image), re.M)
    return [Symbol(int(address, 16), int(size, 16), name) for address, size, name in found]


class Build(NamedTuple):
    level: str
    cpu: str = "cortex-m3"
    libc: str = "newlib-nano"

    def make(self, *targets: str) -> Path:
        """Gives the directory that holds the images."""
        directory = _configure(self)
        output("ninja", "-C", directory, *targets)
        return directory / "bench"


@cache
def _configure(build: Build) -> Path:
    name = f"{build.cpu}-{build.libc}{build.level.replace(' ', '')}"
    directory = ROOT / "build/bench" / name
    output("cmake", "-S", ROOT, "-B", directory, "-G", "Ninja", "--no-warn-unused-cli",
           "--toolchain", ROOT / "toolchains/arm-gcc.cmake", "-DCMAKE_BUILD_TYPE=Release",
           "-DTENURE_WERROR=ON", "-DTENURE_BUILD_EXAMPLES=ON", f"-DTENURE_CPU={build.cpu}",
           f"-DTENURE_LIBC={build.libc}", f"-DCMAKE_CXX_FLAGS_RELEASE={build.level} -DNDEBUG -g1")
    return directory


@cache
def _meter() -> Path:
    plugin = ROOT / "build/bench/meter.so"
    sources = ROOT / "bench/meter"
    if not plugin.exists() or any(source.stat().st_mtime > plugin.stat().st_mtime
                                  for source in sources.iterdir()):
        output("g++", "-std=c++17", "-O2", "-shared", "-fPIC", sources / "plugin.cpp", "-o", plugin)
    return plugin


def heap_sections(link_map: str) -> list[range]:
    """The addresses of all that an image took from the collector. The containers' code is in the
    same library, but it works for the program. Neighbouring sections are joined."""
    placed = link_map.partition("Linker script and memory map")[2]
    containers = {source.name for source in ROOT.glob("src/gc/containers/*.cpp")}
    found = [(at, size) for at, size, source in re.findall(
        r"^ \.(?:text|data|bss)\S*\s+(0x\w+) +(0x\w+) \S*libtenure_gc\w*\.a\((\w+\.cpp)", placed,
        re.M) if source not in containers]
    sections: list[range] = []
    for at, size in sorted((int(at, 16), int(size, 16)) for at, size in found):
        is_next = bool(sections) and at - sections[-1].stop < PADDING
        sections.append(range(sections.pop().start if is_next else at, at + size))
    return sections


class Image:
    """One set of workloads on one allocator. Making this builds it."""

    def __init__(self, build: Build, workloads: str, allocator: str) -> None:
        name = f"bench_{workloads}_{allocator}"
        self.path = build.make(name) / f"{name}.elf"
        self._cpu = build.cpu
        self._workloads = SETS[workloads]
        sections = heap_sections(self.path.with_suffix(".map").read_text())
        code = [section for section in sections if section.start < RAM_START]
        self._static_bytes = sum(len(section) for section in sections if section.start >= RAM_START)
        marks = re.findall(r"^(\w+) T bench_(start|stop)$", output("arm-none-eabi-nm", self.path),
                           re.M)
        self._meter = ",".join([
            str(_meter()), *(f"{mark}={int(address, 16)}" for address, mark in marks),
            *(f"library={edge}" for section in code for edge in (section.start, section.stop)),
            f"window={WINDOW}"])

    def run(self, workload: str, request: Request = Request(), profile: range = range(0)) -> Result:
        """`profile` says which of the run's instructions to count by address."""
        if not all(0 <= size <= MOST_RAM for size in (request.ram_bytes, request.other_ram_bytes)):
            raise BenchmarkError(f"the heap and the other RAM may each have 0 to {MOST_RAM} bytes")
        options = ["-plugin",
                   f"{self._meter},profile_from={profile.start},profile_to={profile.stop}"]
        if self._cpu == "cortex-m0":  # Its RAM must reach as far as the other board's.
            options += ["-global", "nrf51-soc.sram-size=0x2000000"]
        words = [self._workloads.index(workload), *request, self._static_bytes]
        for index, value in enumerate(words):
            options += ["-device", f"loader,addr={RAM_START + 4 * index},data={value},data-len=4"]
        result = Result()
        for line in output(ROOT / "tests/boards/qemu", self._cpu, self.path, *options).splitlines():
            match line.split():
                case ["pauses", length, count]:
                    result.pauses[int(length)] += int(count)
                case ["profile", address, count]:
                    result.profile[int(address)] += int(count)
                case [name, figure]:
                    result.values[name] = int(figure)
        return result


def flash_and_ram(image: Path) -> tuple[int, int]:
    """RAM goes by address: `size` counts .init_array as data although it stays in flash."""
    text, data = map(int, output("arm-none-eabi-size", image).splitlines()[1].split()[:2])
    rows = map(str.split, output("arm-none-eabi-size", "-A", image).splitlines()[2:])
    return text + data, sum(int(row[1]) for row in rows if row[2:] and int(row[2]) >= RAM_START)


@cache
def _size(build: Build, program: str) -> tuple[int, int]:
    return flash_and_ram(build.make(f"size_{program}") / f"size_{program}.elf")


def added_flash_and_ram(build: Build, program: str) -> tuple[int, int]:
    """What a program of sizes/ takes beyond the empty one."""
    size, empty = _size(build, program), _size(build, "empty")
    return size[0] - empty[0], size[1] - empty[1]
