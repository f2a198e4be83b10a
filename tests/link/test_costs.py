"""Bytes and instructions beside newlib-nano's, on Cortex-M3 at -Os. `ctest -V` shows them."""

from pathlib import Path

import pytest

from images import flash_and_ram
from workbench import Workbench


@pytest.fixture(autouse=True)
def counting_clock(monkeypatch: pytest.MonkeyPatch) -> None:
    """The speed that instructions.hpp assumes."""
    monkeypatch.setenv("TENURE_QEMU_SHIFT", "8")


def counts(bench: Workbench, program: str, *inputs: str | Path) -> list[int]:
    return [int(line) for line in bench.run(bench.object(program), *inputs).split()]


@pytest.mark.parametrize("keep_every_fini_array", [False, True])
def test_no_larger_than_stock(bench: Workbench, keep_every_fini_array: bool) -> None:
    script = bench.script_keeping_every_fini_array() if keep_every_fini_array else None
    stock = flash_and_ram(bench.link(*bench.statics(), script=script))
    ours = flash_and_ram(bench.link(*bench.statics(), bench.pool(32), "-ltenure_atexit",
                                    script=script))
    print(f"flash and RAM: stock {stock}, Tenure {ours}")
    assert ours[0] <= stock[0] and ours[1] <= stock[1]


def test_registration_is_within_half_again_of_stock(bench: Workbench) -> None:
    no_ops, *stock = counts(bench, "registration_cost.cpp")
    _, *ours = counts(bench, "registration_cost.cpp", "-ltenure_atexit")
    print(f"instructions per registration: stock {min(stock)}, Tenure {max(ours)}")
    assert no_ops == 100
    assert max(ours) <= 1.5 * min(stock)


def test_finalizing_is_linear(bench: Workbench) -> None:
    ten, hundred, thousand = counts(bench, "finalizing_cost.cpp", bench.pool(1000),
                                    "-ltenure_atexit")
    print(f"instructions to finalize 10, 100 and 1,000 entries: {ten}, {hundred}, {thousand}")
    assert thousand - hundred == 10 * (hundred - ten) > 0


def test_masked_time_is_constant(bench: Workbench) -> None:
    ten, hundred, thousand = counts(bench, "masked_time.cpp", bench.pool(1000), "-ltenure_atexit")
    print(f"longest critical section: {thousand} instructions")
    assert 0 < ten == hundred == thousand <= 40
