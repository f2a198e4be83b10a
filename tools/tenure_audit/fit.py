"""Links an image with a pool of just the entries that it can need.

The pool is data in an object file of its own, which no optimiser sees. So a first link with an
empty one has the same code as the last, and cannot fail for want of RAM where the last would not.
"""

import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from . import InputError
from .binutils import Binutils

# What TENURE_ATEXIT_POOL defines. A CMake build demands the last symbol, so that a link that did
# not come this way fails.
POOL = """\
.file "tenure_fitted_pool"
.section .bss.tenure_atexit_entries, "aw", %nobits
.balign 4
.type tenure_atexit_entries, %object
.size tenure_atexit_entries, 12 * {entries}
tenure_atexit_entries: .zero 12 * {entries}

.section .rodata.tenure_atexit_pool, "a", %progbits
.balign 4
.globl tenure_atexit_pool
.type tenure_atexit_pool, %object
.size tenure_atexit_pool, 8
tenure_atexit_pool: .word tenure_atexit_entries, {entries}

.globl tenure_fit_atexit_pool_must_launch_the_linker
.set tenure_fit_atexit_pool_must_launch_the_linker, 0
"""


class LinkFailed(Exception):
    """The text is one line. `messages` are the linker's, if it has not shown them."""

    def __init__(self, problem: str, messages: str = "") -> None:
        super().__init__(problem)
        self.messages = messages


def output_of(command: Sequence[str]) -> Path | None:
    return Path(command[command.index("-o") + 1]) if "-o" in command[1:-1] else None


def link(command: Sequence[str], image: Path, binutils_prefix: str,
         count_entries: Callable[[Path], int]) -> None:
    """Runs the command that makes `image` twice: to count, and with that many entries."""
    # It stays, because a build system may have the linker list its inputs.
    pool = image.with_name(image.name + ".pool")
    assembler = Binutils(binutils_prefix, pool)

    with TemporaryDirectory(prefix="tenure-") as directory:
        trial = Path(directory, image.name)
        assembler.assemble_data(POOL.format(entries=0))
        result = _run(command, pool, trial, capture=True)
        if result.returncode != 0:
            twice = "tenure_atexit_pool" in result.stdout
            raise LinkFailed("the pool is fitted, and a source file has TENURE_ATEXIT_POOL as "
                             "well: remove that" if twice else "the link failed", result.stdout)
        entries = count_entries(trial)

    assembler.assemble_data(POOL.format(entries=entries))
    if _run(command, pool, image, capture=False).returncode != 0:
        raise LinkFailed(f"the link failed with a pool of {entries} entries")


def _run(command: Sequence[str], pool: Path, output: Path,
         capture: bool) -> subprocess.CompletedProcess[str]:
    words = list(command)
    words[words.index("-o") + 1] = str(output)
    # After any launcher, and before the library that has the default pool.
    first_option = next(index for index, word in enumerate(words) if word.startswith(("-", "@")))
    words.insert(first_option, str(pool))
    try:
        return subprocess.run(words, check=False, text=True, errors="replace",
                              stdout=subprocess.PIPE if capture else None,
                              stderr=subprocess.STDOUT if capture else None)
    except OSError as error:
        raise InputError(f"cannot run {words[0]} ({error.strerror})") from error
