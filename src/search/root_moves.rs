//! The moves that the root chooses among.

use std::cmp::Reverse;

use super::picker::Pick;
use super::{Limits, Line};
use crate::board::{Board, Mechanics};
use crate::eval::{Evaluator, POLICY_PER_LOGIT, RatedMove, RatedMoves};
use crate::movegen::{five_defences, is_unstoppable_four, near_stones, static_result, three_defences};
use crate::pattern::{LineClass, Threat};
use crate::types::{Colour, Direction, Point, PointSet, Score};

/// The policy is fitted to moves near stones, and says little about the others.
const REMOTE_PENALTY: i32 = 2 * POLICY_PER_LOGIT;
/// Nor is it fitted to positions that are plainly won, where the threats that win come first.
const FINISHING_BONUS: i32 = 16 * POLICY_PER_LOGIT;

#[derive(Clone, Debug)]
pub(super) struct RootMove {
    pub pick: Pick,
    /// The last exact score or lower bound, with its line.
    pub line: Line,
    /// The move is known to lose, at the latest as this says.
    pub loss: Option<Score>,
    pub nodes: u64,
}

impl RootMove {
    /// A search's score for this move, corrected by what has been proven.
    pub fn bounded(&self, score: Score) -> Score {
        score.min(self.loss.unwrap_or(Score::INFINITE))
    }
}

/// The moves worth searching, most promising first. There is at least one.
pub(super) fn root_moves<M: Mechanics>(
    board: &Board<M>,
    evaluator: &mut Evaluator<'_>,
    limits: &Limits,
) -> Vec<RootMove> {
    let allowed = allowed_moves(board, limits);
    let (centre, is_opening) = (board.size().centre(), board.occupied_points().is_empty());
    // Every rule's best first move is well known, and the time is of more use later.
    let is_obvious = is_opening && !limits.analyse && allowed.contains(centre);
    let (threat_loss, defences) = threat(board).unzip();
    let urgent = if is_obvious { Some(PointSet::from_iter([centre])) } else { urgent_moves(board, &allowed, defences) };
    let moves = urgent.filter(|urgent| urgent.len() >= limits.lines.max(1)).unwrap_or(allowed);
    let near = near_stones(board);
    let remoteness =
        |point: Point| if is_opening { point.distance(centre) as i32 } else { (!near.contains(point)).into() };
    let is_won = static_result(board).is_some();
    let finishes =
        |point| is_won && matches!(board.threat(board.to_move(), point), Threat::DoubleThree | Threat::FourThree);
    let bonus = |point| FINISHING_BONUS * i32::from(finishes(point)) - REMOTE_PENALTY * remoteness(point);
    let mut rated = RatedMoves::new();
    evaluator.rate(board, moves, bonus, &mut rated);
    rated.sort_by_key(|&rated| (!urgent.is_some_and(|urgent| urgent.contains(rated.point())), Reverse(rated)));
    let (top_rating, score) = (rated[0].rating(), evaluator.value(board));
    let root_move = |rated: RatedMove| {
        let (point, rating) = (rated.point(), rated.rating());
        let score = if board.wins_at(board.to_move(), point) { Score::win_in(1) } else { score };
        let pick = Pick { point, gap: (top_rating - rating).max(0) };
        // A foul is on the list only if every move is one.
        let foul = (!board.is_legal(point)).then_some(Score::loss_in(1));
        let loss = foul.or(threat_loss.filter(|_| defences.is_some_and(|set| !set.contains(point))));
        RootMove { pick, line: Line { score: loss.unwrap_or(score), moves: vec![point] }, loss, nodes: 0 }
    };
    rated.into_iter().map(root_move).collect()
}

/// The legal moves that the limits leave. A limit that would leave nothing is dropped, legality last of all.
fn allowed_moves<M: Mechanics>(board: &Board<M>, limits: &Limits) -> PointSet {
    let legal: PointSet = board.empty_points().iter().filter(|&point| board.is_legal(point)).collect();
    let only: PointSet = limits.only.iter().copied().collect();
    let not_excluded = legal - limits.excluded.iter().copied().collect();
    [legal, only, not_excluded]
        .into_iter()
        .fold(*board.empty_points(), |moves, wanted| narrowed(moves, wanted).unwrap_or(moves))
}

/// The moves that are sure to be no worse than all others: wins, or else the answers to a threat.
fn urgent_moves<M: Mechanics>(board: &Board<M>, allowed: &PointSet, defences: Option<PointSet>) -> Option<PointSet> {
    let mover = board.to_move();
    if board.has_winning_point(mover) {
        let wins = narrowed(*allowed, board.winning_points(mover))?;
        // Some managers wrongly forfeit a five that also makes an overline.
        let is_clean = |&point: &Point| {
            Direction::ALL.iter().all(|&line| board.site(point).classes.get(Colour::Black, line) != LineClass::Foul)
        };
        return narrowed(wins, wins.iter().filter(is_clean).collect()).or(Some(wins));
    }
    // With no real defence left, the opponent should still have to find the other half of its threat.
    if board.has_winning_point(!mover) {
        return narrowed(*allowed, defences?).or_else(|| narrowed(*allowed, board.winning_points(!mover)));
    }
    let finishers = board.threats(mover, Threat::OpenFour).iter();
    narrowed(*allowed, finishers.filter(|&point| is_unstoppable_four(board, mover, point)).collect())
        .or_else(|| narrowed(*allowed, defences?))
}

/// How soon the opponent's threat wins, and the only moves that might stop it.
fn threat<M: Mechanics>(board: &Board<M>) -> Option<(Score, PointSet)> {
    if board.has_winning_point(board.to_move()) {
        None
    } else if board.has_winning_point(!board.to_move()) {
        Some((Score::loss_in(2), five_defences(board)))
    } else {
        Some((Score::loss_in(4), three_defences(board)?))
    }
}

fn narrowed(moves: PointSet, wanted: PointSet) -> Option<PointSet> {
    Some(moves & wanted).filter(|both| !both.is_empty())
}
