#!/usr/bin/env bash
# Builds the release archives into target/dist, on Linux. CONTRIBUTING.md lists what it needs.
#
# Usage: scripts/release.sh [linux] [windows]    (default: both)
set -euo pipefail
cd "$(dirname "$0")/.."

readonly WINDOWS=x86_64-pc-windows-gnu
# Gomocup refuses a larger archive.
readonly MAX_ZIP_BYTES=8000000
readonly MANUAL=(README.md LICENSE protocol.md CONTRIBUTING.md docs)

version=$(cargo pkgid | sed 's/.*[#@]//')
build=${CARGO_TARGET_DIR:-target}
mkdir -p "$build/dist"
dist=$(realpath "$build/dist")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

linux() {
    local name="filotto-$version-linux-$(uname -m)"
    cargo build --locked --release
    mkdir "$stage/$name"
    cp -r "$build"/release/{filotto,pbrain-filotto} "${MANUAL[@]}" "$stage/$name"
    tar -C "$stage" --owner=0 --group=0 -czf "$dist/$name.tar.gz" "$name"
}

windows() {
    local name="filotto-$version-windows-x86_64" engine_zip="$dist/pbrain-filotto-$version-gomocup.zip"
    # The weights and SQLite leave no room for symbols.
    local -x CARGO_PROFILE_RELEASE_STRIP=true
    if [[ -d $(rustc --print target-libdir --target $WINDOWS) ]]; then
        cargo build --locked --release --target $WINDOWS
    else
        # With no standard library for Windows installed, one is built from rust-src. That one cannot unwind.
        RUSTC_BOOTSTRAP=1 CARGO_PROFILE_RELEASE_PANIC=abort \
            cargo build --locked --release --target $WINDOWS -Zbuild-std=std,panic_abort
    fi
    mkdir "$stage/$name"
    cp -r "$build/$WINDOWS/release/filotto.exe" "${MANUAL[@]}" "$stage/$name"
    cp "$build/$WINDOWS/release/pbrain-filotto.exe" "$stage/pbrain-filotto64.exe"
    rm -f "$dist/$name.zip" "$engine_zip"
    (cd "$stage" && zip -9qr "$dist/$name.zip" "$name" && zip -9q "$engine_zip" pbrain-filotto64.exe)
    if (($(wc -c <"$engine_zip") >= MAX_ZIP_BYTES)); then
        echo "error: $engine_zip is too large for Gomocup" >&2
        exit 1
    fi
}

(($#)) || set -- linux windows
for system in "$@"; do
    case $system in
    linux | windows) "$system" ;;
    *) echo "error: no archive for $system: choose linux or windows" >&2 && exit 2 ;;
    esac
done
ls -l "$dist"
