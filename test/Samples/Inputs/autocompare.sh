# Usage: autocompare.sh COMPILER PROGRAM ARGUMENTS FLAGS_AND_SOURCES...
# Builds a sample with --autocompare. On the cores and on the simulated device it
# must pass its own check, and acccc must have nothing to say.
set -euo pipefail
compiler=$1 program=$2
read -ra arguments <<<"$3"
shift 3
sources=()
for word in "$@"; do
  [[ $word == */expert.c ]] || sources+=("$word")
done
"$compiler" --autocompare -ta=sim,multicore -O1 -Werror "${sources[@]}" -lm -o "$program"
for device in multicore sim; do
  ACC_NUM_CORES=3 ACC_DEVICE_TYPE=$device "$program" "${arguments[@]}" 2>&1 |
    tee "$program.log"
  if grep acccc: "$program.log"; then exit 1; fi
done
