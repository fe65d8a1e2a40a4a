#!/bin/bash
# usage: fuzz/run.sh [SECONDS] [TARGET...]
# Fuzzes each target (by default all) for SECONDS (by default 60) with libFuzzer and AddressSanitizer.
# Exits with 1 if any input did harm. What was learnt is kept in .build/fuzz for the next run.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$root/.build/fuzz

seconds=60
if [[ ${1:-} =~ ^[0-9]+$ ]]; then seconds=$1 && shift; fi
mapfile -t known < <(ls "$root/fuzz/seeds")
targets=("${@:-${known[@]}}")
for target in "${targets[@]}"; do
  if [[ " ${known[*]} " != *" $target "* ]]; then
    echo "error: there is no target \"$target\"; use any of: ${known[*]}" >&2
    exit 2
  fi
done

mkdir -p "$work/package" "$work/faults"
for folder in Sources Resources; do ln -sfn "$root/$folder" "$work/package/$folder"; done
ln -sfn "$root/fuzz/Sources" "$work/package/fuzz"
cat "$root/Package.swift" "$root/fuzz/targets.swift" >"$work/package/Package.swift"
swift build --package-path "$work/package" -c release --product riffle-fuzz -debug-info-format none \
  -Xswiftc -use-ld=lld -Xswiftc -sanitize=fuzzer,address -Xswiftc -gline-tables-only -Xcc -fsanitize=fuzzer-no-link,address
fuzzer=$work/package/.build/release/riffle-fuzz

# The leak check cannot follow Swift's tagged pointers. A real leak shows as a run past the limit on memory.
export ASAN_OPTIONS=detect_leaks=0:handle_sigill=1:quarantine_size_mb=64:malloc_context_size=0
export SWIFT_BACKTRACE=enable=no
{ "$fuzzer" words && cat "$root/fuzz/words.dict"; } >"$work/words.dict"
status=0
TIMEFORMAT='  %U s user, %S s system'
for target in "${targets[@]}"; do
  log=$work/$target.log
  mkdir -p "$work/corpus/$target"
  echo "$target"
  # To libFuzzer no time at all means no end, so 0 only replays what is known.
  if ((seconds > 0)); then length=-max_total_time=$seconds; else length=-runs=0; fi
  if time "$fuzzer" "$target" "$length" -max_len=4096 -timeout=60 -rss_limit_mb=2048 -dict="$work/words.dict" \
    -artifact_prefix="$work/faults/$target-" "$work/corpus/$target" "$root/fuzz/seeds/$target" 2>"$log"; then
    awk '/DONE/ { print "  " substr($1, 2) " runs, " $4 " edges, no fault" }' "$log"
  else
    status=1
    grep -E 'Fatal error|ERROR|^ +#[0-9] |Test unit written' "$log" | head -n 20 || true
    echo "  the whole report is in $log; replay with: $fuzzer $target FILE"
  fi
done
exit $status
