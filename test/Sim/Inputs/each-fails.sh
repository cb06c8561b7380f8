# Usage: each-fails.sh PROGRAM SOURCE
# Each CASE of SOURCE must end with status 1, and print what the FileCheck lines
# with its name as their prefix say.
set -uo pipefail
program=$1 source=$2 failures=0
for name in $(sed -n 's/^CASE(\(\w*\)).*/\1/p' "$source"); do
  printed=$("$program" "$name" 2>&1)
  status=$?
  if [[ $status != 1 ]] || ! FileCheck --check-prefix="$name" "$source" <<<"$printed"; then
    echo "case $name ended with status $status: $printed"
    failures=$((failures + 1))
  fi
done
exit $failures
