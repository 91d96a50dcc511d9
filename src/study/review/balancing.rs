//! The first moves of a game, which under an opening procedure are not meant to be the strongest.

use std::ops::RangeInclusive;

use super::{Finding, Review};
use crate::opening::{NamedOpening, Procedure};
use crate::record::Record;
use crate::rules::Game;

/// The stones that the first player places in Swap2, and that make a named opening of Renju.
const FIRST_STONES: usize = 3;
const D_PENTE_STONES: usize = 4;
/// Up to the fifth move that White picks, or the two stones that Swap2 may add.
const MOST_STONES: usize = 5;
/// Swap2's moves 4 and 5 count as added stones if they leave the win rate within this.
const LEVEL: RangeInclusive<f32> = 0.25..=0.75;

impl Review {
    /// The review of a record's moves as far as `game` goes, with no blame for those that balance it.
    pub(super) fn of_findings(record: &Record, game: &Game, findings: &[Finding]) -> Self {
        let review = |balancing| Self::new(game, record.info.result, findings, balancing);
        match record.info.procedure {
            _ if game.ply() > game.moves().len() => review(0),
            // Each of the 26 openings of Renju is the start of some procedure.
            None if game.rule().has_fouls() && NamedOpening::of(game).is_some() => review(FIRST_STONES),
            None => review(0),
            Some(Procedure::Swap2) => {
                let plain = review(FIRST_STONES);
                let is_level =
                    plain.verdicts.get(MOST_STONES - 1).is_some_and(|fifth| LEVEL.contains(&fifth.after.win_rate()));
                if is_level { review(MOST_STONES) } else { plain }
            }
            Some(Procedure::DPente) => review(D_PENTE_STONES),
            Some(Procedure::Rif | Procedure::Yamaguchi | Procedure::Soosyrv8 | Procedure::Taraguchi10) => {
                review(MOST_STONES)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;
    use crate::study::review::verdict::Alternative;
    use crate::types::{Point, Score};

    /// The first move that is faulted, where every move throws a lead away and the last position has this score.
    fn first_fault(rule: Rule, procedure: Option<Procedure>, moves: &str, at_end: i32) -> Option<usize> {
        let game = game_after(rule, moves);
        let mut record = Record::from_game(&game);
        record.info.procedure = procedure;
        let finding = |score| {
            let alternative =
                Alternative { score: Score::estimate(score), line: vec![Point::at(0, 0).into()], kind: None };
            Finding { alternative: Some(alternative), played_wins: false }
        };
        let findings: Vec<_> = game.moves().iter().map(|_| finding(500)).chain([finding(at_end)]).collect();
        let review = Review::of_findings(&record, &game, &findings);
        review.verdicts.iter().position(crate::study::Verdict::is_faulted).map(|index| index + 1)
    }

    #[test]
    fn moves_of_a_procedure_are_no_mistakes() {
        let moves = "h8 h9 j10 i9 g9 i8";
        assert_eq!(first_fault(Rule::Freestyle, None, moves, 0), Some(1));
        assert_eq!(first_fault(Rule::Renju, None, "h8 a1 j10 i9", 0), Some(1));
        assert_eq!(first_fault(Rule::Renju, None, moves, 0), Some(4));
        assert_eq!(first_fault(Rule::Pente, Some(Procedure::DPente), moves, 0), Some(5));
        assert_eq!(first_fault(Rule::Renju, Some(Procedure::Soosyrv8), moves, 0), Some(6));
    }

    #[test]
    fn swap2s_added_stones_are_known_by_the_level_game_that_they_leave() {
        let first_fault = |at_end| first_fault(Rule::Standard, Some(Procedure::Swap2), "h8 h9 j10 i9 g9", at_end);
        assert_eq!([first_fault(0), first_fault(900)], [None, Some(4)]);
    }
}
