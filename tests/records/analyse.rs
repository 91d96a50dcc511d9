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
