//! Play below full strength: a short search, and a blurred view of its results.

use super::{Limits, Line, Progress, Report, Search, Strength};
use crate::board::{Board, Mechanics};

/// The moves that a handicapped player chooses among.
const CHOICES: usize = 5;
/// The nodes of the weakest level. Each level up has three times as many.
const BEGINNER_NODES: u64 = 60;
/// The random error in a score, for each level below full strength.
const BLUR_PER_LEVEL: i32 = 40;
/// A forced result that lies beyond the player's sight looks like this much of a lead.
const UNSEEN_RESULT: i32 = 300;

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
    Report { lines, ..unfinished }
}
