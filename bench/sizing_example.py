"""The worked example of docs/sizing.md, by the formula of sizing.py."""

from runner import Table
from sizing import TO_KEEP_UP, TO_RUN, advised_bytes

DEVICES, READINGS, PACKETS, REPORT = 40 * 56, 600 * 16, 8 * 264, 1008
LIVE = DEVICES + READINGS + PACKETS + REPORT
HELD = 3


def table() -> Table:
    return {name: {"share, ×": share, "live": LIVE, "held": HELD, "largest": REPORT,
                   "Bytes": advised_bytes(share, LIVE, HELD, REPORT)}
            for name, share in [("The default heap", TO_RUN),
                                ("A real-time heap that must not overrun", TO_KEEP_UP)]}
