"""The atexit pool's pending entries."""

from collections.abc import Iterator

import gdb

from . import program

THUMB_BIT = 1
ARRAY_DESTRUCTORS = ("__tcf_", "__cxx_global_array_dtor")


def _name(address: int) -> str:
    place = program.place_of(address)
    return program.short(str(place)) if place else f"{address:#x}"


def _function(address: int) -> str:
    """An array's entry has no argument, only a function that the compiler wrote for it."""
    if gdb.selected_inferior().architecture().name().startswith("arm"):
        address &= ~THUMB_BIT
    name = _name(address)
    return f"an array: {name}" if name.startswith(ARRAY_DESTRUCTORS) else name


def _describe(entry: gdb.Value, registry: int) -> str:
    handler, argument, module = (int(entry[field]) for field in ("handler", "argument", "module"))
    if module == registry:
        return f"on_exit: {_function(handler)}, with {_name(argument)}"
    if handler == argument:
        return f"atexit: {_function(handler)}"
    text = f"{_name(argument)}: {_function(handler)}" if argument else _function(handler)
    is_main_program = module in (0, program.address_of("__dso_handle"))
    return text if is_main_program else f"{text}, in module {_name(module)}"


def pending() -> Iterator[str]:
    registry = program.library_variable("tenure::internal::atexit_registry", "AtexitRegistry",
                                        "tenure::atexit")
    pool = program.library_variable("tenure_atexit_pool", "AtexitPool", "tenure::atexit")
    used, hole, refused = (int(registry[field]) for field in ("used", "hole", "refused"))
    yield f"{used} of {int(pool['capacity'])} entries are pending, and run in this order:"
    slots = [slot for slot in range(used, -1, -1) if slot != hole]
    for number, slot in enumerate(slots, 1):
        yield f"{number:4}  {_describe(pool['entries'][slot], int(registry.address))}"
    if refused:
        yield f"{refused} more found the pool full, and will never run."
