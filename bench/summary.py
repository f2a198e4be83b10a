"""What a user pays, worked out from the other tables."""

from collections.abc import Iterator
from statistics import geometric_mean

from images import SETS, SIX
from memory import LARGEST
from runner import NANO, REAL_TIME, SHARED, TENURE, Allocator, Figures, Row
from speed import FLASH, LONGEST

ALLOCATORS = [TENURE, REAL_TIME, SHARED, NANO]
FOOTPRINTS = {TENURE: "`gc`: `Make`, `Pointer`, `Collect`", REAL_TIME: "`gc`, with `RealTime`"}


def _speeds(figures: Figures, allocator: Allocator) -> Row:
    return (figures["second"][allocator.at("-Os")] | figures["speed-Os"][allocator.name]
            | {workload: figures["relinking"].get(allocator.at("-Os"), {}).get(workload)
               for workload in SETS["relinking"]})


def _column(figures: Figures, allocator: Allocator) -> dict[str, str]:
    def shown(figure: float | None, form: str = "{:,.0f}") -> str:
        return "" if figure is None else form.format(figure)

    ours, shared = _speeds(figures, allocator), _speeds(figures, SHARED)

    def against_shared(workloads: list[str]) -> str:
        ratios = [cost / other for workload in workloads
                  if (cost := ours.get(workload)) and (other := shared.get(workload))]
        return shown(geometric_mean(ratios) if ratios else None, "{:.2f}×")

    footprint = figures["size-m3"].get(FOOTPRINTS.get(allocator, ""), {})
    memory = figures["memory"][allocator.name]
    return {"Flash, bytes": shown(ours[FLASH]),
            "RAM outside the heap, bytes": shown(footprint.get("RAM")),
            "Stack, bytes": shown(figures["stack"].get(allocator.name, {}).get("`-Os`")),
            "Instructions to make and drop a small object": shown(ours["churn"]),
            "Time against `make_shared`, in code that allocates": against_shared(
                [*SIX, *SETS["second"]]),
            "The same, in code that only relinks objects": against_shared(SETS["relinking"]),
            "Longest pause, instructions": shown(ours.get(LONGEST)),
            "Smallest heap for 1,150 tree nodes, bytes": shown(memory["Smallest heap, trees"]),
            "Largest block after fragmenting": shown(memory.get(LARGEST), "{:.1f}%")}


def summary(figures: Figures) -> Iterator[list[str]]:
    """The headings, and then each row with its name first."""
    columns = [_column(figures, allocator) for allocator in ALLOCATORS]
    yield [allocator.name for allocator in ALLOCATORS]
    for name in columns[0]:
        yield [name, *(column[name] for column in columns)]
