//! Joins libFuzzer to the target that `FILOTTO_FUZZ` names. `scripts/fuzz.sh` builds and runs it.
#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
static TARGET: std::sync::LazyLock<filotto::fuzzing::Target> = std::sync::LazyLock::new(|| {
    let wanted = std::env::var("FILOTTO_FUZZ").unwrap_or_default();
    filotto::fuzzing::TARGETS.iter().find(|(name, _)| *name == wanted).expect("FILOTTO_FUZZ names a target").1
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));

#[cfg(not(fuzzing))]
fn main() {
    eprintln!("The fuzzer needs an instrumented build: run scripts/fuzz.sh.");
}
