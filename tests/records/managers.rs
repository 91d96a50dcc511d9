//! The files of Piskvork, the Gomocup judge, Yixin-Board and the federation.

use filotto::{Format, GameResult, Rule};

use crate::{assert_outcomes, main_line, read_one, sample, warnings};

const HEADER: &str = "Piskvorky 15x15, 11:11, 0\n";

#[test]
fn a_psq_may_have_any_separator() {
    let clean = sample("match-v1.psq");
    for separator in [";", "\t", " ", ", "] {
        assert_eq!(read_one(&clean.replace(',', separator)), read_one(&clean), "{separator:?}");
    }
}

#[test]
fn a_cut_off_file_is_never_a_shorter_game_in_silence() {
    let psq = format!("{HEADER}8,8,0\n12,12,10\n11,12,130\nA\nB\n0\n");
    for text in [psq, sample("gomotur.rec"), sample("yixin.sav"), sample("database.rif")] {
        let whole = crate::outcomes(text.as_bytes());
        for cut in (0..text.len()).map(|length| &text[..length]) {
            let read = crate::outcomes(cut.as_bytes());
            let is_told = read.iter().any(|game| game.starts_with("line ")) || !warnings(cut).is_empty();
            assert!(is_told || read == whole, "{cut:?} gave {read:?}");
        }
    }
}

#[test]
fn a_damaged_psq_is_refused() {
    for (rest, wanted) in [
        ("8,8,0\n9,9,0\n10,1", "line 4: game 1: the file is cut off within a move"),
        ("8,8,0\n9,9,O\nA\nB\n", "line 3: game 1: \"9,9,O\" is not a move"),
        ("8,8,0\n9:9:0\n", "line 3: game 1: \"9:9:0\" is not a move"),
        ("8,8,0 9,9,0\n", "line 2: game 1: \"8,8,0 9,9,0\" is not a move"),
        ("8,8,0\n9\n7,7,0\n", "line 3: game 1: \"9\" is not a move"),
        ("8,8,0\nA\nB\n-1\n(;GM[4];B[hh])", "line 6: game 1: a game in another format"),
    ] {
        assert_outcomes(&format!("{HEADER}{rest}"), &[wanted]);
    }
}

#[test]
fn the_result_comes_from_the_board_or_the_judge() {
    let result = |moves: &str, verdict| read_one(&format!("{HEADER}{moves}A.zip\nB.zip\n-1\n{verdict}\n")).info.result;
    let open = "8,8,0\n9,9,0\n7,7,0\n6,6,210\n9,7,0\n";
    let judged = ["1,Renju", "2,2024", "0,Renju", ""].map(|verdict| result(open, verdict));
    assert_eq!(judged, [Some(GameResult::White), Some(GameResult::Black), Some(GameResult::Draw), None]);
    let five = "1,1,0\n1,2,0\n2,1,0\n2,2,4\n3,1,4\n3,2,4\n4,1,4\n4,2,4\n5,1,4\n";
    assert_eq!(["1,Standard1", ""].map(|verdict| result(five, verdict)), [Some(GameResult::Black); 2]);
}

#[test]
fn piskvork_is_told_that_an_unknown_player_is_a_person() {
    let record = read_one("(;PW[Engine];B[hh])");
    let written = record.to_text(Format::Psq).unwrap();
    assert!(written.starts_with("Piskvorky 15x15, 0:11, 0\n8,8,0\nhomo-1\nEngine\n"), "{written}");
    assert_eq!(read_one(&written), record);
    assert_eq!(read_one(&written.replace("homo-1", "?")), record);
}

#[test]
fn rec_counts_from_zero_and_sav_from_the_top() {
    let rec = read_one(&sample("gomotur.rec"));
    assert_eq!((main_line(&rec).as_str(), rec.size.width()), ("10,10 9,9 10,9 10,18", 20));
    assert_eq!([rec.info.black, rec.info.white], ["EngineA", "EngineB"]);
    assert_outcomes(&sample("yixin.sav"), &["7,7 8,8 12,4"]);
    assert_outcomes("15\n15\n3\n7 7\n6 8\n", &["line 3: game 1: 3 moves are announced, but there are 2"]);
}

#[test]
fn a_rules_category_outranks_its_name() {
    let rule = |entry| read_one(&format!("<rule id=\"1\" {entry}/><game rule=\"1\"><move>h8</move></game>")).rule;
    assert_eq!(rule("name=\"Swap-5 free\" category=\"1\""), Rule::Renju);
    assert_eq!(rule("name=\"Swap2\" category=\"2\""), Rule::Standard);
    assert_outcomes("<game><move>h8 i9</game>", &["line 1: game 1: the moves have no </move>"]);
}

#[test]
fn a_binary_file_gets_one_error() {
    let mut rng = fastrand::Rng::with_seed(1);
    for lowest in [0, 1] {
        let bytes: Vec<u8> = (0..500).map(|_| rng.u8(lowest..)).collect();
        let [error] = crate::outcomes(&bytes[..]).try_into().unwrap();
        assert!(error.contains("not a text file"), "{error}");
    }
}
