#!/usr/bin/env bash
# Boots the same hundred statics on the stock C library and on Tenure, and reports what each image
# did. Fails unless Tenure destroyed them all, newest first, without malloc.
set -euo pipefail

if [ $# -ne 1 ] || [ ! -f "$1/statics_tenure.elf" ]; then
  echo "Usage: $0 DIRECTORY, the one in which the target demo_statics was built" >&2
  exit 2
fi
build=$1
qemu=$(dirname "$0")/../../tests/boards/qemu
read -r cpu libc <"$build/board.txt"

# report TITLE IMAGE: also sets `flawless` to yes or no.
report() {
  local output symbols constructed destroyed order="out of order" malloc=no
  output=$("$qemu" "$cpu" "$2")
  symbols=$(arm-none-eabi-nm --defined-only "$2")
  constructed=$(grep -c '^constructed' <<<"$output")
  mapfile -t destroyed < <(sed -n 's/^destroyed //p' <<<"$output")
  if printf '%s\n' "${destroyed[@]}" | sort --check=quiet -nru; then order="newest first"; fi
  if grep -qE ' (malloc|_malloc_r)$' <<<"$symbols"; then malloc=yes; fi

  echo
  echo "$1"
  echo "  destructors run   ${#destroyed[@]} of $constructed"
  echo "  order             ${destroyed[*]:0:3} ... ${destroyed[*]: -3} ($order)"
  echo "  malloc in image   $malloc"

  flawless=no
  if [ "${#destroyed[@]} $order $malloc" = "$constructed newest first no" ]; then flawless=yes; fi
}

echo "Static objects with destructors, on $cpu under QEMU"
report "Stock $libc" "$build/statics_stock.elf"
report "Tenure" "$build/statics_tenure.elf"
read -r _ bytes _ < <(arm-none-eabi-nm --print-size "$build/statics_tenure.elf" |
  grep ' tenure_atexit_entries$')
echo "  pool              $((16#$bytes / 12)) entries, counted by the build"
[ $flawless = yes ]
