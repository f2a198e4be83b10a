"""Builds the benchmark images, and runs or sizes them."""

import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
RAM_START = 0x20000000

# In the order of `kWorkloads` in workloads.hpp.
WORKLOADS = ["churn", "trees", "messages", "cycles", "events", "table", "crowded", "turnover",
             "fragmentation", "dense"]

TIME_PAUSES, PAINT_STACK = 1, 2  # `Probe` in harness.hpp.


class Request(NamedTuple):
    """The fields of `Request` in harness.hpp, after the workload."""

    ram_bytes: int = 65536
    ballast: int = 0
    nursery_bytes: int = 0
    probe: int = 0
    full_every: int = 0


class BenchmarkError(Exception):
    """The figures could not be measured, or cannot be trusted."""


def output(*command: str | Path) -> str:
    result = subprocess.run(command, cwd=ROOT, text=True, check=False, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT)
    if result.returncode != 0:
        raise BenchmarkError(f"{' '.join(map(str, command))}\n{result.stdout}")
    return result.stdout


def build(cpu: str, libc: str, optimisation: str, *targets: str) -> Path:
    """Gives the directory that holds the images."""
    directory = ROOT / "build/bench" / f"{cpu}-{libc}{optimisation}"
    output("cmake", "-S", ROOT, "-B", directory, "-G", "Ninja", "--no-warn-unused-cli",
           "--toolchain", ROOT / "toolchains/arm-gcc.cmake", "-DCMAKE_BUILD_TYPE=Release",
           "-DTENURE_WERROR=ON", "-DTENURE_BUILD_EXAMPLES=OFF", f"-DTENURE_CPU={cpu}",
           f"-DTENURE_LIBC={libc}", f"-DCMAKE_CXX_FLAGS_RELEASE={optimisation} -DNDEBUG -g")
    output("cmake", "--build", directory, "--target", *targets)
    return directory / "bench"


def run(image: Path, workload: str, request: Request = Request()) -> dict[str, int]:
    """Gives what the image reported, by name."""
    options = []
    for index, value in enumerate([WORKLOADS.index(workload), *request]):
        options += ["-device", f"loader,addr={RAM_START + 4 * index},data={value},data-len=4"]
    lines = output(ROOT / "tests/boards/qemu", "cortex-m3", image, *options).splitlines()
    return {name: int(value) for name, value in map(str.split, lines)}


def flash_and_ram(image: Path) -> tuple[int, int]:
    """RAM goes by address: `size` counts .init_array as data although it stays in flash."""
    text, data = map(int, output("arm-none-eabi-size", image).splitlines()[1].split()[:2])
    rows = map(str.split, output("arm-none-eabi-size", "-A", image).splitlines()[2:])
    return text + data, sum(int(row[1]) for row in rows if row[2:] and int(row[2]) >= RAM_START)
