"""A checkout, an installation and the consumers' projects, all outside the source tree and under
a path with a space."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from firmware import BUILD_DIR, ROOT, run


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
