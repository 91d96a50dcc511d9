//! A review for the terminal.

use std::fmt;

use crate::record::{GameInfo, GameResult, plain};
use crate::study::{Judgement, Review, Verdict, percentage};
use crate::tools::game_files::FiledGame;
use crate::types::{Colour, Notation, Score};

const GAUGE_WIDTH: usize = 10;

pub fn report<'a>(filed: &'a FiledGame, review: &'a Review, notation: Notation) -> impl fmt::Display + 'a {
    fmt::from_fn(move |f| {
        let info = &filed.record.info;
        writeln!(f, "{filed}: {}", filed.rule_and_size())?;
        let name = |side| notation.colour_name(side);
        let [first, second] = Colour::BOTH.map(|side| player(info, side, notation));
        writeln!(f, "{first} against {second}: {}", ending(info, review, notation))?;
        writeln!(f, "\nMove            {}'s win rate", name(Colour::Black))?;
        for ((number, verdict), comment) in (1..).zip(&review.verdicts).zip(filed.record.comments()) {
            let length = (verdict.for_black().win_rate() * GAUGE_WIDTH as f32).round() as usize;
            let gauge = "#".repeat(length);
            let rate = black_rate(verdict.for_black(), notation);
            let (mover, played) = (name(verdict.mover), notation.label(verdict.played));
            let remark = if verdict.is_balancing { "(opening)".to_owned() } else { verdict.faults() };
            let row = format!("{number:>4} {mover} {played:<4} {gauge:.<GAUGE_WIDTH$} {rate:>6}  {remark}");
            writeln!(f, "{}", row.trim_end())?;
            let comment = (!comment.is_empty()).then(|| format!("\"{}\"", plain(comment)));
            for note in [verdict.advice_text(notation), comment].into_iter().flatten() {
                writeln!(f, "{:16}{note}", "")?;
            }
        }
        if review.moves_left_out > 0 {
            writeln!(f, "The review was stopped here. Moves left out: {}.", review.moves_left_out)?;
        }
        writeln!(f, "\n       Inaccuracies  Mistakes  Blunders  Missed wins")?;
        for side in Colour::BOTH {
            let own = || review.verdicts.iter().filter(move |verdict| verdict.mover == side);
            let [inaccuracies, mistakes, blunders] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder]
                .map(|judgement| own().filter(|verdict| verdict.judgement() == Some(judgement)).count());
            let missed = own().filter(|verdict| verdict.misses_win()).count();
            writeln!(f, "{}  {inaccuracies:>12}  {mistakes:>8}  {blunders:>8}  {missed:>11}", name(side))?;
        }
        if let Some(number) = review.losing_move() {
            let Verdict { mover, played, .. } = review.verdicts[number - 1];
            writeln!(f, "{} lost the game at move {number} ({}).", name(mover), notation.label(played))?;
        }
        writeln!(f)
    })
}

fn black_rate(score: Score, notation: Notation) -> String {
    let leader = notation.colour_name(if score.is_win() { Colour::Black } else { Colour::White });
    if score.is_forced() { format!("{leader:.1} wins") } else { percentage(score) }
}

fn player(info: &GameInfo, side: Colour, notation: Notation) -> String {
    let name = plain(if side == Colour::Black { &info.black } else { &info.white });
    let colour = notation.colour_name(side);
    if name.is_empty() { colour.to_owned() } else { format!("{name} ({colour})") }
}

fn ending(info: &GameInfo, review: &Review, notation: Notation) -> String {
    let how = if info.reason.is_empty() { String::new() } else { format!(" ({})", plain(&info.reason)) };
    match (review.game.outcome(), review.result.map(GameResult::winner)) {
        (Some(outcome), _) => outcome.describe(notation),
        (None, Some(Some(winner))) => format!("{} wins{how}", notation.colour_name(winner)),
        (None, Some(None)) => format!("Draw{how}"),
        (None, None) => "no result".to_owned(),
    }
}
