# Builds a sample with acccc, with and without --ignore-cost, and its OpenMP
# peer. Each build must pass its own check at several thread counts. Prints the
# loops that ran on three threads.
set -euo pipefail
acccc=$1 clang=$2 name=$3 program=$4
shift 4
build() { bash "$(dirname "$0")/build.sh" "$clang" "$name" "$@"; }

build "$program" "$acccc" kernels.c
build "$program.eager" "$acccc" --ignore-cost kernels.c
build "$program.expert" "$clang" -O2 -fopenmp expert.c

export OMP_WAIT_POLICY=passive
for build in "$program"{,.eager,.expert}; do
  for threads in 1 2 3 8; do
    echo "$build on $threads threads" >&2
    ACC_NUM_CORES=$threads OMP_NUM_THREADS=$threads "$build" "$@" >&2
  done
done
ACC_NUM_CORES=3 ACC_NOTIFY=1 "$program.eager" "$@" 2>&1 |
  sed -n 's/^launch .* \(line=[0-9]*\) threads=3$/\1/p' | sort -u
