from pathlib import Path

import pytest

from auditing import Builder
from firmware import install


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--seeds", nargs=2, type=int, default=[0, 6], metavar=("FIRST", "END"),
                     help="the generated programs to test")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(*metafunc.config.getoption("seeds")))


@pytest.fixture(scope="session")
def libraries(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return install(tmp_path_factory.mktemp("prefix"))


@pytest.fixture
def builder(tmp_path: Path, libraries: Path) -> Builder:
    return Builder(tmp_path, libraries)
