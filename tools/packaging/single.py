"""Joins the library into tenure.hpp and tenure.cpp, for IDEs.

Plain joining would not compile, for two reasons. Files reuse each other's private names, so those
are renamed. And what the linker settles between weak symbols must be settled by the preprocessor.
"""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from components import DEFAULTS, GIVES_WAY_TO, ROOT, SRC, SUPPORT, Component, components, macro_of
from declarations import Declaration, declarations

INCLUDE = ROOT / "include"
PUBLIC = sorted(INCLUDE.glob("tenure/*.hpp"))
INCLUDE_LINE = re.compile(r'\s*#\s*include "(.*)"')
# A comment, a string or a character; or else a qualified name, and what makes it a member's.
TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
                   r"|((?<!\.)\.|(?<! )->|>::)?\b([A-Za-z_]\w*(?:::\w+)*)")


def _included(line: str, includer: Path) -> Path | None:
    """The file of Tenure's that this line includes."""
    if match := INCLUDE_LINE.match(line):
        for folder in (includer.parent, INCLUDE):
            if (folder / match[1]).is_file():
                return (folder / match[1]).resolve()
    return None


@cache
def _closure(path: Path) -> frozenset[Path]:
    """The file, and all that it includes."""
    found, left = {path}, [path]
    while left:
        includer = left.pop()
        new = {header for line in includer.read_text().splitlines()
               if (header := _included(line, includer))} - found
        found |= new
        left += new
    return frozenset(found)


@cache
def _in_single_header() -> frozenset[Path]:
    return frozenset().union(*map(_closure, PUBLIC))


@cache
def _public_text() -> str:
    return "".join(path.read_text() for path in INCLUDE.rglob("*.hpp"))


def _joined(path: Path, done: set[Path], texts: dict[Path, str],
            is_conditional: bool = False) -> Iterator[str]:
    """The file's lines, with each header in place of its first unconditional #include."""
    yield f"// ---- {path.relative_to(ROOT).as_posix()}"
    depth = -1 if path.suffix == ".hpp" else 0  # An include guard is no condition.
    for line in (texts.get(path) or path.read_text()).splitlines():
        depth += bool(re.match(r"\s*#\s*if", line)) - bool(re.match(r"\s*#\s*endif", line))
        header = _included(line, path)
        if header is None:
            yield line
        elif header not in done:
            inside = is_conditional or depth > 0
            if not inside:
                done.add(header)
            yield from _joined(header, done, texts, inside)


def _ends_with(namespace: tuple[str, ...], qualifier: tuple[str, ...]) -> bool:
    return not qualifier or namespace[-len(qualifier):] == qualifier


def _condition(component: Component) -> str:
    if component.name == SUPPORT:
        return "1"
    winner = GIVES_WAY_TO.get(component.name)
    return f"{component.macro} && !{macro_of(winner)}" if winner else component.macro


class _Sources:
    """The library's files, edited so that they can share a translation unit."""

    def __init__(self) -> None:
        self.components = components()
        self._component_of = {source: component for component in self.components
                              for source in component.sources}
        self._files = sorted(_in_single_header().union(*map(_closure, self._component_of)))
        self._declared = declarations(self._files)
        self._by_name = defaultdict(list)
        for path, found in self._declared.items():
            for declaration in found:
                self._by_name[declaration.name].append((path, declaration))
        self._clashing = {path: self._clashing_locals(path) if path in self._component_of
                          else self._clashing_in_header(path)
                          for path in self._files if SRC in path.parents}

    def texts(self) -> dict[Path, str]:
        return {path: self._renamed(path, self._settled(path))
                for path in self._files if path not in _in_single_header()}

    def _elsewhere(self, path: Path, name: str) -> list[tuple[Path, Declaration]]:
        return [(other, found) for other, found in self._by_name[name] if other != path]

    def _clashing_locals(self, source: Path) -> list[Declaration]:
        """Not one that overloads a header's function, since some of its uses mean that function."""
        clashing, overloading = [], set()
        for local in self._declared[source]:
            for other, found in self._elsewhere(source, local.name) if local.is_local else []:
                if other not in _closure(source) and local.may_clash_with(found):
                    clashing.append(local)
                elif local.is_same_as(found):
                    overloading.add(local.name)
        return [local for local in clashing if local.name not in overloading]

    def _clashing_in_header(self, header: Path) -> list[Declaration]:
        """Two headers may use one name if no source includes both."""
        return [own for own in self._declared[header]
                if any(other.suffix == ".hpp" and own.is_same_as(found)
                       and not (own.is_function and found.is_function)
                       and not any({header, other} <= _closure(source)
                                   for source in self._component_of)
                       for other, found in self._elsewhere(header, own.name))]

    def _renamed(self, path: Path, text: str) -> str:
        """Appends its file's name to each private name that another file uses too."""
        renames = {found.name: (found.namespace,
                                "_".join(owner.relative_to(SRC).with_suffix("").parts))
                   for owner in sorted(_closure(path)) for found in self._clashing.get(owner, [])}

        def renamed(token: re.Match[str]) -> str:
            if token[1] or not token[2]:
                return token[0]
            parts = tuple(token[2].split("::"))
            return "::".join(
                f"{part}_{renames[part][1]}"
                if part in renames and _ends_with(renames[part][0], parts[:index]) else part
                for index, part in enumerate(parts))

        return TOKEN.sub(renamed, text)

    def _with_statics(self, path: Path) -> list[str]:
        """The file's lines, with the collector's own functions static. The compiler may then merge
        one into its only caller, which makes up for what else it does differently in one file."""
        lines = path.read_text().splitlines()
        if path.suffix != ".hpp" or SRC / "gc" not in path.parents:
            return lines
        for own in self._declared[path]:
            others = self._elsewhere(path, own.name)
            if (own.kind == "prototype" and not own.is_weak and others
                    and not re.search(rf"\b{own.name}\b", _public_text())
                    and all(SRC / "gc" in other.parents and not found.is_weak
                            for other, found in others)):
                first = own.lines.start
                lines[first] = re.sub(r"^(?!template|extern)((?:\[\[.*?\]\] )*)",
                                      r"[[maybe_unused]] \1static ", lines[first])
        return lines

    def _settled(self, path: Path) -> str:
        """Of several definitions the first wins, and a weak reference that is met becomes plain."""
        lines = self._with_statics(path)
        for own in self._declared[path]:
            rivals = [(other, found) for other, found in self._elsewhere(path, own.name)
                      if other in self._component_of and found.is_definition
                      and not found.is_local and found.is_same_as(own)]
            before = after = ""
            if own.is_definition and not own.is_local:
                macro = "TENURE_HAS_" + re.sub(r"\W", "_", own.name)
                if own.is_weak and rivals:
                    before, after = f"#ifndef {macro}\n#define {macro}\n", "\n#endif"
                elif any(found.is_weak for _, found in rivals):
                    before = f"#define {macro}\n"
            elif own.is_weak and rivals:
                is_met = " || ".join(sorted({f"({_condition(self._component_of[other])})"
                                             for other, _ in rivals}))
                plain = "\n".join(lines[line] for line in own.lines).replace("[[gnu::weak]] ", "")
                before, after = f"#if {is_met}\n{plain}\n#else\n", "\n#endif"
            lines[own.lines.start] = before + lines[own.lines.start]
            lines[own.lines[-1]] += after
        return "\n".join(lines)


def _banner(version: str) -> Iterator[str]:
    yield f"// Tenure {version}, joined by ./dev package. Edit the sources, not this file."
    yield "//"
    yield from (f"// {line}".rstrip() for line in (ROOT / "LICENSE").read_text().splitlines())
    yield ""


def _header(version: str) -> Iterator[str]:
    yield from _banner(version)
    yield "#ifndef TENURE_HPP_\n#define TENURE_HPP_"
    done: set[Path] = set()
    for header in PUBLIC:
        if header not in done:
            done.add(header)
            yield from _joined(header, done, {})
    yield "#endif  // TENURE_HPP_"


def _source(version: str) -> Iterator[str]:
    sources = _Sources()
    yield from _banner(version)
    yield "// Define one of these as 1 or 0, for this file, to add a component or to leave it out."
    for component in sources.components:
        if component.name != SUPPORT:
            value = int(component.name in DEFAULTS)
            yield f"#ifndef {component.macro}\n#define {component.macro} {value}\n#endif"
    yield '\n#include "tenure.hpp"\n'
    yield "#if !defined(__ARM_ARCH_PROFILE) || __ARM_ARCH_PROFILE != 'M'"
    yield '#error "tenure.cpp is for a Cortex-M: build for a host with CMake"\n#endif'
    yield "// Each file now sees the others' names, and the definitions that it used to test for."
    for warning in ("shadow", "address"):
        yield f'#pragma GCC diagnostic ignored "-W{warning}"'

    texts = sources.texts()
    done = set(_in_single_header())
    for component in sources.components:
        yield f"\n#if {_condition(component)}"
        seen = done if component.name == SUPPORT else set(done)
        for source in component.sources:
            yield from _joined(source, seen, texts)
        yield f"#endif  // {component.name}"


def write(folder: Path, version: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, lines in (("tenure.hpp", _header(version)), ("tenure.cpp", _source(version))):
        (folder / name).write_text("".join(f"{line}\n" for line in lines))
