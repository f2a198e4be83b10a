"""The parts of the GDB script. They only read the target: none writes to it or runs it."""
