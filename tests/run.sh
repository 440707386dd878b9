#!/bin/bash
# Runs suites side by side and adds up their results. A suite is a cmocka program, or the word
# "goldens" for the goldens of $LESSONS, which holds their options too.
# $CAROM is the program under test.
set -u

logs=out/test-logs

log_of() {
    local name=${1##*tests/}
    echo "$logs/${name//\//-}.log"
}

# Prints the numbers passed and failed, from cmocka's lines or a closing "N passed, N failed".
count_results() {
    awk '/^\[ RUN      \]/ { started++ }
         /^\[       OK \]/ { passed++ }
         match($0, /[0-9]+ passed, [0-9]+ failed/) { closing = substr($0, RSTART) }
         END {
             if (started) print passed + 0, started - passed
             else { split(closing, words, " "); print words[1] + 0, words[3] + 0 }
         }' "$1"
}

run_suite() {
    local suite=$1 log status passed failed
    log=$(log_of "$suite")
    if [ "$suite" = goldens ]; then
        # shellcheck disable=SC2086 # a list of words
        "$CAROM" golden check --dir tests/golden $LESSONS
    else
        "$suite"
    fi >"$log" 2>&1 </dev/null
    status=$?
    read -r passed failed < <(count_results "$log")
    # A crash, a leak or a suite that ran nothing is a failure even if no test says so.
    if ((failed == 0 && (status != 0 || passed == 0))); then
        failed=1
    fi
    echo "$passed $failed" >"$log.count"
    printf '  %-4s %s (%d in %d s)\n' "$( ((failed)) && echo FAIL || echo ok)" "${suite##*tests/}" \
        "$passed" "$SECONDS"
}

: "${1:?name at least one suite}"
rm -rf "$logs"
mkdir -p "$logs"
export logs
export -f log_of count_results run_suite
# shellcheck disable=SC2016 # expanded by the inner shell
printf '%s\n' "$@" | xargs -n 1 -P "${TEST_JOBS:-$(nproc)}" bash -c 'run_suite "$1"' run_suite

all_passed=0
all_failed=0
for suite; do
    log=$(log_of "$suite")
    read -r passed failed <"$log.count" || { passed=0 failed=1; }
    if ((failed)); then
        printf '\n--- %s\n' "$suite"
        grep -av -e '^\[ RUN      \]' -e '^\[       OK \]' "$log"
    fi
    ((all_passed += passed, all_failed += failed))
done
echo "$all_passed passed, $all_failed failed"
((all_failed == 0))
