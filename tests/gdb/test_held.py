"""What the GDB script says of raw pointers, and of a broken list of uses, on held.cpp."""

import re

import pytest

from debugger import debug
from firmware import BUILD_DIR, ROOT, Toolchain

WORDS = {
    "by_static": "timers[1].context",
    "by_field": ".parent of Node at @",
    "by_malloc": "the word at @",
    "by_bank": "the word at @",
    "by_block": "the word at @ in a block from Allocate",
    "by_end": "past_end",
    "by_local": "local in Hold()",
}
FREE = ["left_out", "loose"]
PLACES = [f"output/x {name}.slot_.value_" for name in [*WORDS, *FREE]]
AFTER_JUMP = ["tenure why survivor", "tenure why jumped_from", "tenure heap"]
STOPS = {
    "built": [*(f"tenure {command} {name}" for name in [*WORDS, *FREE]
                for command in ("why", "held")), *PLACES, "tenure held", "tenure held pin",
              "tenure held lock", "tenure why in_block", "output stats", "output/x from_malloc",
              "output moved_from", "tenure heap"],
    "collected": PLACES,
    "jumped": AFTER_JUMP,
    "overwritten": [*AFTER_JUMP, "set variable 'tenure::internal::fast_path'.uses = 0xF0000000",
                    "tenure why (survivor)"],
}

Session = dict[tuple[str, str], str]


@pytest.fixture(scope="module")
def session() -> Session:
    script = [f"source {ROOT}/tools/gdb/tenure.py", "break Checkpoint"]
    for commands in STOPS.values():
        script.append("continue")
        for command in commands:
            script += ["echo <<<", command, "echo >>>"]
    transcript = debug(Toolchain().cpu, BUILD_DIR / "tests/gdb/gdb_held.elf", *script)
    keys = [(stop, command) for stop, commands in STOPS.items() for command in commands]
    return dict(zip(keys, re.findall(r"<<<(.*?)\n?>>>(?!>)", transcript, re.S), strict=True))


def lines(session: Session, command: str, stop: str = "built") -> list[str]:
    return re.sub(r"0x[0-9a-f]+", "@", session[stop, command]).splitlines()


@pytest.mark.parametrize("name, word", WORDS.items())
def test_names_the_word(session: Session, name: str, word: str) -> None:
    assert lines(session, f"tenure why {name}")[1:] == [f"  (held in place by {word} = @)",
                                                        f"  root {name} -> Node at @"]
    assert lines(session, f"tenure held {name}")[:2] == ["Node at @ stays in place:",
                                                         f"  {word} = @"]


def test_gives_the_address_of_a_word_with_no_name(session: Session) -> None:
    assert f"at {session['built', 'output/x from_malloc']} =" in session["built",
                                                                         "tenure held by_malloc"]
    assert "at 0x2100000c =" in session["built", "tenure held by_bank"]


@pytest.mark.parametrize("name", FREE)
def test_passes_over_handles_and_ranges_with_no_pointers(session: Session, name: str) -> None:
    assert "held" not in session["built", f"tenure why {name}"]
    assert lines(session, f"tenure held {name}") == ["Nothing holds Node at @ in place."]


def test_agrees_with_the_collector(session: Session) -> None:
    moved = {name for name, place in zip([*WORDS, *FREE], PLACES)
             if session["built", place] != session["collected", place]}
    assert moved - {"by_local"} == set(FREE)  # That local has gone by then, but may linger.
    searched = re.findall(r"reads (\d+) bytes", session["built", "tenure held"])[0]
    assert f"searched_bytes = {searched}," in session["built", "output stats"]


def test_gives_the_other_reasons(session: Session) -> None:
    assert lines(session, "tenure held pin")[1] == "  pin pin"
    assert lines(session, "tenure held lock")[1] == "  its type is immovable"
    everything = lines(session, "tenure held")
    assert {f"  {word} = @" for word in WORDS.values()} < set(everything)
    assert int(everything[0].split()[0]) == sum(line.endswith(":") for line in everything)


def test_a_pointer_in_a_block_is_a_root(session: Session) -> None:
    assert lines(session, "tenure why in_block")[1] == (
        "  root at @ in a block from Allocate -> Node at @")
    assert re.search(r" 0 +\d+  <blocks from Allocate>", session["built", "tenure heap"])


def test_a_moved_from_pointer_is_null(session: Session) -> None:
    assert session["built", "output moved_from"] == "nullptr"


@pytest.mark.parametrize("stop", ["jumped", "overwritten"])
def test_finds_the_uses_beyond_a_jump(session: Session, stop: str) -> None:
    assert lines(session, "tenure why survivor", stop)[-1] == (
        "  an unfinished expression -> Node at @")
    assert "is unreachable" in session[stop, "tenure why jumped_from"]
    assert "Unreachable" in session[stop, "tenure heap"]


def test_survives_a_list_that_leads_to_no_memory(session: Session) -> None:
    assert "an unfinished expression" in session["overwritten", STOPS["overwritten"][-1]]
