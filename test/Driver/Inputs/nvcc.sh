#!/bin/sh
# Stands in for nvcc, and notes its arguments in the file `calls`.
case $1 in
--list-gpu-code) printf 'sm_75\nsm_80\nsm_90\n' ;;
--version) echo 'Cuda compilation tools, release 12.4, V12.4.99' ;;
*)
  echo "$*" >>calls
  echo 'what nvcc said'
  for last; do :; done
  echo 'the image' >"$last"
  exit "${NVCC_STATUS:-0}"
  ;;
esac
