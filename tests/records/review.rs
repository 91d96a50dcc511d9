//! `filotto review`.

use std::fs;

use serde_json::{Value, json};

use crate::{filotto, read_one, sample};

/// White ignores an open three at move 6, Black misses the win at move 7, and White ignores it again at move 8.
const CARELESS: &str = "h8 h9 i8 i9 g8 a1 o1 a15 j8 k8 f8";

fn review(game: &str, arguments: &[&str]) -> String {
    let (succeeded, out, errors) = filotto(&[&["review", "-", "--nodes=2000"], arguments].concat(), game);
    assert!(succeeded, "{errors}");
    out
}

fn review_json(game: &str, arguments: &[&str]) -> Value {
    serde_json::from_str(&review(game, &[&["--json"], arguments].concat())).unwrap()
}

#[test]
fn the_missed_win_and_the_losing_move_are_found() {
    let report = review_json(CARELESS, &[]);
    let moves = &report["moves"];
    assert_eq!((&report["result"], &report["losing_move"]), (&json!("black"), &json!(8)), "{report}");
    assert_eq!((&moves[5]["forced"], &moves[6]["missed_win"]), (&json!("black"), &json!(true)));
    assert_eq!(moves[6]["better"]["kind"], "vcf");
    assert_eq!((&moves[9]["judgement"], &moves[10]["win_rate"]), (&Value::Null, &json!(1.0)));
    assert!(review(CARELESS, &[]).contains("White lost the game at move 8 (a15)."));
}

#[test]
fn a_review_by_nodes_does_not_depend_on_the_jobs() {
    assert_eq!(review(CARELESS, &["--jobs=1"]), review(CARELESS, &["--jobs=3"]));
}

#[test]
fn captures_are_told_from_flips() {
    let pair = json!([[11, 9], [10, 9]]);
    assert_eq!(review_json(&sample("capture.pgn"), &[])["moves"][4]["removed"], pair);
    assert_eq!(review_json("j10 k10 a1 l10 m10", &["--rule=repensi"])["moves"][4]["flipped"], pair);
}

#[test]
fn annotated_sgf_keeps_the_game_and_adds_better_lines_once() {
    let annotated = review(CARELESS, &["--sgf=-"]);
    let record = read_one(&annotated);
    assert_eq!(record.game(), read_one(CARELESS).game());
    assert!(record.comments().nth(7).unwrap().ends_with("the losing move"));
    assert!(annotated.contains("BM[2]") && annotated.contains("Filotto: better; Black wins by force"));
    assert_eq!(review(&annotated, &["--sgf=-"]), annotated);
}

#[test]
fn names_and_comments_stay_plain_text() {
    let text = "</script><!--<b>\u{1b}[2J\u{9b}";
    let game = format!("(;PB[{text}]EV[{text}]C[{text}]RE[B+]TE[{text}];B[hh]C[{text}]N[{text}])");
    for form in ["--jobs=1", "--json", "--sgf=-", "--html=-"] {
        let out = review(&game, &[form]);
        assert!(out.contains("b>\u{fffd}[2J") && !out.contains(['\u{1b}', '\u{9b}']), "{form}");
        assert!(!out.contains("\\u001b"), "{form}");
    }
    let page = review(&game, &["--html=-"]);
    assert_eq!(page.matches("</script>").count(), page.matches("<script").count());
    assert!(!page.contains("<b>") && !page.contains("<!--"));
}

#[test]
fn the_page_holds_every_good_game_and_loads_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.html");
    let arguments = ["review", "-", "--nodes=100", "--html", path.to_str().unwrap()];
    let (succeeded, out, errors) = filotto(&arguments, "h8 i9\nh8 h8\nh8 h9 i9 pass\n");
    assert!(!succeeded && errors.contains("stdin:2: game 2") && out.contains("stdin, game 3"));
    let page = fs::read_to_string(path).unwrap();
    assert_eq!(page.matches("class=\"game\"").count(), 2);
    // The board's paints are in the page itself.
    let page = page.replace("url(#", "");
    assert!(["src=", "href=", "url(", "://", "\nimport "].iter().all(|reference| !page.contains(reference)));
}

#[test]
fn pente_orgs_notation_renames_points_and_players() {
    let text = review("K10 L10 A1 M10 N10", &["--rule=pente", "--notation=pente-org"]);
    assert!(
        text.contains("White's win rate") && text.contains("5 White N10") && text.contains("4 Black M10"),
        "{text}"
    );
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_finished_games() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("first.txt"), CARELESS).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
    command.current_dir(&folder).args(["review", "first.txt", "-", "--nodes=100", "--json", "--sgf=out.sgf"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The second input never ends.
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"h8 ").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(read_one(&fs::read_to_string(folder.path().join("out.sgf")).unwrap()).game(), read_one(CARELESS).game());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn the_moves_of_an_opening_procedure_are_not_judged() {
    let unjudged = |game: &str, flags: &[&str]| {
        let report = review_json(game, flags);
        report["moves"].as_array().unwrap().iter().filter(|played| played["balancing"] == true).count()
    };
    let moves = "h8 h9 j10 i9 g9 i8";
    assert_eq!([unjudged(moves, &[]), unjudged(moves, &["--opening-rule=rif"])], [3, 5]);
    assert_eq!(unjudged("(;RU[Soosõrv-8];B[hh];W[hi];B[jj];W[ii];B[gi];W[ih])", &[]), 5);
    assert_eq!(
        unjudged(&format!("<rule id=\"1\" name=\"Yamaguchi\"/><game rule=\"1\"><move>{moves}</move></game>"), &[]),
        5
    );
}
