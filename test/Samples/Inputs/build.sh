# Usage: build.sh CLANG NAME PROGRAM COMPILER [flags] FILE
# Builds a sample as PROGRAM, with FILE of its folder as the compute part.
set -euo pipefail
clang=$1 name=$2 program=$3 file=${!#}
compiler=("${@:4:$#-4}")
samples=$(cd "$(dirname "$0")/../../../samples" && pwd)

mkdir -p "$program.objects"
cd "$program.objects"
rm -f ./*.o
for source in "$samples"/common/*.c "$samples/$name"/*.c; do
  [[ $source == */kernels.c || $source == */expert.c ]] || "$clang" -O1 -c "$source"
done
"${compiler[@]}" "$samples/$name/$file" ./*.o -lm -o "$program"
