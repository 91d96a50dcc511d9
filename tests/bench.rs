//! The search's signature.

#![cfg(feature = "cli")]

use std::process::Command;

/// What `filotto bench` counts. It changes with the search and with the weights: see CONTRIBUTING.md.
const SIGNATURE: u64 = 734_376;

#[test]
fn the_bench_visits_the_same_nodes_on_every_machine() {
    let output = Command::new(env!("CARGO_BIN_EXE_filotto")).args(["bench", "--json"]).output().unwrap();
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(figures["nodes"], SIGNATURE);
}
