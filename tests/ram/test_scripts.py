"""Stand-ins for the vendors' linker scripts. QEMU shows what is held, and the audit must agree."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from firmware import ROOT, Arguments, Toolchain, attempt, run

TOOLCHAIN = Toolchain()

# The bits of probe.cpp's status: objects move, and they move despite a pointer in that place.
MOVES, DATA, BSS, MALLOC, NOINIT, BANK = 1, 2, 4, 8, 16, 32
NOTHING_MOVES = 0

# The startup code has names of its own, so that it says nothing to the search.
OWN_NAMES = [f"-D{name}=own{name}" for name in ("_sdata", "_edata", "_sbss", "_ebss")]
SCRIPT = """
MEMORY {{
  FLASH (rx) : ORIGIN = 0, LENGTH = 256K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 512K
  SECOND (rw) : ORIGIN = 0x21000000, LENGTH = 256K
  THIRD (rw) : ORIGIN = 0x20100000, LENGTH = 128K
}}
ENTRY(Reset_Handler)
_estack = ORIGIN(RAM) + LENGTH(RAM);
SECTIONS {{
  .text : {{ KEEP(*(.isr_vector)) *(.text*) *(.rodata*) }} > FLASH
  .ARM.exidx : {{ *(.ARM.exidx*) }} > FLASH
  .init_array : {{ __init_array_start = .; KEEP(*(.init_array*)) __init_array_end = .; }} > FLASH
  .fini_array : {{ KEEP(*(.fini_array*)) }} > FLASH
  .data : ALIGN(4) {{ own_sdata = .; *(.data*) . = ALIGN(4); own_edata = .; }} > RAM AT > FLASH
  _sidata = LOADADDR(.data);
  .bss (NOLOAD) : {{ own_sbss = .; *(.bss* COMMON) . += {padding}; own_ebss = ALIGN(4); }} > {bank}
  {noinit} (NOLOAD) : {{ *(.noinit) own_end = .; }} > {bank}
  {reserved} (NOLOAD) : {{ . += 1K; }} > {bank}
  .bank (NOLOAD) : {{ own_sbank = .; . += 80K; *(.bank) own_ebank = .; }} > THIRD
}}
"""
PLACES = ["sdata", "edata", "sbss", "ebss", "end", "sbank", "ebank"]

# What each script calls those places. A dash is no name.
ST = "_sdata _edata _sbss _ebss _end"
VENDORS = {
    "ST": ST,
    "CMSIS": "__data_start__ __data_end__ __bss_start__ __bss_end__ end",
    "picolibc": "__data_start __data_end __bss_start __bss_end _end",
    "NXP": "_data _edata _bss _ebss _end",
    "Microchip": "_srelocate _edata _sbss _ebss _end",
}


class Bench:
    def __init__(self, directory: Path, libraries: Path) -> None:
        self._directory, self._libraries = directory, libraries
        self._startup = directory / "startup.o"
        run(*TOOLCHAIN.driver, *OWN_NAMES, "-x", "c", "-c",
            ROOT / "tests/consumers/firmware/startup.c", "-o", self._startup)

    @cache
    def _program(self, macros: str) -> Path:
        return TOOLCHAIN.compile(Path(__file__).with_name("probe.cpp"),
                                 self._directory / f"probe {macros}.o",
                                 [f"-D{macro}" for macro in macros.split()])

    def link(self, names: str, macros: str = "", bank: str = "RAM", padding: str = "0",
             noinit: str = ".noinit", reserved: str = ".stack", flags: Arguments = ()) -> Path:
        script, image = self._directory / "vendor.ld", self._directory / "image.elf"
        sections = SCRIPT.format(bank=bank, padding=padding, noinit=noinit, reserved=reserved)
        script.write_text(sections + "".join(
            f"{name} = own_{place};\n" for name, place in zip(names.split(), PLACES)
            if name != "-"))
        # crt0 is linked, although nothing uses it.
        run(*TOOLCHAIN.driver, *flags, "-Wl,--gc-sections", "-T", script, self._startup,
            self._program(macros), "-L", self._libraries, "-ltenure_atexit", "-ltenure_gc",
            "-o", image)
        return image


@pytest.fixture(scope="module")
def bench(tmp_path_factory: pytest.TempPathFactory, libraries: Path) -> Bench:
    return Bench(tmp_path_factory.mktemp("scripts"), libraries)


def audit(image: Path, *options: str) -> dict[str, Any]:
    result = attempt(ROOT / "tools/tenure-audit", "--json", *options, image)
    facts: dict[str, Any] = json.JSONDecoder().raw_decode(result.stdout)[0]
    assert result.returncode == (1 if facts["failures"] else 0)
    return facts


def check(image: Path, status: int, missed: list[str]) -> dict[str, Any]:
    TOOLCHAIN.boot(image, status)
    facts = audit(image)
    assert sorted(section["name"] for section in facts["missed_sections"]) == sorted(missed)
    assert sorted(failure.split()[0] for failure in facts["failures"]) == sorted(missed)
    return facts


def warns_that_nothing_moves(facts: dict[str, Any]) -> bool:
    return any("kAllStatics" in warning for warning in facts["warnings"])


@pytest.mark.parametrize("bank", ["RAM", "SECOND"])
@pytest.mark.parametrize("vendor", VENDORS)
def test_static_data_is_found_in_one_bank_or_two(bench: Bench, vendor: str, bank: str) -> None:
    """Between the banks is memory that faults when it is read."""
    image = bench.link(VENDORS[vendor], bank=bank, padding="100K")
    assert not warns_that_nothing_moves(check(image, MOVES | BANK, [".bank"]))


@pytest.mark.parametrize("names, status, missed", [
    (f"{ST} _sccmram _eccmram", MOVES, []),
    ("_image_ram_start - - - _image_ram_end __dtcm_start __dtcm_end", MOVES, []),
    ("_data _edata - _ebss _end", MOVES | BANK, [".bank"]),
    ("_sdata _edata", MOVES | BANK, [".bank"]),
], ids=["ST's CCM", "Zephyr", "libopencm3", "only .data's"])
def test_other_names(bench: Bench, names: str, status: int, missed: list[str]) -> None:
    check(bench.link(names, padding="100K"), status, missed)


@pytest.mark.parametrize("names, reserved, is_found", [
    (ST, ".stack", True), (VENDORS["CMSIS"], ".heap", True), ("_sdata _edata", ".stack", False)])
def test_a_vendors_no_init_section(bench: Bench, names: str, reserved: str, is_found: bool) -> None:
    image = bench.link(names, noinit=".kept", reserved=reserved)
    check(image, MOVES | BANK | (0 if is_found else NOINIT), [".bank"] + [".kept"] * (not is_found))


def test_a_range_adds_a_bank_which_the_audit_then_excuses(bench: Bench) -> None:
    image = bench.link(ST, "BANK_RANGE")
    assert "RamRange" in check(image, MOVES, [".bank"])["failures"][0]
    facts = audit(image, "--allow", ".bank")
    assert facts["failures"] == [] and not [text for text in facts["warnings"] if "allow" in text]
    assert facts["missed_sections"] == [
        {"name": ".bank", "start": 0x20100000, "bytes": 80 * 1024 + 4, "excused": True}]
    assert audit(image, "--allow", ".noinit")["failures"]
    assert "  not .bank, 81924 bytes at 0x20100000, which is allowed\n" in run(
        ROOT / "tools/tenure-audit", "--allow=.bank", image)


@pytest.mark.parametrize("names", ["", "- - _sbss _ebss _end"], ids=["none", "only .bss's"])
def test_with_unknown_names_nothing_moves_until_a_range_says_where(bench: Bench,
                                                                   names: str) -> None:
    assert warns_that_nothing_moves(check(bench.link(names), NOTHING_MOVES, [".data", ".bank"]))
    TOOLCHAIN.boot(bench.link(names, "ALL_STATICS"), MOVES | BANK)


@pytest.mark.parametrize("flags", [[], ["-nostartfiles"]], ids=["crt0", "no crt0"])
def test_a_script_needs_no_end_for_an_sbrk_that_nothing_calls(bench: Bench,
                                                              flags: list[str]) -> None:
    """libnosys's `_sbrk` asks for `end`, and Tenure's `_sbrk_r` brings it into the link."""
    image = bench.link(ST, "NO_MALLOC", flags=["--specs=nosys.specs", *flags])
    TOOLCHAIN.boot(image, MOVES | MALLOC | BANK)


@pytest.mark.parametrize("allocator, is_seen_by_audit", [
    ("OWN_MALLOC", True), ("HEAP_5", True), ("OWN_SBRK_R", False), ("TWO_BANKS", False)])
def test_with_an_unknown_allocator_nothing_moves(bench: Bench, allocator: str,
                                                 is_seen_by_audit: bool) -> None:
    facts = check(bench.link(ST, allocator), NOTHING_MOVES, [".bank"])
    assert warns_that_nothing_moves(facts) == is_seen_by_audit


def test_a_range_lifts_that(bench: Bench) -> None:
    TOOLCHAIN.boot(bench.link(ST, "OWN_MALLOC ALL_STATICS"), MOVES | BANK)


def test_an_image_without_the_collected_heap_may_have_any_section(libraries: Path,
                                                                  tmp_path: Path) -> None:
    source = tmp_path / "main.cpp"
    source.write_text('[[gnu::section(".bank")]] volatile int x; int main() { return x; }')
    image = TOOLCHAIN.link(tmp_path / "image.elf", [
        TOOLCHAIN.compile(source, tmp_path / "main.o"), "-Wl,--section-start=.bank=0x21000000",
        "-L", libraries, "-ltenure_atexit", "-ltenure_gc"])
    facts = audit(image)
    assert (facts["searched_static_bytes"], facts["missed_sections"]) == (None, [])
