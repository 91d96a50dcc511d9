//! The readers of opening books and results files, for a fuzzer.

use std::io;

use super::summary::Summary;
use super::tally::Tally;
use super::{book, exports, journal};
use crate::opening::{Actions, Opening, Procedure};
use crate::record::{Format, Text};
use crate::rules::{Game, Rule};
use crate::types::Size;

/// An opening of a book can be played on from, and the actions of a procedure read back as they print.
pub fn openings(bytes: &[u8]) {
    let Ok(text) = io::read_to_string(Text::new(bytes)) else { return };
    for rule in [Rule::Renju, Rule::PenteTournament, Rule::Repensi] {
        let empty = Game::new(rule, rule.usual_size()).expect("a rule suits its usual board");
        for moves in book::parse(&text, &empty).map(|(openings, _)| openings).unwrap_or_default() {
            assert!(empty.clone().followed_by(moves).is_ok_and(|game| game.outcome().is_none()));
        }
    }
    let Ok(actions) = text.parse::<Actions>() else { return };
    assert_eq!(actions.to_string().parse().as_ref(), Ok(&actions));
    for &procedure in Procedure::ALL {
        _ = Opening::from_actions(procedure, Rule::Renju, Size::FIFTEEN, &actions);
    }
}

/// A results file that is read can be scored and exported.
pub fn results(bytes: &[u8]) {
    let Ok(journal::Contents { settings: Some(settings), games, .. }) = journal::read(bytes) else { return };
    let mut tally = Tally::new(&settings);
    for game in &games {
        if !tally.numbers.contains(&game.number) {
            tally.add(game);
        }
        assert!(exports::record(&settings, game).to_text(Format::Sgf).is_ok());
    }
    assert!(!Summary::new(&tally, None).to_string().is_empty());
}
