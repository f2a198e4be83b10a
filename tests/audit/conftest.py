import zlib
from pathlib import Path

import pytest

from auditing import Builder
from firmware import Toolchain, install

# In this program, clang puts an initialiser after a call that never returns and a `nop`.
PADDED_AFTER_NORETURN = 32
# In this one, clang picks one of two guards in an IT block.
GUARD_CHOSEN_BY_CONDITION = 111


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--seeds", nargs=2, type=int, metavar=("FIRST", "END"),
                     help="the generated programs to test (default: seven for each toolchain)")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "seed" in metafunc.fixturenames:
        toolchain = Toolchain()
        first = zlib.crc32(f"{toolchain.cpu} {toolchain.clang}".encode()) % 1000
        chosen = metafunc.config.getoption("seeds")
        usual = [*range(first, first + 7), *([PADDED_AFTER_NORETURN] if toolchain.clang else [])]
        if toolchain.clang and toolchain.cpu == "cortex-m3":
            usual.append(GUARD_CHOSEN_BY_CONDITION)
        if metafunc.function.__name__.endswith("_route"):
            usual = usual[:1]
        metafunc.parametrize("seed", range(*chosen) if chosen else usual)


@pytest.fixture(scope="session")
def libraries(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return install(tmp_path_factory.mktemp("prefix"))


@pytest.fixture
def builder(tmp_path: Path, libraries: Path) -> Builder:
    return Builder(tmp_path, libraries)
