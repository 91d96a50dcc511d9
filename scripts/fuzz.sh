#!/usr/bin/env bash
# Fuzzes one reader of outside input with libFuzzer. It needs a C++ compiler, and no nightly Rust.
# The corpus and any input that fails are kept in target/fuzz/TARGET.
#
# Usage: scripts/fuzz.sh TARGET [SECONDS]    (default: 600)
set -euo pipefail
cd "$(dirname "$0")/.."

target=${1:-} seconds=${2:-600}
build=${CARGO_TARGET_DIR:-target}/fuzz
work=$build/$target
samples=tests/samples

# The quoted words in a reader's source make its dictionary.
case $target in
protocol) sources=(src/protocol/{parser,setting}.rs src/rules/rule.rs src/opening/{action,procedure}.rs) ;;
records) sources=(src/record src/types/moves) seeds=("$samples"/records/*) ;;
libraries) sources=(src/record/renlib.rs) ;;
databases) sources=(src/book/yixin{,.rs}) seeds=("$samples"/yixin*) ;;
openings) sources=(src/opening/action.rs) ;;
results) sources=(src/tools/matches/{journal,played}.rs src/rules/rule.rs) seeds=("$samples"/match-*) ;;
proofs) sources=(src/solver/proof.rs src/rules/rule.rs) seeds=("$samples"/proof-*) ;;
weights) sources=(src/rules/rule.rs) seeds=("$samples"/weights-*) ;;
games) sources=(src/rules/rule.rs) seeds=("$samples"/games-*) ;;
*) echo "error: choose protocol, records, libraries, databases, openings, results, proofs, weights or games" >&2 && exit 2 ;;
esac
mkdir -p "$work/corpus"
# libFuzzer refuses an empty dictionary, and a binary format may have no words.
{ echo '"filotto"' && grep -rohE '"[A-Za-z0-9_=-]{2,24}"' "${sources[@]}" || true; } | sort -u >"$work/words"
case $target in
libraries) tail -c +21 "$samples"/records/study.lib >"$work/corpus/study" ;;
protocol)
    awk -v to="$work/corpus/manual-" '/^```console/ { n++ } n && /^> / { print substr($0, 3) >(to n) }' protocol.md
    printf 'START 15\nyxedittextdatabase "two\n\\"lines"7,7\ndone\nINFO draw_after 2\nBEGIN\n' >"$work/corpus/comment"
    ;;
openings)
    printf 'h8i9j10 # labels\n0,0, 1,-1\n' >"$work/corpus/book"
    echo 'place h8 h9 j10; swap; place i9; declare 2; stay; offer g9 j9; pick j9' >"$work/corpus/actions"
    ;;
*) cp "${seeds[@]}" "$work/corpus" ;;
esac

# Naming the platform keeps the instrumentation out of build scripts.
host=$(rustc --print host-tuple)
coverage=$(printf ' -Cllvm-args=-sanitizer-coverage-%s' level=4 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module$coverage" \
    cargo build --locked --profile fuzz --example fuzz --target "$host" --target-dir "$build/build"

FILOTTO_FUZZ=$target "$build/build/$host/fuzz/examples/fuzz" "$work/corpus" -dict="$work/words" \
    -artifact_prefix="$work/" -max_len=2048 -len_control=0 -timeout=30 -malloc_limit_mb=17000 -max_total_time="$seconds"
