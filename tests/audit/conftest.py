import zlib
from pathlib import Path

import pytest

from auditing import Builder
from firmware import Toolchain, install


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--seeds", nargs=2, type=int, metavar=("FIRST", "END"),
                     help="the generated programs to test (default: seven for each toolchain)")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "seed" in metafunc.fixturenames:
        toolchain = Toolchain()
        first = zlib.crc32(f"{toolchain.cpu} {toolchain.clang}".encode()) % 1000
        seeds = metafunc.config.getoption("seeds") or (first, first + 7)
        metafunc.parametrize("seed", range(*seeds))


@pytest.fixture(scope="session")
def libraries(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return install(tmp_path_factory.mktemp("prefix"))


@pytest.fixture
def builder(tmp_path: Path, libraries: Path) -> Builder:
    return Builder(tmp_path, libraries)
