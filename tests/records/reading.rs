//! Each format, as people save it and as they break it.

use std::io::{self, Read};

use filotto::{Colour, Format, GameResult, Record, Records, Rule, Size};

use crate::{main_line, outcomes, read_all, read_one, sample};

const SAMPLES: [&str; 8] = [
    "match-v1.psq",
    "gomotur.rec",
    "yixin.sav",
    "playok.txt",
    "study.sgf",
    "capture.pgn",
    "database.rif",
    "numbered.txt",
];

#[test]
fn psq_counts_from_one() {
    let record = read_one(&sample("match-v1.psq"));
    assert_eq!(main_line(&record), "7,7 8,8 8,6 6,8 7,8");
    assert_eq!((record.rule, record.info.result), (Rule::Standard, Some(GameResult::Black)));
    assert_eq!([record.info.black, record.info.white], ["Engine A", "Engine B"]);
}

#[test]
fn psq_from_other_programs() {
    let judged = read_one("Piskvorky 15x15, 11:11, 0\n8,8,0\nA.zip\nB.zip\n-1\n2,Caro\n");
    assert_eq!((judged.rule, judged.rule_is_assumed, judged.info.result), (Rule::Caro, false, Some(GameResult::Black)));
    let second_began = read_one("Piskvorky 20x20, 7:7, 1\n20,20,5\nA.exe\nB.exe\n0\n");
    assert_eq!((second_began.rule, second_began.rule_is_assumed), (Rule::Freestyle, true));
    assert_eq!(second_began.info.black, "B.exe");
}

#[test]
fn sgf_keeps_its_variations_comments_and_marks() {
    let record = read_one(&sample("study.sgf"));
    assert_eq!(main_line(&record), "7,7 8,8 8,6 6,8 7,8");
    assert_eq!(record.comments().collect::<Vec<_>>(), ["", "Indirect [sic]", "", "", "The main line"]);
    assert_eq!((record.info.result, record.info.reason.as_str()), (Some(GameResult::White), "resign"));
    let written = record.to_text(Format::Sgf).unwrap();
    assert!(["LB[ig:A][jj:B]", "(;B[hj])", "(;B[jj])"].iter().all(|part| written.contains(part)), "{written}");
    assert_eq!(read_one(&written), record);
}

#[test]
fn sgf_sets_up_stones_and_the_side_to_move() {
    let record = read_one("A puzzle (easy)\n(;AddBlack[aa:cb]AE[bb]SZ[9:7];AW[dd];B[ee];W[tt];)");
    let game = record.game().unwrap();
    assert_eq!((record.setup.stones.len(), record.size), (6, Size::new(9, 7).unwrap()));
    assert_eq!((game.stone_at("e5".parse().unwrap()), game.to_move()), (Some(Colour::Black), Colour::Black));
    assert_eq!(read_one(&record.to_text(Format::Sgf).unwrap()).game().unwrap(), game);
    assert_eq!(main_line(&read_one("(;SZ[20];B[tt])")), "19,19");
}

#[test]
fn pente_org_skips_column_i_and_replays_captures() {
    let record = read_one(&sample("capture.pgn"));
    assert_eq!(main_line(&record), "9,9 10,9 7,8 11,9 12,9 10,9");
    assert_eq!(record.game().unwrap().captures(Colour::Black), 1);
    assert_eq!((record.rule, record.info.result), (Rule::Pente, Some(GameResult::White)));
    assert_eq!(read_one("[Game \"Speed Pente\"]\n[Rated \"Y\"]\n1.K10 {best} L10 2.N10").rule, Rule::PenteTournament);
}

#[test]
fn rif_games_take_names_and_rules_from_the_tables() {
    let [renju, gomoku] = read_all(sample("database.rif")).try_into().unwrap();
    assert_eq!((main_line(&renju).as_str(), renju.rule), ("7,7 8,8 8,6 6,8 7,8", Rule::Renju));
    assert_eq!([&renju.info.white, &renju.info.event], ["Engine B & C", "Test match"]);
    assert!(renju.to_text(Format::Sgf).unwrap().contains("Agreed <early>"));
    assert_eq!([renju.info.result, gomoku.info.result], [Some(GameResult::Draw), Some(GameResult::White)]);
    assert_eq!(gomoku.rule, Rule::Standard);
}

#[test]
fn a_move_list_may_run_over_numbered_lines_or_down_a_column() {
    assert_eq!(outcomes(sample("numbered.txt").as_bytes()), ["7,7 8,8 8,6 6,8 7,8", "7,7 8,8 8,6 pass"]);
    assert_eq!(outcomes(&b"h8\n\ni9\n7,8\n1-0\nh8 h9"[..]), ["7,7 8,8 7,8", "7,7 7,8"]);
}

#[test]
fn a_game_that_goes_on_after_a_foul_is_not_taken_for_renju() {
    let moves = "h8 h9 i7 i9 h10 i6 i11 i12 g9 a1";
    assert_eq!(read_one(moves).rule, Rule::Freestyle);
    let as_renju = Records::new(moves.as_bytes()).with_rule(Rule::Renju).next().unwrap();
    assert_eq!(as_renju.unwrap_err().cause, "move 10 (a1): the game is over (under renju)");
}

#[test]
fn a_game_that_black_won_by_an_overline_is_not_taken_for_renju() {
    let moves = "e8 a1 f8 a3 g8 a5 i8 a7 j8 a9 h8";
    assert_eq!(read_one(moves).rule, Rule::Renju);
    assert_eq!(read_one(&format!("{moves} 1-0")).rule, Rule::Freestyle);
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let games = |records: Vec<Record>| records.iter().map(|record| record.game().unwrap()).collect::<Vec<_>>();
    for clean in SAMPLES.map(sample) {
        let wanted = read_all(&clean);
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        assert_eq!(read_all(&windows), wanted);
        assert_eq!(read_all(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), wanted);
        for changed in [clean.to_uppercase(), clean.to_lowercase(), clean.replace('\n', " \n\n\t")] {
            assert_eq!(games(read_all(&changed)), games(wanted.clone()), "{changed}");
        }
    }
}

#[test]
fn a_bad_game_names_its_line_and_the_next_is_read() {
    let cases = [
        ("h8 i9 h8\nh8", "line 1: game 1: move 3 (h8): the point is taken"),
        ("1. h8 i9\n2. ?? j3\n1. h8", "line 2: game 1: move 3 (\"??\"): not a point"),
        ("h8 r17\nh8", "line 1: game 1: move 2 (r17): off the board (no size is given, so 15x15 was assumed)"),
        ("(;B[hh]\n;B[ii]C[)(;])\n(;B[hh])", "line 2: game 1: Black moves out of turn"),
        ("(;B[hh]\n(;W[zz])(;W[ii]))(;B[hh])", "line 2: game 1: W: \"zz\" is not a point of the 15x15 board"),
        ("\n(;GM[4];B[aa]\n(;GM[4];B[hh])", "line 2: game 1: the game has no closing )"),
        ("(;SZ[40])(;B[hh])", "line 1: game 1: a board is 5 to 22 points a side"),
        ("Piskvorky 9x9\n1,1,0\n2:2\n3,3,0\nPiskvorky 9x9\n8,8,0", "line 3: game 1: \"2:2\" is not a move"),
        ("Piskvorky 9x9\n1,1,0\n2,\nPiskvorky 9x9\n8,8,0", "line 3: game 1: \"2,\" is not a move"),
        ("[Game \"Keryo-Pente\"]\n1. K10\n[Game \"Pente\"]\n1. H8", "line 1: game 1: \"Keryo-Pente\" is not a game"),
        ("[Game \"Pente\"]\n1. K10 I9\n[Game \"Pente\"]\n1. H8", "line 2: game 1: move 2 (\"I9\"): not a point"),
        ("<game>\n<move>h8 h8</move></game><game><move>h8</move></game>", "line 2: game 1: move 2 (h8): the point"),
    ];
    for (text, wanted) in cases {
        let [bad, good] = outcomes(text.as_bytes()).try_into().unwrap();
        assert!(bad.starts_with(wanted) && good == "7,7", "{text:?} gave {bad:?} and {good:?}");
    }
}

#[test]
fn files_past_the_limits_are_refused() {
    let nested = |depth| format!("(;B[hh]{}{})", "(;C[]".repeat(depth), ")".repeat(depth));
    assert_eq!(outcomes(nested(10_000).as_bytes()), ["7,7"]);
    assert_eq!(outcomes(nested(10_001).as_bytes()), ["line 1: game 1: variations too deep: the limit is 10000"]);
    assert_eq!(outcomes(io::repeat(b' ')), ["line 1: game 1: too long: the limit is 32 MiB"]);
    assert_eq!(outcomes(io::empty()), ["line 1: game 1: the file holds no game"]);
    assert!(outcomes(io::repeat(0))[0].contains("not a text file"));
}

#[test]
fn games_are_read_as_they_are_asked_for() {
    for text in SAMPLES.map(sample) {
        let collection = text.repeat((1 << 20) / text.len());
        let mut unread = collection.as_bytes();
        assert!(Records::new(unread.by_ref()).take(3).all(|read| read.is_ok()));
        assert!(unread.len() > collection.len() * 4 / 5);
    }
}

#[test]
fn damaged_files_give_errors_or_games_that_replay() {
    let mut rng = fastrand::Rng::with_seed(1);
    for clean in SAMPLES.map(sample) {
        for _ in 0..500 {
            let mut bytes = clean.clone().into_bytes();
            for _ in 0..3 {
                let (at, other) = (rng.usize(..bytes.len()), bytes[rng.usize(..bytes.len())]);
                match rng.u8(..3) {
                    0 => bytes[at] = rng.u8(..),
                    1 => bytes.insert(at, other),
                    _ => drop(bytes.remove(at)),
                }
            }
            for record in Records::new(&bytes[..]).flatten() {
                assert_eq!(read_one(&record.to_text(Format::Sgf).unwrap()).game().unwrap(), record.game().unwrap());
            }
        }
    }
}
