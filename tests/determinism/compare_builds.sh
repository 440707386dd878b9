#!/bin/bash
# Every build of carom that is named must give what the first one gives: the same bytes in each
# output of $LESSONS and $SCENES, state hashes included, and the same pixels in golden frames.
set -euo pipefail
read -ra lessons <<<"${LESSONS:?}"
read -ra scenes <<<"${SCENES:?}"

results=$(mktemp -d out/determinism/results-XXXXXX)

run_build() {
    "$1" verify --quiet --out "$2/lessons" "${lessons[@]}"
    # Some of these scenes warn or fail a check on purpose, so what is printed is compared, not shown.
    "$1" verify --quiet --no-log --out "$2/scenes" "${scenes[@]}" >"$2/printed.txt" 2>&1 ||
        [ $? -eq 1 ] || { cat "$2/printed.txt" >&2; exit 1; }
}

first=$1
shift
run_build "$first" "$results/first"
"$first" golden update --quiet --fps 10 --dir "$results/goldens" "${lessons[@]}"

for other; do
    run_build "$other" "$results/other"
    diff --recursive --brief "$results/first" "$results/other"
    "$other" golden check --quiet --fps 10 --dir "$results/goldens" "${lessons[@]}"
    echo "$other gives the state hashes, logs and pixels of $first"
    rm -r "$results/other"
done
rm -r "$results"
