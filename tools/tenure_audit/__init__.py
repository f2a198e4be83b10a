"""Reads a linked image, and reports its static destructors, its guards and its heap.

Reading:    binutils, image, thumb, program, references, jump_tables, unwind_tables, declarations
Following:  values, machine, flow, paths
Judging:    runtime, startup, registrations, shutdown, guards, names, heap
Reporting:  audit, report, cli
Linking:    fit
"""


class InputError(Exception):
    """The image cannot be audited at all. The text is one line, and names the cause."""
