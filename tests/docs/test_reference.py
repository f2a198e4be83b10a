"""The reference has every public name, and the page of faults has every fault."""

import re
from pathlib import Path

import pytest

from public_names import Name, public_names

ROOT = Path(__file__).resolve().parents[2]
CODE_SPAN = re.compile(r"`([^`]+)`")


def _mentions(text: str, name: str) -> bool:
    """Whether a code span has the name. An operator may stand as its symbol alone."""
    word = re.compile(rf"(?<!\w){re.escape(name)}(?![\w=<>])" if name.startswith("operator")
                      else rf"\b{name}\b")
    return any(word.search(span) or f"operator{span}" == name for span in CODE_SPAN.findall(text))


def _text_about(owner: str, page: str) -> str:
    """The sections whose headings name `owner`, each with the introduction of its chapter."""
    parts = []
    for chapter in re.split(r"^## ", page, flags=re.M):
        introduction, *sections = re.split(r"^### ", chapter, flags=re.M)
        for section in (introduction, *sections):
            if _mentions(section.partition("\n")[0], owner):
                parts += [introduction, section]
    return "\n".join(parts)


def missing(names: set[Name], page: str) -> list[Name]:
    """A member must stand in its class's section. A fault may stand wherever it is raised."""
    return sorted(each for each in names if not _mentions(
        page if each.owner in ("", "Fault") else _text_about(each.owner, page), each.name))


@pytest.fixture(scope="module")
def names() -> set[Name]:
    return public_names(ROOT / "include")


def test_the_reference_has_every_public_name(names: set[Name]) -> None:
    assert {Name("Pointer", "size"), Name("HashMap", "try_reserve")} <= names
    assert not missing(names, (ROOT / "docs/reference.md").read_text(encoding="utf-8"))


def test_the_page_of_faults_has_a_row_for_each_and_no_other(names: set[Name]) -> None:
    page = (ROOT / "docs/faults.md").read_text(encoding="utf-8").partition("\n## ")[2]
    assert (sorted(re.findall(r"^\| `(k\w+)` \|", page, re.M))
            == sorted(each.name for each in names if each.owner == "Fault"))


def test_finds_what_is_public_and_nothing_else(tmp_path: Path) -> None:
    (tmp_path / "box.hpp").write_text("""
        #define TENURE_BOX_HPP_
        #define TENURE_INTERNAL_HELP
        #define TENURE_SIZE(n)
        namespace tenure {
        namespace internal {
        template <typename T> class Core { int core_; public: void Inherited(); };
        template <typename Base> struct Layer : Base { using Base::Base; void Layered(); };
        struct Unrelated { void Hidden(); };
        }
        template <typename T> class Box : public internal::Layer<internal::Core<T>> {
          void Private();
          friend bool operator==(Box, Box) { return true; }
         public:
          Box();
          void Deleted() = delete;
          enum Kind { kLarge };
          template <typename U> void Open(U);
        };
        template <typename T> class Box<T[]> { public: int size(); };
        }
        namespace tenure { template <typename T> constexpr bool kFlag = false; }
        """)
    members = ("Inherited", "Layered", "operator==", "Kind", "kLarge", "Open", "size")
    assert public_names(tmp_path) == {Name("", "TENURE_SIZE"), Name("", "Box"), Name("", "kFlag"),
                                      *(Name("Box", member) for member in members)}


@pytest.mark.parametrize("name, is_missing", [
    (Name("", "Make"), False), (Name("", "Try"), True), (Name("", "prose"), True),
    (Name("Box", "size"), False), (Name("Box", "Open"), False), (Name("Box", "Lock"), True),
    (Name("Box", "operator<="), False), (Name("Box", "operator<"), True),
    (Name("Bag", "operator=="), False), (Name("Bag", "operator="), True),
])
def test_looks_for_a_name_where_it_belongs(name: Name, is_missing: bool) -> None:
    page = ("# Names\n`Make<T>()` `TryMake` prose\n## Holders\n`size`\n"
            "### `Box`\n`void Open()` `<=`\n### `Bag`\n`Lock` `operator==(Bag)`\n")
    assert missing({name}, page) == ([name] if is_missing else [])
