#!/bin/sh
# Runs a command, and prints all that it prints and then its status.
"$@" 2>&1
echo "status $?"
