"""Finds what is wrong with a Markdown page's listings and links."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

FENCE = re.compile(r"^ *(?P<fence>`{3,}|~{3,})[^\n]*\n(?P<body>.*?)^ *(?P=fence) *$", re.M | re.S)
LISTING = re.compile(r"^ *<!-- *listing: *(.*?) *--> *\n*", re.M)
CODE_SPAN = re.compile(r"(`+).+?\1", re.S)
LINK = re.compile(r"\]\(\s*<?([^)\s>]+)|^ *\[[^\]^]+\]: *<?([^\s>]+)", re.M)
HEADING = re.compile(r"^#{1,6} +(.+?)[ #]*$", re.M)


def _dedented(lines: list[str]) -> str:
    return textwrap.dedent("\n".join(lines))


def _quotes(listing: list[str], source: list[str]) -> bool:
    wanted = _dedented(listing)
    runs = (source[start:start + len(listing)] for start in range(len(source)))
    return bool(wanted.strip()) and any(_dedented(run) == wanted for run in runs)


def listing_problems(page: Path, root: Path) -> Iterator[str]:
    """A block after `<!-- listing: path -->` must be a run of lines of that file under `root`."""
    text = page.read_text(encoding="utf-8")
    for marker in LISTING.finditer(text):
        line = text.count("\n", 0, marker.start()) + 1
        source, block = root / marker[1], FENCE.match(text, marker.end())
        if block is None:
            yield f"line {line}: no fenced block follows"
        elif not source.is_file():
            yield f"line {line}: there is no file {marker[1]}"
        elif not _quotes(block["body"].splitlines(),
                         source.read_text(encoding="utf-8").splitlines()):
            yield f"line {line}: the block is not in {marker[1]}"


def _prose(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def _anchors(page: Path) -> Iterator[str]:
    """As GitHub makes them from the headings."""
    seen: Counter[str] = Counter()
    for heading in HEADING.findall(_prose(page)):
        text = re.sub(r"\]\([^)]*\)", "", heading)
        anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def link_problems(page: Path) -> Iterator[str]:
    """A relative link must name a file or a directory, and a heading if it has an anchor."""
    for inline, reference in LINK.findall(CODE_SPAN.sub("", _prose(page))):
        link = urlsplit(inline or reference)
        if link.scheme or link.netloc:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        if not target.exists():
            yield f"there is no {link.path}"
        elif link.fragment and target.suffix == ".md" and link.fragment not in _anchors(target):
            yield f"{target.name} has no heading #{link.fragment}"
