//! A review for the terminal.

use std::fmt;

use super::verdict::{Judgement, Review, Verdict};
use crate::record::{GameInfo, GameResult, plain};
use crate::tools::game_files::FiledGame;
use crate::tools::study::percentage;
use crate::types::{Colour, Score};

const GAUGE_WIDTH: usize = 10;

pub fn report<'a>(filed: &'a FiledGame, review: &'a Review) -> impl fmt::Display + 'a {
    fmt::from_fn(move |f| {
        let info = &filed.record.info;
        writeln!(f, "{filed}: {}", filed.rule_and_size())?;
        writeln!(
            f,
            "{} against {}: {}",
            player(info, Colour::Black),
            player(info, Colour::White),
            ending(info, review)
        )?;
        writeln!(f, "\nMove            Black's win rate")?;
        for ((number, verdict), comment) in (1..).zip(&review.verdicts).zip(filed.record.comments()) {
            let length = (verdict.for_black().win_rate() * GAUGE_WIDTH as f32).round() as usize;
            let (gauge, rate) = ("#".repeat(length), black_rate(verdict.for_black()));
            let Verdict { mover, played, .. } = verdict;
            let row = format!("{number:>4} {mover} {played:<4} {gauge:.<GAUGE_WIDTH$} {rate:>6}  {}", verdict.faults());
            writeln!(f, "{}", row.trim_end())?;
            let comment = (!comment.is_empty()).then(|| format!("\"{}\"", plain(comment)));
            for note in [verdict.advice_text(), comment].into_iter().flatten() {
                writeln!(f, "{:16}{note}", "")?;
            }
        }
        writeln!(f, "\n       Inaccuracies  Mistakes  Blunders  Missed wins")?;
        for side in Colour::BOTH {
            let own = || review.verdicts.iter().filter(move |verdict| verdict.mover == side);
            let [inaccuracies, mistakes, blunders] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
                .map(|judgement| own().filter(|verdict| verdict.judgement() == Some(judgement)).count());
            let missed = own().filter(|verdict| verdict.misses_win()).count();
            writeln!(f, "{side}  {inaccuracies:>12}  {mistakes:>8}  {blunders:>8}  {missed:>11}")?;
        }
        if let Some(number) = review.losing_move() {
            let Verdict { mover, played, .. } = &review.verdicts[number - 1];
            writeln!(f, "{mover} lost the game at move {number} ({played}).")?;
        }
        writeln!(f)
    })
}

fn black_rate(score: Score) -> String {
    if score.is_forced() { format!("{} wins", if score.is_win() { 'B' } else { 'W' }) } else { percentage(score) }
}

fn player(info: &GameInfo, side: Colour) -> String {
    let name = plain(if side == Colour::Black { &info.black } else { &info.white });
    if name.is_empty() { side.to_string() } else { format!("{name} ({side})") }
}

fn ending(info: &GameInfo, review: &Review) -> String {
    let how = if info.reason.is_empty() { String::new() } else { format!(" ({})", plain(&info.reason)) };
    match (review.game.outcome(), review.result.map(GameResult::winner)) {
        (Some(outcome), _) => outcome.to_string(),
        (None, Some(Some(winner))) => format!("{winner} wins{how}"),
        (None, Some(None)) => format!("Draw{how}"),
        (None, None) => "no result".to_owned(),
    }
}
