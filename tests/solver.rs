//! `filotto solve` and `filotto puzzles`, as their users run them.
#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

const VCF: &str = "h8 a1 i8 a15 j8 o1";
const VCT: &str = "h8 a1 i8 a15 j9 o1 j10 g13";
const QUIET: &str = "h8 i9";
/// Black wins by threats, and has no VCT.
const MISE: &str = "g9 f10 h7 h6 i8 j8 j9 g6 h9 i9 g10 j7 k10 l11 g8 g11";
const SAMPLES: [&str; 2] = [include_str!("samples/proof-v1.jsonl"), include_str!("samples/proof-v2.jsonl")];

fn filotto(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_filotto")).args(arguments).output().unwrap()
}

fn text(arguments: &[&str]) -> String {
    String::from_utf8(filotto(arguments).stdout).unwrap()
}

/// Runs `filotto solve --json`, and gives whether it succeeded, its objects and its stderr.
fn solve(arguments: &[&str]) -> (bool, Vec<Value>, String) {
    json_of("solve", arguments)
}

fn json_of(command: &str, arguments: &[&str]) -> (bool, Vec<Value>, String) {
    let output = filotto(&[&[command, "--json"], arguments].concat());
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
fn the_sample_proofs_verify_even_when_indented_but_not_when_tampered_with() {
    for sample in SAMPLES {
        let mut proof: Value = serde_json::from_str(sample).unwrap();
        let indented = format!("{proof:#}");
        proof["steps"][0]["replies"].as_array_mut().unwrap().pop();
        let (_folder, path) = file_of(&format!("{sample}{proof}\n{indented}\n"));
        for manner in ["--threads=1", "--in-full"] {
            let (succeeded, objects, _) = solve(&["--verify", &path, manner]);
            assert_eq!((succeeded, statuses(&objects)), (false, vec!["verified", "rejected", "verified"]));
        }
    }
}

#[test]
fn with_no_kind_a_win_by_threats_is_found_and_named_and_a_none_says_what_it_rules_out() {
    for (moves, kind) in [(VCF, "vcf"), (VCT, "vct"), (MISE, "threats")] {
        let (_, objects, _) = solve(&[moves, "--rule", if kind == "vct" { "freestyle" } else { "renju" }]);
        assert_eq!((&objects[0]["status"], &objects[0]["kind"]), (&json!("win"), &json!(kind)));
    }
    assert!(
        text(&["solve", MISE, "--kind", "vct"]).contains("none: Black has no VCT, that is, no win by fours and threes")
    );
    assert_eq!(solve(&[QUIET]).1[0]["ruled_out"], "threats");
}

#[test]
fn a_position_is_given_as_to_analyse_and_all_lists_its_winning_moves() {
    let (_folder, path) = file_of(&format!("{VCF} g8 f8\n"));
    let ways: [&[&str]; 5] = [
        &["h8", "a1", "i8", "a15", "j8", "o1"],
        &[&path, "--move", "6"],
        &[&path, "--move", "4", "--then", "j8 o1"],
        &["--black", "h8,i8,j8", "--to-move", "black"],
        &["--black", "h8 i8", "--white", "a1 a15", "--moves", "j8 o1"],
    ];
    for way in ways {
        let (_, objects, errors) = solve(&[way, &["--all", "--kind", "vcf"]].concat());
        assert_eq!(
            (&objects[0]["winning"], &objects[0]["unknown"]),
            (&json!([[6, 7], [10, 7]]), &json!([])),
            "{errors}"
        );
    }
    assert!(solve(&[&path, "--black", "h8"]).2.contains("not both"));
    assert!(solve(&[&path, "--move", "9"]).2.contains("the game has 8 moves"));
    assert!(solve(&["missing.sgf"]).2.contains("missing.sgf"));
}

#[test]
fn pente_org_labels_and_colours_are_read_and_printed() {
    let answer =
        text(&["solve", "--rule", "pente", "--notation", "pente-org", "--all", "--kind=vcf", "K10 A1 L10 A19 M10 T1"]);
    assert!(answer.contains("win: White wins by VCF in 2") && answer.contains("winning moves: J10 N10"), "{answer}");
}

#[test]
fn a_proof_file_is_no_input_and_unknown_is_not_called_no_win() {
    let (_folder, path) = file_of(&format!("{MISE}\n"));
    assert!(solve(&[&path, "--proof", &path]).2.contains("is also an input"));
    let (succeeded, _, note) = solve(&[&path, "--nodes", "1", "--proof", &format!("{path}.jsonl")]);
    assert!(succeeded && note.contains("no win was found"), "{note}");
}

#[test]
#[cfg(unix)]
fn an_interrupt_keeps_the_finished_proofs() {
    use std::io::{BufRead, BufReader};

    // The second position takes for ever.
    let (_folder, path) = file_of(&format!("{VCF}\nh8\n"));
    let proofs = format!("{path}.jsonl");
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
    command.args(["solve", &path, "--kind=any", "--time-ms=0", "--threads=1", "--proof", &proofs]);
    let mut child = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(statuses(&solve(&["--verify", &proofs]).1), ["verified"]);
}

/// Black's only VCF begins with the four-three at k8.
const FOUR_THREE: &str = "h8 g8 i8 a1 j8 a15 k9 o1 k10 o15";

#[test]
fn puzzles_have_a_single_solution_and_a_mirrored_game_adds_none() {
    let (_folder, path) = file_of(&format!("{FOUR_THREE}\nh8 i8 g8 o1 f8 o15 e9 a1 e10 a15\n"));
    let (succeeded, puzzles, errors) = json_of("puzzles", &[&path, "--kind", "vcf", "--task", "win"]);
    assert!(succeeded && puzzles.len() == 1, "{puzzles:?} {errors}");
    let wanted =
        json!({"kind": "vcf", "to_move": "black", "task": "win", "moves": 3, "grade": 1, "game": 1, "move": 10});
    assert!(wanted.as_object().unwrap().iter().all(|(field, value)| puzzles[0][field] == *value), "{puzzles:?}");
    assert_eq!((&puzzles[0]["line"][0], &puzzles[0]["tree"][0]["move"]), (&json!([10, 7]), &json!([10, 7])));
}

#[test]
fn a_single_defence_is_a_puzzle() {
    let (_folder, path) = file_of("k7 k5 i5 j6 i7 j4 i6 i4 j7 h7 h5\n");
    let (_, puzzles, errors) = json_of("puzzles", &[&path, "--task=defend", "--kind=vct", "--nodes=300000"]);
    assert!(puzzles.len() == 1 && puzzles[0]["task"] == "defend", "{puzzles:?} {errors}");
    let (_, objects, _) = solve(&[&path, "--defences", "--kind", puzzles[0]["kind"].as_str().unwrap()]);
    assert_eq!(objects[0]["holding"], puzzles[0]["line"]);
}

#[test]
fn the_sgf_of_a_puzzle_holds_its_position_and_a_win_in_every_line() {
    let (_folder, path) = file_of(&format!("{FOUR_THREE}\nj7 f7 k10 g10 k8 l9\n"));
    let sgf = format!("{path}.sgf");
    let (succeeded, puzzles, errors) =
        json_of("puzzles", &[&path, "--task=win", "--kind=vct", "--nodes=300000", "--sgf", &sgf]);
    assert!(succeeded, "{errors}");
    let records: Vec<_> = filotto::Records::new(fs::File::open(sgf).unwrap()).map(Result::unwrap).collect();
    let mut lines = 0;
    for (record, puzzle) in records.iter().zip(&puzzles) {
        assert_eq!(json!(record.moves().collect::<Vec<_>>()), puzzle["line"]);
        for (id, _) in record.nodes().filter(|(_, node)| node.children().is_empty()) {
            assert_eq!(json!(record.game_at(id).unwrap().outcome().unwrap().winner), puzzle["to_move"]);
            lines += 1;
        }
    }
    assert!(records.len() == puzzles.len() && lines > records.len(), "{lines} lines in {} puzzles", records.len());
}

#[test]
fn an_empty_file_proves_nothing() {
    let (_folder, path) = file_of("\n");
    let (succeeded, _, errors) = solve(&["--verify", &path]);
    assert!(!succeeded && errors.contains("holds no proof"), "{errors}");
}
