"""Reads a linked image, and reports its static destructors and its heap.

Reading:    binutils, image, thumb, program, jump_tables, unwind_tables, declarations
Following:  values, machine, flow
Judging:    runtime, registrations, names, heap
Reporting:  audit, report, cli
"""


class InputError(Exception):
    """The image cannot be audited at all. The text is one line, and names the cause."""
