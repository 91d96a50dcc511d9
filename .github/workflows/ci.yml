name: CI

on: [push, pull_request]

permissions:
  contents: read

env:
  # Each release of Rust brings new lints, so the toolchain moves only by a commit that satisfies them.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component rustfmt,clippy --target wasm32-unknown-unknown
      - run: .ci/run

  oldest-rust:
    runs-on: ubuntu-24.04
    env:
      # The rust-version of Cargo.toml.
      RUSTUP_TOOLCHAIN: 1.94.0
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: cargo check --locked --all-targets

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: cargo test --locked

  archives:
    runs-on: ubuntu-24.04
    # An older system than the runner's, so that the Linux programs need no recent C library.
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update && apt-get install -y gcc-mingw-w64-x86-64-win32 zip
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --target x86_64-pc-windows-gnu
      - run: scripts/release.sh
      - uses: actions/upload-artifact@v7
        with:
          name: archives
          path: target/dist
