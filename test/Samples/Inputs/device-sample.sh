# Usage: device-sample.sh ACCCC CLANG NAME PROGRAM [MPIRUN...]
# Builds a sample of device tasks as PROGRAM, with no warning. It must give the
# sequential result on 1, 2 and 4 simulated devices, also when each has room for a
# quarter of the data. They are local, or else remote by way of each MPIRUN command.
set -euo pipefail
acccc=$1 clang=$2 name=$3 program=$4
shift 4
samples=$(dirname "$0")/../../../samples
folder=$samples/tasks/$name

case $name in
cholesky)
  # 36 tiles of 63 columns, which are 72 numbers apart.
  arguments=(--size 500 --tile 70) bytes=$((36 * 63 * 72 * 8)) tasks=120
  sources=("$folder"/{main,tasks,tiles}.c -lopenblas)
  # A GPU's version rounds in its own way. The determinant must still agree.
  inexact='^digest|^residual'
  ;;
nbody)
  # 8 blocks, whose last thread block is ragged.
  arguments=(--size 1030 --block 130 --rounds 2) bytes=$((1040 * 40)) tasks=144
  sources=("$folder"/*.c) inexact='^$'
  ;;
esac
sources+=("$samples/common/support.c" -lm)
export OPENBLAS_NUM_THREADS=1 ACCCC_VERSIONS=device ACC_TIME=1

results() { "$@" "${arguments[@]}" 2>"$program.report" | grep -v '^compute time'; }
exact() { grep -Ev "$inexact" "$1"; }
# Adds up what follows the given words in the devices' lines.
total() {
  sed -nE "s/^device .*[:,] ([0-9]+) $1.*/\1/p" "$program.report" |
    awk '{ sum += $1 } END { print sum + 0 }'
}

# Takes the number of devices, and a command that starts the program on them.
check() {
  local count=$1 memory
  shift
  for memory in $((bytes * 4)) $((bytes / 4)); do
    echo "$count devices of $memory bytes: $*" >&2
    ACCCC_SIM_MEMORY=$memory results "$@" | diff "$program.expected" - >&2
    (($(total tasks) == tasks))
    ((count == 1)) ||
      grep -Eq '^peer: [1-9][0-9]* bytes direct, 0 bytes through the client' "$program.report"
  done
  # A lone device must have fetched some data again.
  ((count > 1 || $(total 'bytes in') > bytes))
}

trap '(($? == 0)) || cat "$program.report" >&2' EXIT
: >"$program.report"
"$clang" -O2 -w -ffp-contract=off "${sources[@]}" -o "$program.sequential"
"$acccc" --ompss -ta=sim -Kieee -Werror "$folder"/*.cu "${sources[@]}" -o "$program"
results "$program.sequential" >"$program.sequential.out"
results "$program" >"$program.expected"
diff <(exact "$program.sequential.out") <(exact "$program.expected") >&2

for count in 1 2 4; do
  (($# > 0)) || check "$count" env ACCCC_SIM_DEVICES="$count" "$program"
  for mpirun in "$@"; do
    read -ra words <<<"$mpirun"
    check "$count" env ACCCC_SERVERS="$count" ACCCC_LOCAL_DEVICES=0 \
      "${words[@]}" -n $((count + 1)) "$program"
    grep -q '^device 0 (rank 1)' "$program.report"
  done
done
