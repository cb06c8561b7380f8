# Usage: task-sample.sh ACCCC CLANG NAME PROGRAM FLAGS ARGUMENTS...
# Builds a sample of samples/tasks, with no warning. For each string of
# arguments, it must pass its check and print what the sequential build prints,
# at several thread counts. Prints the sequential build's output.
set -euo pipefail
acccc=$1 clang=$2 name=$3 program=$4
read -ra flags <<<"$5"
shift 5
samples=$(dirname "$0")/../../../samples

inputs=(-O2 -ffp-contract=off "$samples/common/support.c" -lm)
for source in "$samples/tasks/$name"/*.c; do
  [[ $source == */expert.c ]] || inputs+=("$source")
done
"$acccc" -Werror "${inputs[@]}" "${flags[@]}" -o "$program"
"$clang" "${inputs[@]}" "${flags[@]/--ompss/-w}" -o "$program.sequential"
# Ignored directives would give the right answers too.
[[ $(llvm-nm "$program") == *acccc_task_submit* ]]

results() { "$@" | grep -v '^compute time'; }
for arguments in "$@"; do
  read -ra words <<<"$arguments"
  results "$program.sequential" "${words[@]}" | tee "$program.expected"
  for threads in 1 2 16; do
    echo "$arguments on $threads threads" >&2
    ACC_NUM_CORES=$threads results "$program" "${words[@]}" |
      diff "$program.expected" - >&2
  done
done
