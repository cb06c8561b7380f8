#!/bin/bash
# Usage: once.sh ACCCC CLANG SOURCE PROGRAM [flags]
set -euo pipefail
acccc=$1 clang=$2 source=$3 program=$4
shift 4
"$clang" -w "$source" -lstdc++ -lm -o "$program.loops"
"$acccc" -fcilkplus "$@" "$source" -lstdc++ -lm -o "$program" 2>&1 | tee "$program.log" >&2
# The program would then be right, but would have run as written.
if grep -q "the generated code does not compile" "$program.log"; then
  exit 1
fi
"$program.loops" >"$program.expected"
test -s "$program.expected"
ACC_NUM_CORES=3 "$program" | diff "$program.expected" -
