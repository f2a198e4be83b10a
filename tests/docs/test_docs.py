"""The manual's listings are real code, and its links lead somewhere."""

from pathlib import Path

import pytest

from pages import link_problems, listing_problems

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page: Path) -> None:
    problems = [*listing_problems(page, ROOT), *link_problems(page)]
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize("rest, problem", [
    ("a.cpp -->\n```cpp\nif (x) {\n  y();\n\n}\n```", None),
    ("a.cpp -->\n\n  ```\n  y();\n  ```", None),
    ("a.cpp -->\n```cpp\nif (x) {\ny();\n```", "the block is not in a.cpp"),
    ("a.cpp -->\n```cpp\nif (x) {\n}\n```", "the block is not in a.cpp"),
    ("a.cpp -->\n```cpp\nif (x)\n```", "the block is not in a.cpp"),
    ("a.cpp -->\n```cpp\n\n```", "the block is not in a.cpp"),
    ("b.cpp -->\n```cpp\ny();\n```", "there is no file b.cpp"),
    ("a.cpp -->\nProse.\n```cpp\ny();\n```", "no fenced block follows"),
])
def test_checks_listings(tmp_path: Path, rest: str, problem: str | None) -> None:
    (tmp_path / "a.cpp").write_text("void f() {\n  if (x) {\n    y();\n\n  }\n}\n")
    page = tmp_path / "page.md"
    page.write_text(f"# Title\n<!-- listing: {rest}\n")
    assert list(listing_problems(page, tmp_path)) == ([f"line 2: {problem}"] if problem else [])


@pytest.mark.parametrize("text, problem", [
    ("[a](other.md#the-pint-type) [b](other.md#rules-1) [c](#here) [d](.)", None),
    ("[a](https://example.com/none) `f[0](x)`\n```\ng[1](y)\n```", None),
    ("[`a`](none.md)", "there is no none.md"),
    ("[a]: none.md", "there is no none.md"),
    ("[a](#there)", "page.md has no heading #there"),
    ("[a](other.md#comment)", "other.md has no heading #comment"),
])
def test_checks_links(tmp_path: Path, text: str, problem: str | None) -> None:
    (tmp_path / "other.md").write_text("# The `Pin<T>` type\n## Rules\n## Rules\n"
                                       "```sh\n# comment\n```\n")
    page = tmp_path / "page.md"
    page.write_text(f"# Here\n{text}\n")
    assert list(link_problems(page)) == ([problem] if problem else [])
