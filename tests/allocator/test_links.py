"""A program pays for blocks only if it uses them, and then not for tasks."""

from firmware import BUILD_DIR, run


def sources(image: str) -> str:
    return run("arm-none-eabi-nm", "--defined-only", "--line-numbers", BUILD_DIR / f"{image}.elf")


def test_each_part_is_linked_only_where_it_is_used() -> None:
    with_blocks, without = sources("tests/gdb/gdb_held"), sources("tests/gdb/gdb_network")
    assert "src/gc/blocks/" in with_blocks
    assert "src/gc/blocks/" not in without
    assert "src/gc/tasks/" not in with_blocks
