"""What each C++ file declares at namespace scope, as Universal Ctags reads it."""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

CTAGS = "ctags-universal"
UNNAMED = "__anon"
DEFINITIONS = ("function", "variable")


class Declaration(NamedTuple):
    namespace: tuple[str, ...]  # Without the unnamed ones.
    name: str
    kind: str
    is_local: bool  # In an unnamed namespace, or static.
    is_weak: bool
    lines: range  # Counted from 0.

    @property
    def is_definition(self) -> bool:
        return self.kind in DEFINITIONS

    @property
    def is_function(self) -> bool:
        return self.kind in ("function", "prototype")

    def is_same_as(self, other: "Declaration") -> bool:
        return (self.namespace, self.name) == (other.namespace, other.name)

    def may_clash_with(self, other: "Declaration") -> bool:
        """Whether some unqualified use of the name could see both."""
        depth = min(len(self.namespace), len(other.namespace))
        return self.name == other.name and self.namespace[:depth] == other.namespace[:depth]


def declarations(files: Iterable[Path]) -> dict[Path, list[Declaration]]:
    listing = subprocess.run(
        [CTAGS, "--options=NONE", "--output-format=json", "--language-force=C++", "--sort=no",
         "--kinds-C++=+px-dm", "--fields=+neKZ", "-o", "-", *files],
        capture_output=True, text=True, check=True).stdout
    tags = [json.loads(line) for line in listing.splitlines()]
    namespaces = {tag["name"] for tag in tags if tag["kind"] == "namespace"}
    texts = {path: Path(path).read_text().splitlines() for path in {tag["path"] for tag in tags}}

    found = defaultdict(list)
    for tag in tags:
        scope = tag["scope"].split("::") if "scope" in tag else []
        text = texts[tag["path"]]
        if tag["kind"] == "enumerator":
            if _is_scoped(scope[-1], text):
                continue
            scope.pop()
        if tag["kind"] == "namespace" or UNNAMED in tag["name"] or not namespaces >= set(scope):
            continue
        first = _first_line(text, tag["line"] - 1)
        head = " ".join(text[first:tag["line"]]).partition(tag["name"])[0]
        named = tuple(part for part in scope if UNNAMED not in part)
        found[Path(tag["path"])].append(Declaration(
            named, tag["name"], tag["kind"],
            is_local=len(named) != len(scope) or bool(re.search(r"\bstatic\b", head)),
            is_weak="gnu::weak" in head, lines=range(first, tag.get("end", tag["line"]))))
    return found


def _is_scoped(enumeration: str, text: list[str]) -> bool:
    return any(re.search(rf"\benum (class|struct) {enumeration}\b", line) for line in text)


def _first_line(text: list[str], line: int) -> int:
    """Attributes and a return type may stand on the lines before a name."""
    while line > 0 and not re.search(r"^\s*(#|$)|[;{}]\s*$", text[line - 1].partition("//")[0]):
        line -= 1
    return line
