#!/bin/sh
# build.sh BUILD DIR NAME: makes DIR/NAME of NAME.cpp, and beside it the
# simulated device's kernels and the mock of the CUDA driver.
set -e
inputs=$(dirname "$0")
flags="-std=c++20 -O0 -g -I$inputs/../../../runtime -I$1/include"
mkdir -p "$2"
clang --config="$1/include/acccc/sim/module.cfg" -O1 -x c++ \
  "$inputs/kernel.cu" -o "$2/kernels.so"
clang++ $flags -shared -fPIC "$inputs/mock-cuda.cpp" -o "$2/libcuda.so.1"
clang++ $flags "$inputs/$3.cpp" -L"$1/lib" -Wl,-rpath,"$1/lib" -lacccc -o "$2/$3"
