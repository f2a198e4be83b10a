"""A checkout, an installation and the consumers' projects, all outside the source tree and under
a path with a space."""

import itertools
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from firmware import BUILD_DIR, ROOT, run

# How a project with a fitted pool is built. Every two choices meet in one of the usual five.
CHOICES = {"generator": ["Ninja", "Unix Makefiles"], "linker": ["bfd", "lld"],
           "lto": ["-fno-lto", "-flto"], "source": ["FetchContent", "package"]}
USUAL = [(0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1), (1, 1, 1, 0), (0, 0, 0, 0)]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--every-build", action="store_true",
                     help="fit a pool with every generator, linker and so on, in all combinations")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "generator" in metafunc.fixturenames:
        every = itertools.product((0, 1), repeat=len(CHOICES))
        rows = every if metafunc.config.getoption("every_build") else USUAL
        metafunc.parametrize(list(CHOICES), [
            [pair[index] for pair, index in zip(CHOICES.values(), row)] for row in rows])


@pytest.fixture(scope="session")
def outside() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tenure consumers ") as directory:
        yield Path(directory)


@pytest.fixture(scope="session")
def projects(outside: Path) -> Path:
    return Path(shutil.copytree(Path(__file__).parent, outside / "projects"))


@pytest.fixture(scope="session")
def checkout(outside: Path) -> Path:
    """A new repository of the working tree, so that uncommitted changes are tested too."""
    copy = Path(shutil.copytree(ROOT, outside / "checkout",
                                ignore=shutil.ignore_patterns(".*", "build", BUILD_DIR.name)))
    run("git", "init", "--initial-branch=main", cwd=copy)
    run("git", "add", "--all", cwd=copy)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid",
        "-c", "commit.gpgsign=false", "commit", "--message=Snapshot", cwd=copy)
    return copy


@pytest.fixture(scope="session")
def prefix(outside: Path, checkout: Path, projects: Path) -> Path:
    """Installed from a copy. Then the prefix is moved, and the copy and its build are deleted."""
    source = Path(shutil.copytree(checkout, outside / "source"))
    run("sh", projects / "install.sh", projects / "firmware/toolchain.cmake", outside / "installed",
        cwd=source)
    shutil.rmtree(source)
    return (outside / "installed").rename(outside / "moved prefix")
