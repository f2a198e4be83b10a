#!/usr/bin/env bash
# Shows both halves on QEMU: a hundred static destructors, a Lisp in the collected heap, and tasks
# that share it.
set -euo pipefail

if [ $# -ne 1 ] || [ ! -f "$1/lisp/lisp.elf" ]; then
  echo "Usage: $0 DIRECTORY, the examples/ of a build in which the target demo was built" >&2
  exit 2
fi
examples=$(dirname "$0")
read -r cpu _ <"$1/statics/board.txt"

"$examples/statics/demo.sh" "$1/statics"
echo
"$examples/../tests/boards/qemu" "$cpu" "$1/lisp/lisp.elf"
echo
"$examples/gateway/demo.sh" "$cpu" "$1/gateway"
