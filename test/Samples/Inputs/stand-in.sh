#!/usr/bin/env bash
# Prints what a benchmark does, with the first of the times that are left to it.
read -r seconds later <"$0.seconds"
echo "$later" >"$0.seconds"
printf 'compute time: %s s\ncheck: passed\n' 100 "${seconds:-1}"
