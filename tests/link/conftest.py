"""Links the sources in programs/ by hand, against an installation of the build under test."""

import pytest

from firmware import install
from workbench import Workbench


@pytest.fixture(scope="session")
def bench(tmp_path_factory: pytest.TempPathFactory) -> Workbench:
    directory = tmp_path_factory.mktemp("bench")
    return Workbench(directory, install(directory / "prefix"))
