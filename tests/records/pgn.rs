//! PGN from pente.org, PlayOK and elsewhere.

use filotto::{Format, GameResult, Notation, Procedure, Records, Rule};

use crate::{assert_outcomes, main_line, read_one, sample};

#[test]
fn playok_names_seats_and_has_a_column_i() {
    let kept = read_one(&sample("playok.txt"));
    assert_eq!((main_line(&kept).as_str(), kept.size.width()), ("7,7 7,8 9,9 6,6 10,10 5,5", 15));
    assert_eq!((&*kept.info.black, kept.info.result), ("alpha", Some(GameResult::Black)));

    let swapped = read_one(&sample("playok.txt").replace("white 3. -- g7 4. k11 f6", "black 3. g7 k11 4. f6"));
    assert_eq!(main_line(&swapped), main_line(&kept));
    assert_eq!((&*swapped.info.black, swapped.info.result), ("beta", Some(GameResult::White)));
    for turns in ["-- 3. white", "-- 3. --"] {
        assert_eq!(read_one(&sample("playok.txt").replace("white 3. --", turns)), kept);
    }
    assert_outcomes("[GameType \"20,8\"]\n1. e4", &["line 1: game 1: \"20,8\" is not a game"]);
}

#[test]
fn another_site_is_told_by_its_game_and_its_labels() {
    let renju = read_one("[Game \"Renju\"] [Black \"alpha\"] [White \"beta\"] 1. h8 h9 (1... i9) 2. j10 1-0");
    assert_eq!((main_line(&renju).as_str(), &*renju.info.black), ("7,7 7,8 9,9", "alpha"));
    assert_eq!(renju.comments().nth(1), Some("(1... i9)"));
    assert_outcomes("[Event \"x\"]\n1. k11 i9", &["10,10 8,8"]);
    assert_outcomes("[Event \"x\"]\n1. K10 L9", &["9,9 10,8"]);

    let unclear = "[Game \"Gomoku\"]\n1. k11 l9";
    assert_outcomes(unclear, &["line 1: game 1: nothing shows whether the labels have a column I"]);
    for (notation, wanted) in [(Notation::Filotto, "10,10 11,8"), (Notation::PenteOrg, "9,10 10,8")] {
        assert_eq!(
            main_line(&Records::new(unclear.as_bytes()).with_notation(notation).next().unwrap().unwrap()),
            wanted
        );
    }
}

#[test]
fn games_keep_apart_and_numbers_are_checked() {
    assert_outcomes("[Game \"Pente\"]\n[Result \"1-0\"]\n\n[Game \"Pente\"]\n1. K10", &["", "9,9"]);
    assert_outcomes("[Game \"Pente\"]\n1. K10 L9\n3. M8", &["line 3: game 1: move 3 (\"3.\"): the number is out"]);
    assert_outcomes(
        "[Game \"Pente\"]\n1. K10 L9 1-0\n\n1. K10",
        &["line 4: game 1: move 3 (\"1.\"): the list goes on"],
    );
}

#[test]
fn dates_are_written_as_each_format_wants_them() {
    let from_site = |date: &str| format!("[Game \"Pente\"]\n[Date \"{date}\"]\n1. K10");
    let from_sgf = |date: &str| format!("(;DT[{date}];B[hh])");
    for (text, in_sgf, on_site) in [
        (from_site("03/11/2015"), "2015-03-11", Some("03/11/2015")),
        (from_site("2015.3.11"), "2015-03-11", Some("03/11/2015")),
        (from_site("2015.03.??"), "2015-03", None),
        (from_sgf("2015-03-11,12"), "2015-03-11,12", Some("03/11/2015")),
        (from_sgf("2015年03月11日"), "2015年03月11日", Some("03/11/2015")),
        (from_sgf("25/03/2015"), "2015-03-25", Some("03/25/2015")),
        (from_sgf("03/11/2015"), "03/11/2015", None),
        (from_sgf("Spring"), "Spring", None),
    ] {
        let [sgf, pgn] = [Format::Sgf, Format::PenteOrg].map(|format| read_one(&text).to_text(format).unwrap());
        assert!(sgf.contains(&format!("DT[{in_sgf}]")), "{sgf}");
        assert_eq!(pgn.split_once("[Date \"").map(|(_, rest)| &rest[..10]), on_site, "{text}");
    }
}

#[test]
fn the_variants_of_pente_keep_their_names() {
    for (name, rule, procedure) in [
        ("D-Pente", Rule::Pente, Some(Procedure::DPente)),
        ("Swap2-Pente", Rule::Pente, Some(Procedure::Swap2)),
        ("G-Pente", Rule::GPente, None),
    ] {
        let record = read_one(&format!("[Game \"Speed {name}\"]\n1. K10 L9"));
        for format in [Format::Sgf, Format::Psq, Format::PenteOrg] {
            let again = read_one(&record.to_text(format).unwrap());
            assert_eq!((again.rule, again.info.procedure), (rule, procedure));
            assert!(again.to_text(Format::PenteOrg).unwrap().starts_with(&format!("[Game \"{name}\"]")));
        }
    }
}
