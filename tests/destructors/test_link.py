"""Only a type with a written destructor links the code that orders destructors."""

from firmware import BUILD_DIR, symbols

ORDERING = "_ZN6tenure8internal9kOrderingE"


def test_quiet_types_link_none_of_it() -> None:
    assert ORDERING not in symbols(BUILD_DIR / "tests/destructors/gc_only_quiet.elf")


def test_a_loud_type_links_it() -> None:
    assert ORDERING in symbols(BUILD_DIR / "tests/destructors/gc_probe.elf")
