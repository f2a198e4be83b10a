"""Each trait of a vendor's SDK that loses destructors or guards. QEMU shows what is lost."""

from pathlib import Path

import pytest

from auditing import PROGRAMS, TENURE, Builder, audit, names, run_audit
from firmware import edited_script

ALL = "local global "
OPTION = "-fno-use-cxa-atexit"
SCRIPT = "the linker script drops .fini_array"
EXIT = "exit does not run the atexit list"
NOTHING = "nothing runs the atexit list"

KEPT = "KEEP(*(.fini_array))"
DROPPED = "*(.fini_array)"
EVERY = "KEEP(*(.fini_array*))"


def check_causes(texts: list[str], causes: list[str]) -> None:
    assert [text[:len(cause)] for text, cause in zip(texts, causes)] == causes
    assert len(texts) == len(causes)


def build(builder: Builder, flags: str, pattern: str = KEPT, startup: str = "crt0") -> Path:
    script = edited_script(builder.directory / "sdk.ld", KEPT, pattern)
    return builder.build("sdk.cpp", flags=flags.split(), script=script, startup=startup)


@pytest.mark.parametrize("flags, pattern, startup, destroyed, causes", [
    ("", KEPT, "crt0", ALL, []),
    (OPTION, KEPT, "crt0", ALL, [OPTION]),
    (OPTION, DROPPED, "crt0", "local ", [OPTION, SCRIPT]),
    ("", DROPPED, "crt0", ALL, [SCRIPT]),
    ("-DOWN_EXIT", EVERY, "crt0", "", [EXIT]),
    ("-DWRAPPED_EXIT -Wl,--wrap=exit", KEPT, "crt0", ALL, []),
    ("-DEXIT_THROUGH_FINI_ARRAY", EVERY, "crt0", ALL, []),
    ("-DEXIT_THROUGH_FINI_ARRAY", KEPT, "crt0", "", [EXIT]),
    ("-Wl,--no-gc-sections", EVERY, "vendor", "", [NOTHING]),
    ("-DFINALIZE", EVERY, "vendor", ALL, []),
])
def test_require_destructors(builder: Builder, flags: str, pattern: str, startup: str,
                             destroyed: str, causes: list[str]) -> None:
    image = build(builder, flags, pattern, startup)
    assert builder.toolchain.boot(image) == destroyed
    facts = audit(image, "--require-destructors", status=1 if causes else 0)
    check_causes(facts["failures"], causes)


def test_all_of_pico_sdks_defaults_are_warnings_without_the_flag(builder: Builder) -> None:
    image = build(builder, f"{OPTION} -DOWN_EXIT -g0", DROPPED)
    assert builder.toolchain.boot(image) == ""
    result = run_audit(image.name, cwd=image.parent)
    assert result.returncode == 0
    assert result.stdout.startswith("Verdict: pass, with 3 warnings\n")
    check_causes(result.stderr.splitlines(), [f"tenure-audit: {image.name}: warning: {cause}"
                                              for cause in (OPTION, SCRIPT, EXIT)])


def test_discard_fails_only_if_destructors_are_required(builder: Builder) -> None:
    image = builder.build("sdk.cpp", link=["-ltenure_atexit_discard", "-ltenure_guards"])
    facts = audit(image, "--require-destructors", status=1)
    check_causes(facts["failures"], ["tenure::atexit_discard runs no destructor"])
    assert audit(image, "--require-guards")["warnings"] == []


def test_one_file_without_guards_is_enough(builder: Builder, tmp_path: Path) -> None:
    template = builder.toolchain.compile(PROGRAMS / "sdk.cpp", tmp_path / "template.o",
                                         ["-fno-threadsafe-statics", "-Dmain=Template"])
    image = builder.build("statics.cpp", link=[template, "-Wl,-u,_Z8Templatev", *TENURE])
    facts = audit(image, "--require-guards", status=1)
    assert facts["guards"] == "tenure"
    assert names(facts["unguarded"]) == ["Template()::local"]
    check_causes(facts["failures"], ["-fno-threadsafe-statics leaves Template()::local without"])


def test_stock_guards(builder: Builder) -> None:
    image = builder.build("sdk.cpp", link=["-ltenure_atexit"])
    check_causes(audit(image, "--require-guards", status=1)["failures"],
                 ["the guards of local statics are not Tenure's"])


@pytest.mark.parametrize("between", ["", "LONG(0) *crtbegin.o(.eh_frame)"])
def test_a_chain_does_not_start_at_a_mark(builder: Builder, between: str) -> None:
    """Whatever runs the constructors loads the first mark, and GCC's `frame_dummy` the second."""
    end = "__init_array_end = .;"
    script = edited_script(builder.directory / "sdk.ld", end, f"{end} {between} *(.commands)")
    image = builder.build("after_tables.cpp", script=script)
    chain = names(audit(image)["heap_chain"])
    assert chain[-4:] == ["SysTick_Handler", "kCommands", "Reserve()", "malloc"]
    assert audit(image, "--forbid-heap", "--allow=SysTick_Handler")["heap_excused"]
