#!/bin/sh
# Stands in for a linker or nvcc that is cut short. It links properly as many
# times as the file `passes` has lines, and then does what $FAULT says.
if [ -s passes ]; then
  sed -i 1d passes
  exec ld.lld "$@"
fi
for word; do
  [ "$last" = -o ] && echo 'half written' >"$word"
  last=$word
done
touch "$TMPDIR/left-by-tool"
sleep 300 &
echo $! >helper
eval "$FAULT"
wait
