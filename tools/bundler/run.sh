#!/usr/bin/env bash
# Runs the bundle's tests and benchmarks. It needs bash, awk and coreutils.
# Status: 0 if every answer was right, 1 if not, 2 for wrong usage, 3 with no GPU.
set -uo pipefail
shopt -s nullglob

readonly GOAL=0.90 SECONDS_PER_PROGRAM=60 TESTS_AT_ONCE=4 LINES_SHOWN=6
repeat=5 budget=450 launcher=()
bundle=$(dirname "$(readlink -f "$0")")

usage() {
  echo "usage: $0 [--repeat N] [--seconds N]" >&2
  echo "  --repeat N   runs of each benchmark ($repeat)" >&2
  echo "  --seconds N  the time for everything ($budget)" >&2
  exit 2
}

parse_arguments() {
  while (($#)); do
    [[ ${2-} =~ ^[1-9][0-9]{0,5}$ ]] || usage
    case $1 in
    --repeat) repeat=$2 ;;
    --seconds) budget=$2 ;;
    *) usage ;;
    esac
    shift 2
  done
}

# Runs program $2 with the arguments beside it, but not past second $1. What it
# prints goes to $3.out and $3.err. Gives 124, as timeout does, if time runs out.
# The words of $launcher come before the command.
launch() {
  local seconds=$(($1 - SECONDS)) arguments=() list=${2%/*}/arguments
  ((seconds > SECONDS_PER_PROGRAM)) && seconds=$SECONDS_PER_PROGRAM
  : >"$3.out" 2>"$3.err"
  ((seconds > 0)) || return 124
  [[ -f $list ]] && mapfile -t arguments <"$list"
  timeout -k 2 "$seconds" "${launcher[@]}" env LD_LIBRARY_PATH="$libraries" \
    "$2" "${arguments[@]}" </dev/null >"$3.out" 2>"$3.err"
}

# Reports that $1, whose files start with $3, failed with status $2.
complain() {
  case $2 in
  0) echo "FAIL $1: wrong output" ;;
  124) echo "FAIL $1: out of time" ;;
  *) echo "FAIL $1: status $2" ;;
  esac
  tail -q -n "$LINES_SHOWN" "$3.out" "$3.err" | awk '{ print "    " $0 }'
}

find_device() {
  launch "$budget" "$bundle/find-device" device
  local status=$?
  cat device.err >&2
  if ((status == 3)); then
    echo "No GPU: no NVIDIA driver or device was found. Nothing was run." >&2
    exit 3
  elif ((status != 0)); then
    echo "The bundle's programs cannot start here. Nothing was run." >&2
    exit 3
  elif [[ $(<"$bundle/target") == sim ]]; then
    echo "Device: simulated. The times say nothing about a GPU."
  else
    echo "Device: $(timeout 10 nvidia-smi -L 2>/dev/null || echo NVIDIA GPU)"
  fi
}

run_test() {
  local name=${1##*/} status
  mkdir "test-$name" && cd "test-$name" || return
  ACC_TIME=1 launch $((budget / 2)) "$1/program" run
  status=$?
  if ((status == 0)) && [[ $(cksum <run.out) == "$(cksum <"$1/expected")" ]]; then
    : >passed
  else
    # Of a wrong output, only the lines that were not expected are of interest.
    awk 'NR == FNR { want[FNR] = $0; next } want[FNR] != $0' "$1/expected" run.out >shown.out
    awk '/^Accelerator Kernel Timing|^total: / { exit } !/^case /' run.err >shown.err
    complain "$name" "$status" shown >complaint
  fi
}

run_tests() {
  local tests=("$bundle"/tests/*) test running=0
  for test in "${tests[@]}"; do
    ((++running > TESTS_AT_ONCE)) && wait -n
    run_test "$test" &
  done
  wait
  local passed=(test-*/passed) kernels
  cat /dev/null test-*/complaint
  kernels=$(awk '/^total: / { n += $2 } END { print n + 0 }' /dev/null test-*/run.err)
  echo "Tests: ${#passed[@]} passed, $((${#tests[@]} - ${#passed[@]})) failed;" \
    "$kernels kernels ran"
  ((kernels > 0)) || echo "FAIL: no test ran a kernel"
  ((${#passed[@]} == ${#tests[@]} && kernels > 0))
}

# Runs the program in folder $1, in the way that $2 names. Besides passing its own
# check, it must print a line of ACC_TIME that matches $3.
run_device_tasks() {
  local name="${1##*/}, $2" status
  ACC_TIME=1 launch $((budget * 3 / 4)) "$1/program" tasks
  status=$?
  if ((status != 0)); then
    complain "$name" "$status" tasks
  elif ! awk -v wanted="$3" '$0 ~ wanted { found = 1 } END { exit !found }' tasks.err; then
    echo "FAIL $name: no line of ACC_TIME matches $3"
  else
    awk -v name="$name" '/^compute time: / { time = " in " $3 " s" }
      /^device [0-9]+ .*: [0-9]+ tasks/ { sub(/^[^:]*: /, ""); tasks += $1 }
      /^peer: / && $2 + $5 { peer = "; " $0 }
      END { print "ok   " name ": " tasks " device tasks" time peer }' tasks.out tasks.err
    return 0
  fi
  return 1
}

# Both servers are on this machine, and may share a GPU.
run_remotely() {
  if [[ ! -e $bundle/lib/$REMOTE_LIBRARY ]]; then
    echo "SKIP ${1##*/}, two servers: the bundle was built without MPI"
  elif [[ $(mpirun --version 2>&1) != *open-mpi* ]]; then
    echo "SKIP ${1##*/}, two servers: Open MPI's mpirun is not on the PATH"
  else
    local launcher=(mpirun -n 3 --allow-run-as-root --oversubscribe --bind-to none
      --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo)
    ACCCC_SERVERS=2 ACCCC_LOCAL_DEVICES=0 run_device_tasks "$1" "two servers" \
      '^peer: [1-9][0-9]* bytes direct, 0 bytes through the client'
  fi
}
readonly REMOTE_LIBRARY=libacccc-remote.so.0

run_task_programs() {
  local folder status=0 busy='^device [0-9]+ [(]local[)]: [1-9]'
  for folder in "$bundle"/tasks/*; do
    run_device_tasks "$folder" local "$busy" || status=1
    NX_GPUMAXMEM=$(($(<"$folder/bytes") / 4)) \
      run_device_tasks "$folder" "a quarter of the data fits" "$busy" || status=1
    run_remotely "$folder" || status=1
  done
  return "$status"
}

# Adds a time to $1.$2.times. The last one printed is that of the full size.
time_build() {
  launch "$budget" "$bundle/benchmarks/$1/$2" "$1.$2"
  local status=$?
  if ((status == 0)) && [[ $(tail -n 1 "$1.$2.out") == "check: passed" ]]; then
    awk '/^compute time: / { t = $3 } END { print t }' "$1.$2.out" >>"$1.$2.times"
  else
    complain "$1 ($2)" "$status" "$1.$2"
    : >"$1.failed"
  fi
}

# The builds take turns in changing order, so that a slow spell falls on both.
# No round starts that is unlikely to end in time.
time_benchmarks() {
  local order=(acccc cuda) started name build
  for ((rounds = 1; ; rounds++)); do
    started=$SECONDS
    for name in "$@"; do
      for build in "${order[@]}"; do
        [[ -e $name.failed || ! -e $bundle/benchmarks/$name/$build ]] || time_build "$name" "$build"
      done
    done
    order=("${order[1]}" "${order[0]}")
    ((rounds < repeat && SECONDS + (SECONDS - started) * 5 / 4 < budget)) || break
  done
}

# Prints the median of the times in a file, and their range over it in percent.
summarize() {
  sort -g "$1" | awk '{ t[NR] = $1 < 1e-6 ? 1e-6 : $1 }
    END { m = (t[int((NR + 1) / 2)] + t[int(NR / 2) + 1]) / 2
          print m, 100 * (t[NR] - t[1]) / m }'
}

# A benchmark that counts its bytes or its operations gets rates in place of times.
print_row() {
  local count peer="0 0" goal=$GOAL
  [[ -e $bundle/benchmarks/$1/goal ]] && goal=$(<"$bundle/benchmarks/$1/goal")
  [[ -e $1.cuda.times ]] && peer=$(summarize "$1.cuda.times")
  count=$(awk '/^bytes moved: / { n = $3 " GB/s" } /^operations: / { n = $2 " GFLOPS" }
    END { print n }' "$1.acccc.out")
  echo "$1 $(summarize "$1.acccc.times") $peer $count" |
    awk -v goal="$goal" -v row="$ROW" '
      function cell(s) { return $6 ? sprintf("%.1f %s", $6 / s / 1e9, $7) : sprintf("%.4f s", s) }
      !$4 { printf row, $1, cell($2), sprintf("%.0f%%", $3), "none", "", ""; next }
      { printf row, $1, cell($2), sprintf("%.0f%%", $3), cell($4), sprintf("%.2f", $4 / $2),
          goal ": " ($4 / $2 >= goal ? "met" : "MISSED") }'
}
readonly ROW='| %-10s | %-14s | %-6s | %-14s | %-5s | %-12s |\n'

run_benchmarks() {
  local names=("$bundle"/benchmarks/*) name rounds
  ((${#names[@]} > 0)) || return 0
  names=("${names[@]##*/}")
  time_benchmarks "${names[@]}"
  local failed=(*.failed)
  echo "Benchmarks: $((${#names[@]} - ${#failed[@]})) passed, ${#failed[@]} failed;" \
    "medians of $rounds runs"
  echo "The peer is hand-written CUDA; for the triad, a device-to-device copy;"
  echo "for sgemm, cuBLAS without tensor cores."
  echo
  printf "$ROW" benchmark acccc spread peer ratio goal --- --- --- --- --- ---
  for name in "${names[@]}"; do
    [[ -e $name.failed ]] || print_row "$name"
  done
  ((${#failed[@]} == 0))
}

parse_arguments "$@"
export LC_ALL=C ACCCC_VERSIONS=device NVIDIA_TF32_OVERRIDE=0
unset ACC_TIME ACC_NOTIFY
libraries=$bundle/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
# cuBLAS is too large to travel, so it comes from this machine's Toolkit.
if nvcc=$(command -v nvcc); then
  libraries+=:$(dirname "$(readlink -f "$nvcc")")/../lib64
fi
scratch=$(mktemp -d) || exit 1
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1

find_device
status=0
run_tests || status=1
run_task_programs || status=1
run_benchmarks || status=1
echo
echo "$( ((status == 0)) && echo PASSED || echo FAILED) in $SECONDS s"
exit "$status"
