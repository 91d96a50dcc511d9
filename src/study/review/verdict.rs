//! From what the searches found to a verdict on each move.

use std::fmt;

use crate::record::GameResult;
use crate::rules::Game;
use crate::solver::Attack;
use crate::study::percentage;
use crate::types::{Colour, Move, Notation, Point, Score};

/// The least fall in the mover's win rate that earns each judgement.
const JUDGEMENTS: [(f32, Judgement); 3] =
    [(0.35, Judgement::Blunder), (0.2, Judgement::Mistake), (0.1, Judgement::Inaccuracy)];
/// Below this win rate a side counts as losing.
const LOSING_RATE: f32 = 0.25;
/// The moves shown of a better line that is not a forced win.
const SHOWN_MOVES: usize = 7;
/// A review tells forced results from estimates, but makes no use of their lengths.
const LOST: Score = Score::loss_in(0);

/// What the search of one position found.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// The best move but the played one, if there is another.
    pub alternative: Option<Alternative>,
    /// Whether the solver proved that the played move wins.
    pub played_wins: bool,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub score: Score,
    pub line: Vec<Move>,
    /// The kind of win, if the solver found it.
    pub kind: Option<Attack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// The verdict on a move. Scores are the mover's.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub mover: Colour,
    pub played: Move,
    /// The stones that it removed or flipped.
    pub captured: Vec<Point>,
    /// With the best move.
    pub before: Score,
    pub after: Score,
    /// A move that scores higher.
    pub better: Option<Alternative>,
    pub lost_the_game: bool,
    /// Whether an opening procedure had its player aim at a level game, or gave the choice to the opponent.
    pub is_balancing: bool,
}

impl Verdict {
    pub fn fall(&self) -> f32 {
        self.before.win_rate() - self.after.win_rate()
    }

    pub fn judgement(&self) -> Option<Judgement> {
        JUDGEMENTS.into_iter().find(|&(least, _)| self.fall() >= least).map(|(_, judgement)| judgement)
    }

    pub fn misses_win(&self) -> bool {
        self.before.is_win() && !self.after.is_win()
    }

    pub fn is_faulted(&self) -> bool {
        self.lost_the_game || self.misses_win() || self.judgement().is_some()
    }

    /// The score after the move, as Black sees it.
    pub fn for_black(&self) -> Score {
        seen_by(Colour::Black, self.mover, self.after)
    }

    /// The score after the best move, as Black sees it.
    pub fn best_for_black(&self) -> Score {
        seen_by(Colour::Black, self.mover, self.before)
    }

    /// What is wrong with the move, in words.
    pub fn faults(&self) -> String {
        let faults = [
            self.judgement().map(|judgement| judgement.to_string()),
            self.misses_win().then(|| "misses a forced win".to_owned()),
            self.lost_the_game.then(|| "the losing move".to_owned()),
        ];
        faults.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The line to show instead of a faulted move.
    pub fn advice(&self) -> Option<&[Move]> {
        let Alternative { score, line, .. } = self.better.as_ref().filter(|_| self.is_faulted())?;
        Some(if score.is_win() { line } else { &line[..line.len().min(SHOWN_MOVES)] })
    }

    /// The advice, in words.
    pub fn advice_text(&self, notation: Notation) -> Option<String> {
        let line = notation.labels(self.advice()?.iter().copied());
        let better = self.better.as_ref()?;
        let mover = notation.colour_name(self.mover);
        Some(match better.kind {
            Some(kind) => format!("{mover} could win by {kind}: {line}"),
            None if better.score.is_win() => format!("{mover} could win with {line}"),
            None => format!("better ({} for {mover}): {line}", percentage(better.score)),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Review {
    /// The game after the last move reviewed.
    pub game: Game,
    /// The result on the board, or else the one in the file.
    pub result: Option<GameResult>,
    /// Black's score before the first move.
    pub start: Score,
    pub verdicts: Vec<Verdict>,
    /// The moves at the end that have no verdict, because the review was stopped.
    pub moves_left_out: usize,
}

impl Review {
    /// There is a finding for each position, the last included. Scores are backed up from the end of the game.
    ///
    /// The first `balancing` moves are taken as given.
    pub(super) fn new(game: &Game, recorded: Option<GameResult>, findings: &[Finding], balancing: usize) -> Self {
        let is_proven_lost = |index: usize| index > 0 && findings[index - 1].played_wins;
        let end = game.moves().len();
        let mut score = match game.outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) => seen_by(game.to_move(), !winner, LOST),
            Some(None) => Score::DRAW,
            None if is_proven_lost(end) => LOST,
            None => findings[end].alternative.as_ref().map_or(Score::DRAW, |best| best.score),
        };
        let mut rewound = game.clone();
        let mut verdicts = Vec::new();
        for (index, &played) in game.moves().iter().enumerate().rev() {
            let captured = rewound.last_captured().to_vec();
            rewound.undo();
            let after = if is_proven_lost(index) { LOST } else { -score };
            let is_better = |other: &Alternative| other.score > after && !other.score.is_loss() && !after.is_win();
            let is_balancing = index < balancing;
            let better = findings[index]
                .alternative
                .clone()
                .filter(|other| is_better(other) && !is_proven_lost(index) && !is_balancing);
            score = better.as_ref().map_or(after, |better| better.score);
            let mover = rewound.to_move();
            verdicts.push(Verdict {
                mover,
                played,
                captured,
                before: score,
                after,
                better,
                lost_the_game: false,
                is_balancing,
            });
        }
        verdicts.reverse();
        let result = game.outcome().map(|outcome| GameResult::won_by(outcome.winner)).or(recorded);
        let start = seen_by(Colour::Black, rewound.to_move(), score);
        if let Some(index) = losing_move(&verdicts, result) {
            verdicts[index].lost_the_game = true;
        }
        Self { game: game.clone(), result, start, verdicts, moves_left_out: 0 }
    }

    /// The number, from one, of the move that lost the game.
    pub fn losing_move(&self) -> Option<usize> {
        self.verdicts.iter().position(|verdict| verdict.lost_the_game).map(|index| index + 1)
    }

    /// The index of the losing move, or else of a missed win, or else of the worst mistake.
    pub(super) fn gravest_except(&self, settled: &[usize]) -> Option<usize> {
        let open = self.verdicts.iter().enumerate().filter(|(index, _)| !settled.contains(index));
        let gravity = |verdict: &Verdict| (verdict.lost_the_game, verdict.misses_win(), verdict.judgement());
        let is_grave = |verdict| gravity(verdict) > (false, false, Some(Judgement::Inaccuracy));
        open.filter(|(_, verdict)| is_grave(verdict))
            .max_by_key(|(_, verdict)| gravity(verdict))
            .map(|(index, _)| index)
    }
}

fn seen_by(viewer: Colour, owner: Colour, score: Score) -> Score {
    if viewer == owner { score } else { -score }
}

/// The loser's costliest move since it last stood well or was let off a forced loss.
///
/// There is none in a draw, or in a game that was given up or lost on time while it could still be played.
fn losing_move(verdicts: &[Verdict], result: Option<GameResult>) -> Option<usize> {
    let at_end = verdicts.last()?.for_black();
    let loser = match result {
        Some(result) => !result.winner()?,
        None if at_end.is_forced() => {
            *Colour::BOTH.iter().find(|&&side| seen_by(side, Colour::Black, at_end).is_loss())?
        }
        None => return None,
    };
    if seen_by(loser, Colour::Black, at_end).win_rate() >= LOSING_RATE {
        return None;
    }
    let gives_hope = |verdict: &Verdict| {
        if verdict.mover == loser { verdict.before.win_rate() >= LOSING_RATE } else { verdict.misses_win() }
    };
    let since = verdicts.iter().rposition(gives_hope).unwrap_or(0);
    let errors = verdicts.iter().enumerate().skip(since).filter(|(_, own)| own.mover == loser && own.better.is_some());
    errors.max_by(|(_, a), (_, b)| a.fall().total_cmp(&b.fall())).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::game_after;

    const WON: Score = Score::win_in(5);
    const EVEN: Score = Score::DRAW;

    /// The review of a quiet game in which the best other moves have these scores, the last being the final position's.
    fn review(scores: &[Score], result: Option<GameResult>) -> Review {
        let moves = ["a1", "c1", "e1", "g1", "i1", "k1"][..scores.len() - 1].join(" ");
        let alternative = |&score| Some(Alternative { score, line: vec![Point::at(7, 7).into()], kind: None });
        let findings: Vec<_> =
            scores.iter().map(|s| Finding { alternative: alternative(s), played_wins: false }).collect();
        Review::new(&game_after(Rule::Freestyle, &moves), result, &findings, 0)
    }

    #[test]
    fn blame_goes_to_the_last_move_that_had_a_way_out() {
        let review = review(&[EVEN, EVEN, EVEN, LOST, WON], None);
        assert_eq!(review.losing_move(), Some(2));
        assert_eq!(
            review.verdicts.iter().map(Verdict::faults).collect::<Vec<_>>(),
            ["", "blunder, the losing move", "", ""]
        );
    }

    #[test]
    fn an_error_that_was_let_off_did_not_lose_the_game() {
        let poor = Score::estimate(-400);
        let review = review(&[EVEN, EVEN, WON, poor, WON], Some(GameResult::Black));
        assert!(review.verdicts[2].misses_win());
        assert_eq!(review.losing_move(), Some(4));
    }

    #[test]
    fn a_slower_win_is_no_fault() {
        let review = review(&[WON, Score::loss_in(20)], None);
        assert!(!review.verdicts[0].is_faulted() && review.start.is_win());
    }

    #[test]
    fn no_move_lost_a_game_that_ended_level() {
        assert_eq!(review(&[EVEN, Score::estimate(30), EVEN], Some(GameResult::Black)).losing_move(), None);
    }
}
