//! A search's progress, as lines for the other end.

use std::time::Duration;

use super::reply::Reply;
use super::setting::Detail;
use crate::search::{Line, Progress, Report};
use crate::types::{Point, Size, spaced};

/// Until then, moves go by too fast for a GUI to draw each one.
const MARK_MOVES_AFTER: Duration = Duration::from_millis(300);
/// Yixin-Board copies a line into a small buffer, unchecked.
const MAX_MOVES_SHOWN: usize = 60;

/// [`Progress`] that can be sent to another thread.
pub(super) enum News {
    Iteration(Report),
    Searching(Point),
    Searched(Point),
    Refuted(Point),
}

impl From<Progress<'_>> for News {
    fn from(progress: Progress<'_>) -> Self {
        match progress {
            Progress::Iteration(report) => Self::Iteration(report.clone()),
            Progress::Searching(point) => Self::Searching(point),
            Progress::Searched(point) => Self::Searched(point),
            Progress::Refuted(point) => Self::Refuted(point),
        }
    }
}

/// How messages name points.
#[derive(Clone, Copy, Debug)]
pub(super) enum Labels {
    Standard,
    /// Yixin-Board's `x` is a row from the top, and its `y` a column.
    Yixin(Size),
}

impl Labels {
    pub fn of(self, point: Point) -> String {
        let shown = match self {
            Self::Standard => point,
            Self::Yixin(size) => Point::at(point.y(), size.width() - 1 - point.x()),
        };
        shown.to_string().to_ascii_uppercase()
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A move in a game: nothing is said until the end, unless a GUI has asked.
    Play,
    /// This many best moves.
    BestLines(usize),
    /// Every move that does not lose.
    Defences,
}

pub(super) struct Reporter {
    labels: Labels,
    detail: Detail,
    purpose: Purpose,
    latest: Option<Report>,
}

impl Reporter {
    pub fn new(labels: Labels, detail: Detail, purpose: Purpose) -> Self {
        Self { labels, detail, purpose, latest: None }
    }

    /// The last complete iteration.
    pub fn latest(&self) -> Option<&Report> {
        self.latest.as_ref()
    }

    pub fn live(&mut self, news: News, elapsed: Duration) -> Vec<Reply> {
        let marks_moves = elapsed >= MARK_MOVES_AFTER;
        let mark = |kind, point: Point| self.realtime(format!("{kind} {}", point.coordinates())).into_iter().collect();
        match news {
            News::Searching(point) if marks_moves => mark("POS", point),
            News::Searched(point) if marks_moves => mark("DONE", point),
            News::Searching(_) | News::Searched(_) => Vec::new(),
            News::Refuted(point) => mark("LOSE", point),
            News::Iteration(report) => {
                let is_watched = self.detail != Detail::default() || self.purpose != Purpose::Play;
                let replies = if is_watched { self.describe(&report) } else { Vec::new() };
                self.latest = Some(report);
                replies
            }
        }
    }

    /// The report that comes before the move.
    pub fn closing(&self, report: &Report) -> Vec<Reply> {
        let is_on_display = self.latest.as_ref().is_some_and(|latest| latest.lines == report.lines);
        if is_on_display { self.summaries(report).collect() } else { self.describe(report) }
    }

    fn describe(&self, report: &Report) -> Vec<Reply> {
        let best = &report.lines[0];
        let overview = [
            "REFRESH".to_owned(),
            format!("BEST {}", report.best_move().coordinates()),
            format!("VAL {}", best.score.value()),
            format!("PV {}", spell(best, |point| self.labels.of(point))),
        ];
        let mut replies: Vec<Reply> = overview.into_iter().filter_map(|text| self.realtime(text)).collect();
        if self.detail.has_info_lines() {
            let lines = self.shown(report);
            replies.extend(lines.iter().enumerate().flat_map(|(index, line)| info(report, line, index, lines.len())));
        }
        // Some clients take the last message before the move for the report.
        replies.extend(self.summaries(report));
        replies
    }

    fn shown<'a>(&self, report: &'a Report) -> &'a [Line] {
        let holding = report.lines.iter().take_while(|line| !line.score.is_loss()).count();
        if self.purpose == Purpose::Defences { &report.lines[..holding.max(1)] } else { &report.lines }
    }

    fn summaries(&self, report: &Report) -> impl Iterator<Item = Reply> {
        let Report { depth, selective_depth, nodes, elapsed, .. } = *report;
        let speed = if report.is_recalled() { 0 } else { u128::from(nodes) * 1000 / elapsed.as_micros().max(1) };
        let millis = elapsed.as_millis();
        let lines = self.shown(report);
        (1..).zip(lines).map(move |(number, line)| {
            let rank = if lines.len() > 1 { format!(" multipv {number}") } else { String::new() };
            let (score, moves) = (line.score, spell(line, |point| self.labels.of(point)));
            Reply::Message(format!(
                "depth {depth}-{selective_depth}{rank} ev {score} n {nodes} n/ms {speed} tm {millis} pv {moves}"
            ))
        })
    }

    fn realtime(&self, text: String) -> Option<Reply> {
        self.detail.has_realtime_lines().then(move || Reply::Message(format!("REALTIME {text}")))
    }
}

fn info(report: &Report, line: &Line, index: usize, count: usize) -> [Reply; 7] {
    [
        format!("PV {index}"),
        format!("NUMPV {count}"),
        format!("DEPTH {}", report.depth),
        format!("EVAL {}", line.score),
        format!("WINRATE {:.4}", line.score.win_rate()),
        format!("BESTLINE {}", spell(line, |point| point.coordinates().to_string())),
        "PV DONE".to_owned(),
    ]
    .map(Reply::Info)
}

fn spell(line: &Line, name: impl Fn(Point) -> String) -> String {
    spaced(line.moves.iter().copied().take(MAX_MOVES_SHOWN).map(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Score;

    fn report() -> Report {
        let line = |score, x| Line { score, moves: vec![Point::at(x, 7), Point::at(8, 8)] };
        let lines = vec![line(Score::estimate(35), 0), line(Score::loss_in(8), 1)];
        Report { depth: 12, selective_depth: 20, nodes: 9000, elapsed: Duration::from_millis(10), lines }
    }

    fn closing(labels: Labels, purpose: Purpose) -> Vec<String> {
        Reporter::new(labels, Detail::default(), purpose).closing(&report()).iter().map(Reply::to_string).collect()
    }

    #[test]
    fn several_lines_are_numbered() {
        let wanted = [
            "MESSAGE depth 12-20 multipv 1 ev 35 n 9000 n/ms 900 tm 10 pv A8 I9",
            "MESSAGE depth 12-20 multipv 2 ev -M8 n 9000 n/ms 900 tm 10 pv B8 I9",
        ];
        assert_eq!(closing(Labels::Standard, Purpose::BestLines(2)), wanted);
    }

    #[test]
    fn yixin_board_gets_its_own_labels_and_no_lost_defence() {
        let wanted = ["MESSAGE depth 12-20 ev 35 n 9000 n/ms 900 tm 10 pv H15 I7"];
        assert_eq!(closing(Labels::Yixin(Size::FIFTEEN), Purpose::Defences), wanted);
    }
}
