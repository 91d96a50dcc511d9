//! Play below full strength: a short search, a blurred view of its results and, at the lowest levels, oversights.

#[cfg(test)]
mod tests;

use super::{Limits, Line, Progress, Report, Search, Strength};
use crate::board::{Board, Mechanics};
use crate::movegen::{near_stones, share_a_five};
use crate::pattern::Threat;
use crate::types::{Cell, Point, Score};

/// The moves that a handicapped player chooses among.
const CHOICES: usize = 5;
/// The nodes of the weakest level. Each level up has three times as many.
const BEGINNER_NODES: u64 = 60;
/// The random error in a score, for each level below full strength.
const BLUR_PER_LEVEL: i32 = 40;
/// A forced result that lies beyond the player's sight looks like this much of a lead.
const UNSEEN_RESULT: i32 = 300;
/// From level 1 up, the percentage of moves that are made without a look at the opponent's stones.
const LAPSES: [u32; 4] = [60, 35, 18, 7];
/// A four is so much harder to overlook than anything else.
const FOUR_LAPSE_DIVISOR: u32 = 4;
/// What a three or a four adds to a point's appeal, and the most that chance adds.
const THREAT_APPEAL: usize = 4;
const WHIM: usize = 8;

pub(super) fn run<M: Mechanics>(
    search: &Search<'_>,
    board: &Board<M>,
    progress: &mut dyn FnMut(Progress<'_>),
) -> Report {
    let level = search.limits.strength.level();
    let nodes = BEGINNER_NODES * 3u64.pow(u32::from(level - 1));
    let limits = Limits {
        nodes: Some(search.limits.nodes.map_or(nodes, |limit| limit.min(nodes))),
        lines: search.limits.lines.max(CHOICES),
        strength: Strength::FULL,
        ..search.limits.clone()
    };
    let wanted_lines = search.limits.lines.max(1);
    let mut last_complete = None;
    let unfinished = Search { limits: &limits, threads: 1, ..*search }.run(board, &mut |news| {
        if let Progress::Iteration(report) = news {
            last_complete = Some(report.lines.clone());
            progress(Progress::Iteration(&Report {
                lines: report.lines.iter().take(wanted_lines).cloned().collect(),
                ..*report
            }));
        }
    });
    // Without a whole iteration the other lines have no scores, and only the first is safe to play.
    let mut lines = last_complete.unwrap_or_else(|| unfinished.lines[..1].to_vec());
    let blur = BLUR_PER_LEVEL * i32::from(Strength::FULL.level() - level);
    let sight = 2 * usize::from(level);
    let apparent = |line: &Line| match line.score.plies_to_end() {
        Some(plies) if plies <= sight => line.score.0,
        _ => line.score.0.clamp(-UNSEEN_RESULT, UNSEEN_RESULT) + fastrand::i32(0..=blur),
    };
    lines.sort_by_cached_key(|line| std::cmp::Reverse(apparent(line)));
    lines.truncate(wanted_lines);
    let is_free_move = wanted_lines == 1 && !limits.analyse && limits.only.is_empty() && limits.excluded.is_empty();
    if let Some(point) = (is_free_move && has_lapse(board, level)).then(|| self_absorbed_move(board)).flatten() {
        let score = Score::estimate(lines[0].score.0.clamp(-UNSEEN_RESULT, UNSEEN_RESULT));
        lines = vec![Line { score, moves: vec![point] }];
    }
    Report { lines, ..unfinished }
}

/// Whether this move is made in a lapse of attention. Nobody overlooks their own five.
fn has_lapse<M: Mechanics>(board: &Board<M>, level: u8) -> bool {
    let mover = board.to_move();
    let divisor = if board.has_winning_point(!mover) { FOUR_LAPSE_DIVISOR } else { 1 };
    let percentage = LAPSES.get(usize::from(level - 1)).map_or(0, |percentage| percentage / divisor);
    !board.has_winning_point(mover) && fastrand::u32(0..100) < percentage
}

/// A beginner's oversight: a move that builds on the mover's own stones, whatever the opponent is about to do.
fn self_absorbed_move<M: Mechanics>(board: &Board<M>) -> Option<Point> {
    let mover = board.to_move();
    let own: Vec<Point> = board.occupied_points().iter().filter(|&at| board.cell(at) == Cell::stone(mover)).collect();
    let appeal = |&point: &Point| {
        let in_line = own.iter().filter(|&&stone| share_a_five(point, stone));
        let closeness: usize = in_line.map(|&stone| 3usize.saturating_sub(point.distance(stone))).sum();
        let threat = usize::from(board.threat(mover, point) > Threat::None);
        closeness + THREAT_APPEAL * threat + fastrand::usize(0..=WHIM)
    };
    let is_beside_own = |point: &Point| own.iter().any(|&stone| point.distance(stone) == 1);
    near_stones(board).iter().filter(is_beside_own).filter(|&point| board.is_legal(point)).max_by_key(appeal)
}
