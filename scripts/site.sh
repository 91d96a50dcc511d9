#!/usr/bin/env bash
# Builds the browser board as a static site, with the engine as wasm, into target/site.
# It needs `rustup target add wasm32-unknown-unknown`.
set -euo pipefail
cd "$(dirname "$0")/.."

target=${CARGO_TARGET_DIR:-target}
site=$target/site
# The stack is as large as a native search's. The paths of this machine stay out of the panic messages.
flags=(--cfg filotto_site -Ctarget-feature=+simd128 -Clink-arg=-zstack-size=33554432 -Cstrip=symbols
    "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --locked --release --package filotto-wasm --target wasm32-unknown-unknown

rm -rf "$site"
mkdir -p "$site/weights"
cp -R web/page/. "$site"
cp -R web/site/. "$site"
cp weights/*.bin "$site/weights"
cp "$target/wasm32-unknown-unknown/release/filotto_wasm.wasm" "$site/engine.wasm"
links='<link rel="manifest" href="manifest.json"><link rel="apple-touch-icon" href="icon-192.png">'
sed "s|</title>|&$links|" web/page/index.html >"$site/index.html"

version=$(cd "$site" && find . -type f | LC_ALL=C sort | xargs cat | cksum | cut -d' ' -f1)
files=$(cd "$site" && find . -type f ! -name '*.bin' ! -name service-worker.js | LC_ALL=C sort | sed 's/.*/"&",/' | tr -d '\n')
{
    echo "globalThis.SITE = { VERSION: \"$version\", FILES: [$files] };"
    cat web/site/service-worker.js
} >"$site/service-worker.js"
echo "$site"
