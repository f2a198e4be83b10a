#!/usr/bin/env bash
# Runs the gateway for ten simulated seconds on each kind of heap. Fails if it links malloc, or
# misses a deadline on the real-time heap.
set -euo pipefail

if [ $# -ne 2 ] || [ ! -f "$2/gateway.elf" ]; then
  echo "Usage: $0 CPU DIRECTORY, the one in which the target gateway was built" >&2
  exit 2
fi
export TENURE_QEMU_SLEEP=off
cpu=$1
qemu=$(dirname "$0")/../../tests/boards/qemu

# report TITLE IMAGE: also sets `output`.
report() {
  local symbols malloc=no
  echo
  echo "$1"
  output=$("$qemu" "$cpu" "$2") || { echo "$output"; return 1; }
  symbols=$(arm-none-eabi-nm --defined-only "$2")
  if grep -qE ' (malloc|_malloc_r)$' <<<"$symbols"; then malloc=yes; fi
  echo "$output"
  echo "  malloc in image   $malloc"
  [ $malloc = no ]
}

echo "A telemetry gateway with a 1 kHz task, at 64,000 instructions to a millisecond"
report "The default heap" "$2/gateway_default_heap.elf"
report "RealTime{5'000}" "$2/gateway.elf"
grep -q 'deadlines missed  0 of 10000$' <<<"$output"
