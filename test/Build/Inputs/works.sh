#!/usr/bin/env bash
# Runs the program of project/. It must give the right sum, and its region must
# run on threads or as a kernel.
set -euo pipefail
printed=$(ACC_NOTIFY=1 "$@" 2>&1)
echo "$printed"
grep -q "^sum ${SUM:-600000}$" <<<"$printed"
grep -qE "scale\..*(threads=2|grid=)" <<<"$printed"
