"""What tenure-audit reports, and its exit status."""

import pytest

from auditing import TENURE, Builder, audit, names, run_audit, source_line

STATICS = ["Baud()::probe", "drivers::console", "drivers::modem"]


def needed(builder: Builder, entries: int) -> int:
    """newlib's crt0 takes an entry of its own."""
    return entries + (builder.toolchain.libc != "picolibc")


def test_a_pool_that_is_just_large_enough(builder: Builder) -> None:
    entries = needed(builder, 3)
    image = builder.build("statics.cpp", flags=[f"-DCAPACITY={entries}"])

    facts = audit(image, "--forbid-heap")
    assert (facts["entry_points"], facts["guards"]) == ("tenure", "tenure")
    assert (facts["bound"], facts["capacity"]) == (entries, entries)
    assert sorted(names(facts["statics"])) == STATICS
    assert not facts["heap_linked"] and not facts["fini_array"] and not facts["failures"]

    text = run_audit(image)
    assert (text.returncode, text.stderr) == (0, "")
    assert f"Entries needed: at most {entries}; the pool holds {entries}\n" in text.stdout
    assert "Heap: none\n" in text.stdout
    for static in facts["statics"]:
        assert f"Uart {static['name'].partition('::')[2]};" in source_line(static)
        assert f"{static['name']}  (programs/statics.cpp:{static['line']})\n" in text.stdout


def test_a_pool_that_is_one_too_small(builder: Builder) -> None:
    entries = needed(builder, 3)
    image = builder.build("statics.cpp", flags=[f"-DCAPACITY={entries - 1}"])
    result = run_audit(image)
    assert result.returncode == 1
    [failure] = audit(image, status=1)["failures"]
    assert f"write TENURE_ATEXIT_POOL({entries})" in failure
    assert result.stderr == f"tenure-audit: {image}: {failure}\n"


@pytest.mark.parametrize("flag", ["-gdwarf-4", "-gz"])
def test_lines_from_other_debug_formats(builder: Builder, flag: str) -> None:
    statics = audit(builder.build("statics.cpp", flags=[flag]))["statics"]
    assert sorted(source_line(static).split()[-1] for static in statics) == [
        "console;", "modem;", "probe;"]


def test_names_need_no_debug_information(builder: Builder) -> None:
    facts = audit(builder.build("statics.cpp", flags=["-g0"], link=[*TENURE, "-Wl,--strip-debug"]))
    assert sorted(names(facts["statics"])) == STATICS
    assert {static["file"] for static in facts["statics"]} == {None}
    assert facts["capacity"] == 64


def test_stock_entry_points_fail(builder: Builder) -> None:
    facts = audit(builder.build("statics.cpp", link=[]), status=1)
    assert (facts["entry_points"], facts["guards"], facts["capacity"]) == ("stock", "stock", None)
    assert sorted(set(names(facts["statics"])) & set(STATICS)) == STATICS
    assert "link tenure::atexit" in facts["failures"][0]


def test_discard_needs_no_entries(builder: Builder) -> None:
    facts = audit(builder.build("statics.cpp", link=["-ltenure_atexit_discard"]))
    assert (facts["entry_points"], facts["bound"]) == ("discard", 0)


def test_calls_of_atexit_are_listed_and_budgeted(builder: Builder) -> None:
    image = builder.build("handlers.cpp")
    facts = audit(image)
    calls = {(call["caller"]["name"], call["handler"]["name"]) for call in facts["atexit_calls"]}
    assert calls == {("OpenChannel()", "Flush()"), ("OpenLog()", "Close(void*)")}
    assert (facts["bound"], facts["atexit_budget_assumed"]) == (needed(builder, 2), True)
    assert "assumption of one per call site" in run_audit(image).stdout

    facts = audit(image, "--atexit-budget", "6")
    assert (facts["bound"], facts["atexit_budget_assumed"]) == (builder.peak(image), False)
    assert audit(image, "--atexit-budget", "9", status=1)["bound"] == needed(builder, 9)


def test_an_image_without_a_bound_says_why(builder: Builder) -> None:
    image = builder.build("unbounded.cpp")
    assert audit(image, status=1)["bound"] is None
    text = run_audit(image).stdout
    assert "Entries needed: cannot bound" in text
    assert "unbounded.cpp:12): registers a destructor in a loop" in text


def test_a_heap_is_reported_with_its_chain_and_fails_only_if_forbidden(builder: Builder) -> None:
    image = builder.build("heap.cpp")
    facts = audit(image)
    assert facts["heap_linked"]
    assert names(facts["heap_chain"]) == ["main", "Configure()", "Reserve()", "calloc"]
    assert "Reserve()" in source_line(facts["heap_chain"][2])

    result = run_audit("--forbid-heap", image)
    assert result.returncode == 1
    assert "a heap is linked: main -> Configure() -> Reserve() -> calloc" in result.stderr


def test_fini_array_is_listed(builder: Builder) -> None:
    image = builder.build("finaliser.cpp")
    [finaliser] = audit(image)["fini_array"]
    assert finaliser["function"]["name"] == "PowerDown()"
    assert names(finaliser["variables"]) == ["power"]
    assert "In .fini_array, which bypasses the pool:\n  PowerDown()" in run_audit(image).stdout


def test_no_use_cxa_atexit_moves_only_gccs_globals_to_fini_array(builder: Builder) -> None:
    facts = audit(builder.build("statics.cpp", flags=["-fno-use-cxa-atexit", "-O0"]))
    bypassing = sorted(name for finaliser in facts["fini_array"]
                       for name in names(finaliser["variables"]))
    assert bypassing == ([] if builder.toolchain.clang else STATICS[1:])
    assert sorted(names(facts["statics"]) + bypassing) == STATICS
