#!/bin/sh
# Usage: fuzz.sh NAME SECONDS. Runs build/fuzz/tests/fuzz/NAME_fuzz, and keeps what it learns.
set -eu
name=$1
seconds=$2
work=build/fuzz/work/$name
mkdir -p "$work/corpus"

set -- -max_total_time="$seconds" -timeout=20 -artifact_prefix="$work/" "$work/corpus"
if [ -d "tests/fuzz/corpus/$name" ]; then set -- "$@" "tests/fuzz/corpus/$name"; fi
if [ -f "tests/fuzz/$name.dict" ]; then set -- "$@" -dict="tests/fuzz/$name.dict"; fi

if "build/fuzz/tests/fuzz/${name}_fuzz" "$@" >"$work/log" 2>&1; then
    echo "ok   fuzz $name ($(grep '^Done ' "$work/log"))"
else
    tail -n 80 "$work/log"
    echo "FAIL fuzz $name: the input and the whole log are in $work/"
    exit 1
fi
