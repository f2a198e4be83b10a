"""An image of a megabyte: a generated program, and all of libstdc++ and libm."""

import shutil

from auditing import Builder, audit
from firmware import run
from generator import Program
from images import flash_and_ram


def test_the_bound_holds_for_a_megabyte(builder: Builder) -> None:
    original = run("arm-none-eabi-g++", f"-mcpu={builder.toolchain.cpu}", "-mthumb",
                   "-print-file-name=libstdc++.a")
    library = shutil.copy(original.strip(), builder.directory)
    run("arm-none-eabi-ar", "d", library, "atexit_arm.o")  # Tenure defines all that it has.
    program = Program(seed=1)
    image = builder.build(*program.write(builder.directory), link=[
        "-ltenure_atexit", "-Wl,--no-gc-sections,--unresolved-symbols=ignore-all",
        "-Wl,--allow-multiple-definition,--whole-archive", library, "-lm",
        "-Wl,--no-whole-archive"])
    assert flash_and_ram(image)[0] > 1_000_000

    facts = audit(image)
    # The program does not reach libstdc++'s own local statics.
    assert facts["bound"] >= builder.peak(image)
    own = [static for static in facts["statics"]
           if str(static["file"]).startswith(str(builder.directory))]
    assert len(own) == len(program.statics)
    assert facts["heap_linked"]
