//! `filotto analyse`.

use serde_json::{Value, json};

use crate::{filotto, sample_path};

fn analyse(arguments: &[&str]) -> Value {
    let (succeeded, out, errors) = filotto(&[&["analyse", "--json", "--nodes=5000"], arguments].concat(), "");
    assert!(succeeded, "{errors}");
    serde_json::from_str(&out).unwrap()
}

fn first_moves(analysis: &Value) -> Vec<&Value> {
    analysis["lines"].as_array().unwrap().iter().map(|line| &line["moves"][0]).collect()
}

#[test]
fn an_open_three_is_a_win_for_its_owner_and_a_threat_to_the_other() {
    let stones = ["--black=g8,h8,i8", "--white=a1,a15,o1"];
    let owner = analyse(&stones);
    assert_eq!((&owner["forced_win"]["kind"], &owner["lines"][0]["win_rate"]), (&json!("vcf"), &json!(1.0)));

    let other = analyse(&[stones[0], stones[1], "--to-move=white"]);
    assert_eq!((&other["forced_win"], &other["threat"]["kind"]), (&Value::Null, &json!("vcf")));
    assert!([json!([5, 7]), json!([9, 7])].contains(first_moves(&other)[0]), "{other}");
}

#[test]
fn moves_can_be_required_or_excluded() {
    let analysis = analyse(&["h8", "i9", "--only=a1,i7,g9", "--exclude=i7"]);
    assert_eq!(first_moves(&analysis), [&json!([6, 8]), &json!([0, 0])]);
}

#[test]
fn a_move_that_ignores_a_four_can_be_studied() {
    let analysis = analyse(&["h8 g8 i8 a1 j8 a3 k8", "--only=a5"]);
    assert_eq!((first_moves(&analysis), &analysis["lines"][0]["win_rate"]), (vec![&json!([0, 4])], &json!(0.0)));
}

#[test]
fn a_file_gives_the_position_after_a_move() {
    let analysis = analyse(&[&sample_path("capture.pgn"), "--move=5", "--lines=2"]);
    assert_eq!((&analysis["white"], &analysis["captures"]["black"]), (&json!([]), &json!(1)));
    assert_eq!(first_moves(&analysis).len(), 2);
}

#[test]
fn forbidden_points_are_drawn_and_explained() {
    let (_, out, _) = filotto(&["analyse", "h8 h9 i7 i9 h10 i6 i11 i12", "--nodes=100"], "");
    assert!(out.contains(" ! O O ") && out.contains("g9 double-three"), "{out}");
}

#[test]
fn a_finished_game_is_shown_and_not_searched() {
    let analysis = analyse(&["h8 a1 i8 a2 j8 a3 k8 a4 l8"]);
    assert_eq!((&analysis["result"], &analysis["lines"]), (&json!("black"), &json!([])));
}

#[test]
fn impossible_requests_name_their_cause() {
    let cases: [(&[&str], &str); 6] = [
        (&["h8", "--only=h8"], "--only h8: the point is taken"),
        (&["h8 h9 i7 i9 h10 i6 i11 i12", "--only=g9"], "--only g9: the point is forbidden"),
        (&["h8", "--only=i9", "--exclude=i9"], "leaves no move"),
        (&["h8", "i9", "--move=3"], "the game has 2 moves"),
        (&["--black=h8", "--white=h8"], "the point is taken"),
        (&["missing.sgf"], "missing.sgf: "),
    ];
    for (arguments, cause) in cases {
        let (succeeded, _, errors) = filotto(&[&["analyse"], arguments].concat(), "");
        assert!(!succeeded && errors.contains(cause), "{arguments:?}: {errors}");
    }
}

#[test]
fn the_rows_behind_a_foul_are_given() {
    let moves = "h8 h9 i7 i9 h10 i6 i11 i12";
    let rows = &analyse(&[moves])["explanations"][0]["rows"];
    assert_eq!(rows[0], json!({"kind": "three", "stones": [[6, 8], [7, 9], [8, 10]]}));
    let (_, out, _) = filotto(&["analyse", "--black=c3,c4,d5,e5,h5", "--white=a5", "--nodes=100"], "");
    let wanted =
        "allowed: c5\n  false three c5 d5 e5: b5 makes a four with a blocked end, and f5 makes a four with an overline";
    assert!(out.contains(wanted), "{out}");
}

#[test]
fn pente_orgs_notation_changes_the_text_and_not_the_json() {
    let site = ["--rule=pente", "--notation=pente-org"];
    let ours =
        analyse(&["--rule=pente", "--black=j10", "--white=k11", "--captures=2,0", "--to-move=white", "--only=l9"]);
    let flags = ["--white=K10", "--black=L11", "--captures=0,2", "--to-move=black", "--only=M9"];
    assert_eq!(analyse(&[&site[..], &flags].concat()), ours);

    let (_, out, errors) = filotto(&["analyse", "K10 L11", "--only=J9", "--nodes=100", site[0], site[1]], "");
    assert!(out.contains("White (O) to move") && out.contains("  J9 ") && errors.is_empty(), "{out}{errors}");
    assert!(filotto(&["analyse", "K10 K10", site[0], site[1]], "").2.contains("move 2 (K10)"));
}

#[test]
fn a_pente_list_that_opens_on_k10_gets_a_warning_unless_a_notation_is_chosen() {
    let is_warned =
        |flag| filotto(&["analyse", "K10 L11", "--nodes=100", "--rule=pente", flag], "").2.contains("--notation");
    assert!(is_warned("--json") && !is_warned("--notation=filotto"));
}

const TREE: &str = "(;B[hh](;W[ii];B[ig])(;W[hi](;B[jj])(;B[ii];W[aa])))";

/// The variation and the number of stones of each position that is analysed.
fn batch(flags: &str, input: &str) -> Vec<(u64, usize)> {
    let arguments: Vec<&str> = ["analyse", "-", "--json", "--nodes=100"].into_iter().chain(flags.split(' ')).collect();
    let summary = |line| {
        let found: Value = serde_json::from_str(line).unwrap();
        let stones = ["black", "white"].iter().map(|side| found[side].as_array().unwrap().len());
        (found["variation"].as_u64().unwrap(), stones.sum())
    };
    filotto(&arguments, input).1.lines().map(summary).collect()
}

#[test]
fn any_variation_of_a_file_can_be_reached() {
    assert_eq!(batch("--variation=3", TREE), [(3, 4)]);
    assert_eq!(batch("--variation=3 --move=1 --then=a1b1", TREE), [(3, 3)]);
    assert_eq!(batch("--variation=all", TREE), [(1, 3), (2, 3), (3, 4)]);
    assert_eq!(batch("--variation=all --move=2", TREE), [(1, 2), (2, 2)]);
    assert!(filotto(&["analyse", "-", "--variation=4"], TREE).2.contains("has no variation 4: it holds 3"));
    let list = filotto(&["analyse", "-", "--variation=all", "--list"], TREE).1;
    assert!(list.lines().nth(1).is_some_and(|line| line.contains("variation 2 of 3") && line.ends_with("h8 h9 j10")));
}

#[test]
fn a_batch_goes_on_after_a_bad_game() {
    assert_eq!(batch("--game=all", "h8 i9\nh8 h8\nh8 h9 i9\n"), [(1, 2), (1, 3)]);
    let file = sample_path("capture.pgn");
    let (succeeded, out, errors) = filotto(&["analyse", &file, "missing.sgf", &file, "--nodes=100", "--json"], "");
    assert!(!succeeded && errors.contains("missing.sgf") && out.lines().count() == 2, "{errors}");
}

#[test]
fn fifth_moves_are_ranked_after_three_or_four_moves() {
    assert_eq!(first_moves(&analyse(&["h8 h9 j10 i9", "--fifths=5"])).len(), 5);
    assert_eq!(analyse(&["h8 h9 j10", "--fifths=2"])["lines"][2]["fifths"].as_array().unwrap().len(), 2);
    assert!(filotto(&["analyse", "h8", "--fifths=2"], "").2.contains("three or four moves"));
}

#[test]
fn play_starts_from_a_file() {
    let (_, out, errors) = filotto(&["play", &sample_path("capture.pgn"), "--move=4", "--colour=both"], "m10");
    assert!(out.contains("Black plays m10 and captures"), "{out}{errors}");
}
