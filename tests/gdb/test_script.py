"""The installed GDB script, on network.cpp under QEMU."""

import re
from pathlib import Path

import pytest

from debugger import debug, gdb
from firmware import BUILD_DIR, Toolchain, install, run

NETWORK = BUILD_DIR / "tests/gdb/gdb_network.elf"
BARE = BUILD_DIR / "tests/gdb/gdb_bare.elf"
REAL_TIME = BUILD_DIR / "tests/gdb/gdb_real_time.elf"
REPORTS = ["tenure destructors", "tenure heap", "tenure why 0"]

# Commands at the first checkpoint, and their output. "@" stands for an address.
PRINTING = {
    "output nothing": "nullptr",
    "output ring": "Node at @ {id = 1, next = Node at @ {id = 2, next = Node at @ <shown above>}}",
    "output chain": "".join(f"Node at @ {{id = {number}, next = " for number in range(11, 15))
                    + "Node at @ {...}}}}}",
    "output router": "{hops = 0, routes = tenure::Pointer<Node>[3] at @ {nullptr, nullptr, "
                     "Node at @ {id = 3, next = Node at @ {id = 4, next = nullptr}}}}",
    "output device": "Sensor at @ {<Named> = {letter = 110 'n'}, <Device> = {address = 64}, "
                     "samples = short[3] at @ {0, 7, 0}}",
    "output watched": "weak Node at @ {id = 4, next = nullptr}",
    "output dma": 'pinned char[2] at @ "ok"',
    "with print elements 1 -- output dma": 'pinned char[2] at @ "o"...',
    "output *('tenure::Pointer<Node>' *) &ring->id": "@ <not an object in the heap>",
    "output ring->next->next->id": "1",
    "output (*router.routes[2]).id": "3",
    "output router.routes.size()": "3",
    "output device.get()->address": "64",
    "output dma[1]": "107 'k'",
}
PATHS = {
    "tenure why watched": """Node at @, in generation 1, is alive:
  root router.routes -> tenure::Pointer<Node>[3] at @
    [2] -> Node at @
    .next -> Node at @""",
    "tenure why ring->next->id": """Node at @, in generation 1, is alive:
  root ring -> Node at @
    .next -> Node at @""",
    "tenure why chain->next->next.get()": """Node at @, in generation 1, is alive:
  root tail._M_payload._M_payload._M_value -> Node at @
  also from root chain""",
    "tenure why in_request": """Node at @, in generation 0, is alive:
  root request in Serve() -> Node at @
    .next -> Node at @""",
    "tenure why in_transfer": """Node at @, in generation 0, is alive:
  pin .source of Transfer at @ -> Node at @""",
    "tenure why dma": """char[2] at @, in generation 0, is alive:
  pin dma -> char[2] at @""",
    "tenure why dropped": "Node at @ is unreachable: the next full collection destroys it.",
}
MISTAKES = {
    "tenure": "Usage: tenure destructors | heap | why EXPRESSION",
    "tenure what": "There is no command 'tenure what'.",
    "tenure why": "Usage: tenure why EXPRESSION",
    "tenure heap now": "Usage: tenure heap",
    "tenure why nothing": "nothing is null.",
    "tenure why radio": "@ is not in an object of the collected heap.",
    "tenure why 1.5": "That is neither an object nor a pointer to one.",
    "tenure why nonsense": 'No symbol "nonsense" in current context.',
    "output router.routes[3]": "Index 3 is outside an array of 3.",
    "output nothing->id": "The Pointer is null.",
}
STOPS = {
    "reset": REPORTS,
    "built": [*PRINTING, *PATHS, *MISTAKES, *REPORTS, "output/x &ring->next->id",
              "tenure why ring->next"],
    "counted": ["output stats", "with language c -- tenure heap"],
    "finalizing": ["tenure destructors", "output tenure::internal::atexit_registry"],
    "collecting": ["tenure heap", "output ring",
                   "set variable tenure::internal::atexit_registry.refused = 2",
                   "tenure destructors"],
}

Session = dict[tuple[str, str], str]


@pytest.fixture(scope="module", name="source")
def source_command(tmp_path_factory: pytest.TempPathFactory) -> str:
    prefix = tmp_path_factory.mktemp("a prefix")
    install(prefix)
    return f"source {prefix}/share/tenure/tenure.py"


@pytest.fixture(scope="module")
def session(source: str) -> Session:
    """What each command printed at each stop."""
    script = [source, source, "break Checkpoint"]  # Loading it again does no harm.
    for stop, commands in STOPS.items():
        script += [] if stop == "reset" else ["continue"]
        for command in commands:
            script += ["echo <<<", command, "echo >>>"]
    transcript = debug(Toolchain().cpu, NETWORK, *script)
    keys = [(stop, command) for stop, commands in STOPS.items() for command in commands]
    return dict(zip(keys, re.findall(r"<<<(.*?)\n?>>>(?!>)", transcript, re.S), strict=True))


def masked(text: str) -> str:
    return re.sub(r"0x[0-9a-f]+", "@", text)


@pytest.mark.parametrize("command, expected", (PRINTING | PATHS).items())
def test_output(session: Session, command: str, expected: str) -> None:
    assert masked(session["built", command]) == expected


@pytest.mark.parametrize("command, expected", MISTAKES.items())
def test_explains_mistakes(session: Session, command: str, expected: str) -> None:
    assert expected in masked(session["built", command])
    assert "Traceback" not in session["built", command]


def test_a_path_ends_at_the_object(session: Session) -> None:
    address = session["built", "output/x &ring->next->id"]
    assert session["built", "tenure why ring->next"].endswith(f".next -> Node at {address}")


def test_counts_by_type(session: Session) -> None:
    rows = re.findall(r"^  \w +(\d+) +(\d+) +(\d+) +(\d+)  (.+)$", session["built", "tenure heap"],
                      re.M)
    counts = {kind: (int(old) + int(young), int(dead), int(size))
              for old, young, dead, size, kind in rows}
    assert counts == {"Node": (60, 2, 960), "tenure::Pointer<Node>[]": (1, 0, 24),
                      "Transfer": (1, 0, 24), "Sensor": (1, 0, 16), "char[]": (1, 0, 16),
                      "short[]": (1, 0, 16)}


def assert_agree(drawing: str, stats: str) -> None:
    """`stats` is a printed HeapStats."""
    generations = re.findall(r"used_bytes = (\d+), capacity_bytes = (\d+), collections = (\d+)",
                             stats)
    assert len(generations) == 2
    cells = "".join(re.findall(r"^  0x\w+  (\S+)$", drawing, re.M))
    assert 8 * len(cells) == sum(int(capacity) for _, capacity, _ in generations)
    assert f"objects = {drawing.split()[0]}," in stats
    for number, (used, _, collections) in enumerate(generations):
        assert f"Generation {number}: {used} bytes, collections: {collections}\n" in drawing
        assert 8 * len(re.findall(["[A-Z]", "[a-z]"][number], cells)) == int(used)


def test_the_map_agrees_with_the_librarys_statistics(session: Session) -> None:
    drawing, stats = session["built", "tenure heap"], session["counted", "output stats"]
    assert drawing == session["counted", "with language c -- tenure heap"]
    assert "A cell is 8 bytes" in drawing
    assert_agree(drawing, stats)


def entries(report: str) -> list[str]:
    return re.findall(r"^ +\d+  (.+)$", report, re.M)


def test_lists_destructors_newest_first(session: Session) -> None:
    assert entries(session["reset", "tenure destructors"]) == []
    report = session["built", "tenure destructors"]
    listed = entries(report)
    assert report.startswith(f"{len(listed)} of 64 entries")
    assert listed[:4] == ["on_exit: Report(int, void*), with modem", "atexit: Flush()",
                          "modem: PowerDown(void*), in module radio",
                          "dma: tenure::Pin<char []>::~Pin()"]
    assert [entry.split(":")[0] for entry in listed[4:]] == [
        "in_request", "in_transfer", "dropped", "watched", "device", "tail", "nothing", "chain",
        "ring", "router", "an array", "heap", "atexit"]


def test_skips_the_entry_that_is_running(session: Session) -> None:
    assert "used = 16, hole = 14" in session["finalizing",
                                             "output tenure::internal::atexit_registry"]
    before = entries(session["built", "tenure destructors"])
    assert entries(session["finalizing", "tenure destructors"]) == before[:2] + before[3:]


def test_mentions_refused_entries(session: Session) -> None:
    assert "pool full" not in session["built", "tenure destructors"]
    assert "2 more found the pool full" in session["collecting", "tenure destructors"]


def test_says_when_the_heap_cannot_be_read(session: Session) -> None:
    assert session["reset", "tenure heap"].startswith("No tenure::Heap exists")
    assert session["collecting", "tenure heap"].startswith("A collection is under way")
    assert masked(session["collecting", "output ring"]).startswith("@ <A collection is under way")


def test_says_which_half_is_missing(source: str) -> None:
    assert gdb(BARE, source, *REPORTS).splitlines() == [
        f"This program does not use tenure::{half}." for half in ("atexit", "gc", "gc")]


@pytest.mark.parametrize("option, message", [("--strip-unneeded", "GDB has no symbols"),
                                             ("--strip-debug", "Tenure has no debug information"),
                                             ("--preserve-dates", "The program is not running")])
def test_says_what_gdb_lacks(source: str, tmp_path: Path, option: str, message: str) -> None:
    run("arm-none-eabi-objcopy", option, NETWORK, tmp_path / "copy.elf")
    assert gdb(tmp_path / "copy.elf", source, *REPORTS).count(message) == len(REPORTS)


BETWEEN_STEPS = ["tenure heap", "output stats", "output doomed", "output doomed_locks",
                 "output aligned", "tenure why last", "tenure why running"]


@pytest.fixture(scope="module")
def steps(source: str, tmp_path_factory: pytest.TempPathFactory) -> list[dict[str, str]]:
    """What each command printed between each two steps of real_time.cpp."""
    script = tmp_path_factory.mktemp("steps") / "steps.gdb"
    commands = "".join(f"echo <<<\n{command}\necho >>>\n" for command in BETWEEN_STEPS)
    script.write_text(f"break Checkpoint\ncommands\n{commands}continue\nend\ncontinue\n")
    transcript = debug(Toolchain().cpu, REAL_TIME, source, f"source {script}")
    outputs = re.findall(r"<<<(.*?)\n?>>>(?!>)", transcript, re.S)
    return [dict(zip(BETWEEN_STEPS, outputs[at:at + len(BETWEEN_STEPS)], strict=True))
            for at in range(0, len(outputs), len(BETWEEN_STEPS))]


def test_names_each_phase_of_a_real_time_heap(steps: list[dict[str, str]]) -> None:
    phases = [re.findall(r"Real time: (.*), overruns: 0", step["tenure heap"])[0] for step in steps]
    assert phases[0] == phases[-1] == "idle"
    assert {"marking", "clearing WeakPointers", "sweeping"} <= set(phases)


def test_agrees_with_the_library_between_any_two_steps(steps: list[dict[str, str]]) -> None:
    for step in steps:
        assert_agree(step["tenure heap"], step["output stats"])
        assert (step["output doomed"] != "nullptr") == (step["output doomed_locks"] == "true")
    assert {step["output doomed_locks"] for step in steps} == {"true", "false"}


def test_finds_what_is_alive_between_any_two_steps(steps: list[dict[str, str]]) -> None:
    for step in steps:
        old, young, dead = re.findall(r"(\d+) +(\d+) +(\d+) +\d+  Node", step["tenure heap"])[0]
        assert int(old) + int(young) - int(dead) == 30
        assert step["tenure why last"].count(".next -> Node") == 29
        assert masked(step["tenure why running"]).endswith("an unfinished expression -> Idler at @")
        assert masked(step["output aligned"]) == "short[3] at @ {0, 7, 0}"
    assert re.search(r" 0 +\d+  <root table>", steps[-1]["tenure heap"])
