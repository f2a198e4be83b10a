#!/bin/sh
# Usage, in a checkout: install.sh TOOLCHAIN_FILE PREFIX
set -eu
toolchain_file=$1
prefix=$2

cmake -B build --toolchain "$toolchain_file" -DCMAKE_BUILD_TYPE=MinSizeRel \
  -DTENURE_BUILD_TESTS=OFF -DTENURE_BUILD_EXAMPLES=OFF
cmake --build build
cmake --install build --prefix "$prefix"
