//! Move lists as people paste them.

use filotto::{GameResult, Notation, Records, Rule};

use crate::{assert_outcomes, main_line, read_one, warnings};

const GAME: &str = "7,7 7,8 8,8 6,6";

#[test]
fn every_layout_gives_the_same_game() {
    for text in [
        "H8-H9-I9-G7",
        "ｈ８，ｈ９，ｉ９，ｇ７",
        "1. h8 h9! {solid} 2. i9? g7 resign",
        "1. h8 {two\nlines} 1... h9\n2. i9 g7",
        "1. h8\n1... h9\n2. i9\n2... g7\n",
        "1. h8 h9 2. i9\ng7",
        "1. h8\nh9 2. i9 g7",
        "h8 h9\n2. i9 g7",
        "1.\nh8\nh9\n2.\ni9\ng7",
        "1. h8 h9\nA quiet start\n2. i9 g7\n3. resign",
        "1. h8    3. i9\n2. h9    4. g7\n0-1",
        "No\tBlack\tWhite\n1\th8\th9\n2\ti9\tg7",
        "| # | Black | White |\n|---|---|---|\n| 1 | h8 | h9 |\n| 2 | i9 | g7 |",
        "1. Black h8\n2. White h9\n3. Black i9\n4. White g7",
        "1. h8 h9 2. i9 white 3. -- g7",
        "h8\nh9 # direct\n{Now:}\ni9\ng7",
        "h8\n\nh9\n\ni9\n\ng7\n\n1-0",
        "move\n\"7,7\"\n\"7,8\"\n\"8,8\"\n\"6,6\"\n,,\n",
        "h8 h9\ni9 g7\nWhite wins",
        "Club evening, board 2\n2024-05-01\n\nh8 h9 i9 g7\nResult: 1-0",
        "D4 Kagetsu\n\nh8 h9 i9 g7",
        "Game 1: h8 h9 i9 g7",
        "From https://example.org/v2/games\nhttps://example.org/#/h8h9i9g7",
    ] {
        assert_outcomes(text, &[GAME]);
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn games_are_neither_split_nor_merged() {
    for text in [
        "h8 h9 i9\ng7 g8 f6",
        "h8\nh9\ni9\n1-0\ng7\ng8\nf6\n0-1",
        "h8\nh9\ni9 *\ng7\ng8\nf6",
        "Game 1\nh8\nh9\ni9\nGame 2\ng7\ng8\nf6",
        "1. h8 h9\n2. i9\n1. g7 g8\n2. f6",
        "1. h8 h9 i9\n2. g7 g8 f6",
        "1. h8 h9\n2. i9\n\ng7 g8 f6",
        "h8 h9 i9\n\ng7\ng8\nf6",
    ] {
        assert_outcomes(text, &["7,7 7,8 8,8", "6,6 6,7 5,5"]);
    }
    assert_outcomes("h8\nh9\n\nh8\ni9", &["7,7 7,8", "7,7 8,8"]);
    assert_outcomes("7,7\n8,8\n7,7 8,8\n7,7\n6,6", &["7,7", "8,8", "7,7 8,8", "7,7", "6,6"]);
}

#[test]
fn a_long_game_may_be_wrapped() {
    let wrapped = "h8 h9 i9 g7 i7 j8 k9 j10\ni11 g9 f8 e7 d6 d5 e4 f5\ng4";
    assert_eq!(read_one(wrapped).moves().count(), 17);
    assert!(warnings(wrapped)[0].contains("read as one game"));
    assert!(warnings(&format!("{wrapped} 1-0")).is_empty());
}

#[test]
fn two_readings_are_refused_by_name() {
    for (text, wanted) in [
        ("1. h8 h9\n3. i7 g7", "line 2: game 1: move 3 (\"3.\"): the number is out of sequence"),
        ("1. h8 h9\n2. i7\n3. g7 g8", "line 3: game 1: move 4 (\"3.\"): the number is out of sequence"),
        ("2. i7 g7\n3. g8", "line 1: game 1: the game begins at number 2"),
        ("1. h8 h9\n2. i9 g7\ni7 j8", "line 3: game 1: this line has no move number"),
        ("1. h8 h9\n2. eye nine", "line 2: game 1: this line has the next number"),
        ("1. h8  1. g7\n2. h9  2. g8", "line 1: game 1: each number comes twice"),
        ("h8 h9\ni9 g7\ni7 j8", "line 1: game 1: these lines may be one game or a game each"),
        ("h8\nh9\ni9 g7\ni7", "line 1: game 1: these lines may be one game or a game each"),
        ("h8\nh9\n\ni9\ng7", "line 4: game 1: the column may go on here"),
        ("h8\nh9\nnice move\ni9\ng7", "line 4: game 1: the column may go on here"),
        ("h8\nhh9\ni9", "line 2: game 1: move 2 (\"hh9\"): not a point"),
        ("h8 h9 (i9 j10) g7", "line 1: game 1: move 3 (\"(i9\"): moves in brackets"),
        ("h8 {open\nh8 h9 {shut} i9", "line 1: game 1: move 2 (\"{open\"): the bracket is never closed"),
        ("Nothing here\nat all", "line 1: game 1: \"Nothing here\" is not a list of moves"),
    ] {
        assert_outcomes(text, &[wanted]);
    }
    assert_outcomes("h8 h9\noops\nh8 i9", &["7,7 7,8", "line 2: game 2: \"oops\" is not a list", "7,7 8,8"]);
    assert_outcomes("h8 h9\n(;B[hh])", &["7,7 7,8", "line 2: game 2: a game in another format"]);
}

#[test]
fn the_title_comments_and_result_are_kept() {
    let record = read_one("Club evening\nBoard two\n1. h8 h9 {solid，稳} 2. i9 resign\n\nPrinted by the club");
    assert_eq!(record.comments().collect::<Vec<_>>(), ["", "solid，稳", ""]);
    let info = record.info;
    assert_eq!((&*info.name, info.result, &*info.reason), ("Club evening", Some(GameResult::Black), "resign"));
    assert_eq!(read_one("h8 h9 i9\nBlack resigned").info.result, Some(GameResult::White));
    assert_eq!(read_one("h8 h9 i9 ½–½").info.result, Some(GameResult::Draw));
}

#[test]
fn a_list_from_pente_org_needs_its_notation() {
    let read = |text: &'static str, notation| {
        let mut records = Records::new(text.as_bytes()).with_rule(Rule::Pente).with_notation(notation);
        let outcome = records.next().unwrap().map_or_else(|error| error.cause, |record| main_line(&record));
        (outcome, records.warnings().iter().any(|warning| warning.cause.contains("--notation pente-org")))
    };
    let pasted = "A game\n1. K10 L8\n2. F14";
    assert_eq!(read(pasted, Some(Notation::PenteOrg)), ("9,9 10,7 5,13".to_owned(), false));
    assert_eq!(read(pasted, None), ("10,9 11,7 5,13".to_owned(), true));
    assert!(!read(pasted, Some(Notation::Filotto)).1);
    assert_eq!(read("K10 K10", Some(Notation::PenteOrg)).0, "move 2 (K10): the point is taken");
    assert_eq!(read_one("h8 White wins").info.result, Some(GameResult::White));
}

#[test]
fn a_list_past_the_limits_is_refused() {
    assert_outcomes(&"a1 ".repeat(10_001), &["line 1: game 1: too many moves and words"]);
    assert_outcomes(&"a1\n".repeat(2_001), &["line 1: game 1: too many lines"]);
    assert_eq!(Records::new("a1 b2\n".repeat(5_000).as_bytes()).flatten().count(), 5_000);
}
