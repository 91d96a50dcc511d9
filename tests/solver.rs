//! `filotto solve`, as its users run it.
#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

const VCF: &str = "h8 a1 i8 a15 j8 o1";
const VCT: &str = "h8 a1 i8 a15 j9 o1 j10 g13";
const QUIET: &str = "h8 i9";
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/proof-v1.jsonl");

/// Runs `filotto solve --json`, and gives whether it succeeded, its objects and its stderr.
fn solve(arguments: &[&str]) -> (bool, Vec<Value>, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_filotto")).args(["solve", "--json"]).args(arguments).output().unwrap();
    let objects = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    (output.status.success(), objects, String::from_utf8(output.stderr).unwrap())
}

fn statuses(objects: &[Value]) -> Vec<&str> {
    objects.iter().map(|object| object["status"].as_str().unwrap()).collect()
}

fn file_of(text: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file").to_str().unwrap().to_owned();
    fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_past_a_bad_line() {
    let (_folder, path) = file_of(&format!("{VCT}\r\nh8 h8\r\n{QUIET}\r\n").repeat(20));
    let (succeeded, objects, errors) = solve(&[&path, "--rule", "freestyle", "--threads", "4"]);
    assert_eq!(statuses(&objects), ["win", "error", "none"].repeat(20));
    assert!(!succeeded && errors.contains("file:2:"), "{errors}");
}

#[test]
fn the_three_answers_are_kept_apart() {
    for (flags, status) in [(["--kind", "vct"], "win"), (["--kind", "vcf"], "none"), (["--nodes", "1"], "unknown")] {
        let (succeeded, objects, _) = solve(&["--rule", "freestyle", "--moves", VCT, flags[0], flags[1]]);
        assert_eq!((succeeded, statuses(&objects)), (true, vec![status]));
    }
}

#[test]
fn the_shortest_vcf_and_the_defences_are_given_on_request() {
    let (_, objects, _) = solve(&["--moves", VCF, "--shortest"]);
    assert_eq!((objects[0]["line"].as_array().unwrap().len(), &objects[0]["shortest"]), (3, &json!(true)));
    let (_, objects, _) = solve(&["--moves", "h8 a1 i8 a15 j8", "--kind", "vcf", "--defences"]);
    assert_eq!(objects[0]["holding"], json!([[6, 7], [10, 7]]));
}

#[test]
fn written_proofs_verify_and_an_old_file_outlives_a_run_without_a_win() {
    let (_folder, puzzles) = file_of(&format!("{VCF}\n{QUIET}\n{VCT}\n"));
    let proofs = format!("{puzzles}.jsonl");
    assert!(solve(&[&puzzles, "--rule", "freestyle", "--proof", &proofs]).0);
    assert!(solve(&["--moves", QUIET, "--proof", &proofs]).0);
    let (succeeded, objects, _) = solve(&["--verify", &proofs]);
    assert_eq!((succeeded, statuses(&objects)), (true, vec!["verified"; 2]));
}

#[test]
fn the_sample_proof_verifies_even_when_indented_but_not_when_tampered_with() {
    let sample = fs::read_to_string(SAMPLE).unwrap();
    let mut proof: Value = serde_json::from_str(&sample).unwrap();
    let indented = format!("{proof:#}");
    proof["steps"][0]["replies"].as_array_mut().unwrap().pop();
    let (_folder, path) = file_of(&format!("{sample}{proof}\n{indented}\n"));
    let (succeeded, objects, _) = solve(&["--verify", &path]);
    assert_eq!((succeeded, statuses(&objects)), (false, vec!["verified", "rejected", "verified"]));
}

#[test]
fn an_empty_file_proves_nothing() {
    let (_folder, path) = file_of("\n");
    let (succeeded, _, errors) = solve(&["--verify", &path]);
    assert!(!succeeded && errors.contains("holds no proof"), "{errors}");
}
