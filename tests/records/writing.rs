//! What is written reads back.

use std::time::Duration;

use filotto::{Format, Game, Record, Records, Rule, Size};

use crate::{read_all, read_one};

fn random_game(rule: Rule, size: Size, rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(rule, size).unwrap();
    let points: Vec<_> = size.points().collect();
    while game.outcome().is_none() {
        // Most tries late in a game are at taken points.
        let _ = game.play(points[rng.usize(..points.len())]);
    }
    game
}

#[test]
fn every_format_reads_back_to_the_same_games_under_every_rule() {
    let mut rng = fastrand::Rng::with_seed(5);
    for &rule in Rule::ALL {
        let other_size =
            if matches!(rule, Rule::PenteTournament | Rule::GPente) { Size::square(7) } else { Size::new(22, 9) };
        for size in [rule.usual_size(), other_size.unwrap()] {
            let games = [(); 3].map(|()| random_game(rule, size, &mut rng));
            for &format in Format::ALL {
                let text: String = games.iter().map(|game| Record::from_game(game).to_text(format).unwrap()).collect();
                let mut records = Records::new(text.as_bytes());
                if format == Format::Moves {
                    records = records.with_rule(rule).with_size(size);
                }
                let read: Vec<Game> = records.map(|record| record.unwrap().game().unwrap()).collect();
                assert!(read == games, "{rule} {size} {format}");
            }
        }
    }
}

#[test]
fn awkward_names_neither_add_moves_nor_split_games() {
    let mut record = read_one("(;RU[renju]RE[0];B[hh];W[ii])");
    for name in ["a]b\\", "\"quoted\" \\\"", ");B[aa](;", "x\n1,1,0", "1,1,0", "Piskvorky 9x9", "7", "", "“a”] b"] {
        (record.info.black, record.info.white) = (name.to_owned(), name.to_owned());
        for format in [Format::Sgf, Format::Psq, Format::PenteOrg] {
            let read = read_one(&record.to_text(format).unwrap());
            assert_eq!((read.game(), read.info.result), (record.game(), record.info.result), "{name} {format}");
            assert!(read.info.white.contains(&name.replace('\n', " ")), "{name} {format}");
        }
    }
}

#[test]
fn unknown_properties_of_any_name_can_be_read_again() {
    for name in ["x", "xy1", "jj0BM", "MyMark2"] {
        let record = read_one(&format!("(;{name}[4];B[hh]{name}[5])"));
        assert_eq!(read_one(&record.to_text(Format::Sgf).unwrap()), record, "{name}");
    }
}

#[test]
fn times_and_comments_survive() {
    let mut record = read_one("(;RU[renju];B[hh];W[ii])");
    record.set_times([None, Some(Duration::from_millis(120))]);
    assert_eq!(read_all(record.to_text(Format::Psq).unwrap()), [record.clone()]);
    record.set_comments(["opening move", "two\nlines \\ ]"]);
    assert_eq!(read_all(record.to_text(Format::Sgf).unwrap()), [record]);
}

#[test]
fn a_format_refuses_a_game_that_it_would_change() {
    let refusal = |text, format| read_one(text).to_text(format).unwrap_err().to_string();
    assert_eq!(refusal("(;AB[aa];W[hh])", Format::Moves), "the moves format cannot hold setup stones");
    assert_eq!(refusal("(;W[hh])", Format::PenteOrg), "the pente-org format cannot hold a game that White begins");
    assert_eq!(refusal("h8 i9 j10 pass", Format::Psq), "the psq format cannot hold a pass");
}
