#!/usr/bin/env bash
# Fuzzes every reader at once for this many seconds, starting from files that the product writes.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
seconds=${1:-600}
readers=(problem csv witness statement results guard)
tdlemma=$root/build/tdlemma
mkdir -p "$root/build/fuzz" && cd "$root/build/fuzz" && mkdir -p "${readers[@]}"

cp "$root"/examples/*.json problem
cp "$root"/examples/*.csv csv
cp "$root"/properties/witnesses/*.json witness
echo 'min(a, sqrt(2*η))^-1.5e0 <= exp(-a)/(1 - pi)' >statement/seed
"$tdlemma" verify neural.regularity.finite rate.variance --cases 9 --json --out out >results/seed
for options in "dqn --model mlp" "n-step" "neural-td --level stream" "soft-q --model tabular" "lstd" "value-iteration"; do
  # shellcheck disable=SC2086
  { "$tdlemma" guard --algorithm $options --case 1 --export - && printf '\f{"weights": [[1], [2]], "values": [1, 2]}'; } >"guard/${options%% *}"
done
{
  "$tdlemma" guard --algorithm neural-td --level audit --export -
  printf '\f{"gamma": 0.5, "transitions": [[[1]]], "rewards": [[2]], "features": [[1]], "signs": [1], "radius": 1, "step_size": 0.1, "iterates": [[[1]], [[2]]]}'
} >guard/audit

jobs=()
for reader in "${readers[@]}"; do
  TDLEMMA_READER=$reader "$root/build/address/tests/tdlemma_fuzz" "$reader" -max_total_time="$seconds" \
    -timeout=60 -artifact_prefix="$reader-" >"$reader.log" 2>&1 &
  jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do wait "$job" || status=1; done
tail --lines=1 ./*.log
exit $status
