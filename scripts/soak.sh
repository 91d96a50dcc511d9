#!/usr/bin/env bash
# Plays 11,200 very fast games of Filotto against itself, and fails on any crash, failed search, illegal move,
# foul or overrun of the clock by more than the second that Gomocup tolerates.
# A tenth of a second a game keeps each engine at the end of its clock for most of its moves.
#
# Usage: scripts/soak.sh [FOLDER]    (where the two programs are; default: target/release)
set -euo pipefail
programs=${1:-target/release}
seed=0

play() {
    local summary
    seed=$((seed + 1))
    summary=$("$programs/filotto" match --engine "$programs/pbrain-filotto" --engine "$programs/pbrain-filotto" \
        --game-ms 100 --tolerance-ms 1000 --jobs 2 --seed $seed --rule "$1" --size "$2" --games "$3" "${@:4}" 2>&1) ||
        { echo "$summary" >&2 && exit 1; }
    echo "$*: $(grep '^Ended by' <<<"$summary")"
    # The runner prints a line for each fault and each failed search, and names each foul as a reason.
    if grep -E '^Game |^warning|^Ended by.*(overline|double-)' <<<"$summary" >&2; then
        exit 1
    fi
}

for rule in freestyle standard caro caro-overline renju pente pente-tournament g-pente repensi; do
    play $rule 15 500
    play $rule 19 200
    play $rule 9 200
    play $rule 21 100 --info 'thread_num 2'
    play $rule 15 50 --info 'pondering 1' --game-ms 250
    play $rule 13 50 --opening-rule swap2
done
play freestyle 20 400
play freestyle 5 100
play caro 22 100
play renju 22x9 200
for procedure in rif yamaguchi soosyrv-8 taraguchi-10; do
    play renju 15 100 --opening-rule $procedure
done
play pente 19 100 --opening-rule d-pente
