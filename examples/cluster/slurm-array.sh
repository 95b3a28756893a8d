#!/usr/bin/env bash
# Spreads `tdlemma verify` over a Slurm array, and merges the shards once they have all ended.
#
#   slurm-array.sh SHARDS FOLDER [OPTIONS OF verify...]
#
# FOLDER and the executable (TDLEMMA, or tdlemma on the PATH) must be visible from every node. Choose
# partitions and limits with sbatch's SBATCH_* variables. A shard that is requeued resumes.
set -euo pipefail

shards=${1:?give the number of shards}
folder=$(realpath --canonicalize-missing "${2:?give the output folder}")
shift 2
tdlemma=$(realpath "$(command -v "${TDLEMMA:-tdlemma}")")
mkdir -p "$folder"

array=$(sbatch --parsable --job-name=tdlemma --array="1-$shards" --output="$folder/shard-%a.log" \
  /dev/stdin "$tdlemma" "$folder" "$shards" "$@" <<'JOB'
#!/bin/bash
exec "$1" verify --shard "$SLURM_ARRAY_TASK_ID/$3" --out "$2/shard-$SLURM_ARRAY_TASK_ID" --resume "${@:4}"
JOB
)

# After any ending, since a shard that refutes a claim exits with 1.
sbatch --job-name=tdlemma-report --dependency="afterany:${array%;*}" --output="$folder/report.log" \
  /dev/stdin "$tdlemma" "$folder" <<'JOB'
#!/bin/bash
exec "$1" report "$2"/shard-*/ --out "$2"
JOB
