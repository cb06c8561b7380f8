#!/bin/bash
# Usage: once.sh ACCCC CLANG SOURCE PROGRAM [flags]
set -euo pipefail
acccc=$1 clang=$2 source=$3 program=$4
shift 4
"$clang" -w "$source" -lstdc++ -lm -o "$program.loops"
"$acccc" -fcilkplus "$@" "$source" -lstdc++ -lm -o "$program"
"$program.loops" >"$program.expected"
test -s "$program.expected"
ACC_NUM_CORES=3 "$program" | diff "$program.expected" -
