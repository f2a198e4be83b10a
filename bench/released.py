"""Figures of earlier versions, which some targets are stated against.

They are instructions per step on Cortex-M3 at `-Os`, with GCC 12.2 and the default heap in 64 KiB.
To measure them again, check out the commit and run `./dev bench --only speed-Os`. The workloads
have not changed since.
"""

from runner import Row

# Version 0.1.0, commit dcdc565. It searched no RAM, so its figures do not depend on how much
# there is.
RELEASED: Row = {"churn": 102.8, "trees": 183.9, "messages": 311.4, "cycles": 288.7,
                 "events": 263.8, "table": 332.5, "lisp": 718.8}

# Commit 3c7954f, before dead objects were put in order for their destructors.
UNORDERED: Row = {"churn": 125.4, "trees": 254.8, "messages": 341.9, "cycles": 402.9,
                  "events": 329.8, "table": 392.0, "lisp": 842.7}
