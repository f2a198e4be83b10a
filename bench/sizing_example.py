"""The worked example of docs/sizing.md, by the formula of sizing.py."""

from runner import Table
from sizing import advised_bytes, real_time_bytes

DEVICES, READINGS, PACKETS, REPORT = 40 * 56, 600 * 16, 8 * 264, 1008
LIVE = DEVICES + READINGS + PACKETS + REPORT
HELD = 3


def table() -> Table:
    terms = {"live": LIVE, "held": HELD, "largest": REPORT}
    return {name: {**terms, "Bytes": size} for name, size in [
        ("The default heap", advised_bytes(LIVE, HELD, REPORT)),
        ("A real-time heap that must not overrun", real_time_bytes(LIVE, REPORT))]}
