//! A review for programs, and for the HTML page.

use serde_json::{Value, json};

use super::verdict::{Review, Verdict};
use crate::record::{Record, plain};
use crate::rules::Capture;
use crate::study::win_rate::rounded_rate;
use crate::types::{Colour, Score};

const VERSION: u32 = 1;

impl Review {
    pub fn to_json(&self, record: &Record) -> Value {
        let info = &record.info;
        let start = record.start_setup();
        let stones =
            |side| start.stones.iter().filter(|stone| stone.1 == side).map(|stone| json!(stone.0)).collect::<Value>();
        let given = |text: &str| (!text.is_empty()).then(|| plain(text));
        let moves = (1..).zip(&self.verdicts).zip(record.comments());
        let flips = record.rule.capture() == Capture::Flip;
        json!({
            "version": VERSION,
            "rule": record.rule,
            "rule_assumed": record.rule_is_assumed,
            "width": record.size.width(),
            "height": record.size.height(),
            "black": given(&info.black),
            "white": given(&info.white),
            "event": given(&info.event),
            "date": given(&info.date),
            "result": self.result,
            "reason": self.game.outcome().map(|outcome| outcome.reason.to_string()).or_else(|| given(&info.reason)),
            "winning_row": self.game.winning_row(),
            "losing_move": self.losing_move(),
            "moves_left_out": self.moves_left_out,
            "start": {
                "black": stones(Colour::Black),
                "white": stones(Colour::White),
                "win_rate": rounded_rate(self.start),
                "forced": forced_winner(self.start),
                "comment": comment(&record.node(record.start()).comment),
            },
            "moves": moves.map(|((number, verdict), text)| one_move(number, verdict, text, flips)).collect::<Value>(),
        })
    }
}

fn one_move(number: usize, verdict: &Verdict, text: &str, flips: bool) -> Value {
    let captured = |is_listed| if is_listed { &verdict.captured[..] } else { &[] };
    let better = verdict.advice().zip(verdict.better.as_ref()).map(|(line, better)| {
        let score = verdict.best_for_black();
        json!({ "line": line, "win_rate": rounded_rate(score), "forced": forced_winner(score), "kind": better.kind })
    });
    json!({
        "number": number,
        "colour": verdict.mover,
        "point": verdict.played,
        "removed": captured(!flips),
        "flipped": captured(flips),
        "win_rate": rounded_rate(verdict.for_black()),
        "forced": forced_winner(verdict.for_black()),
        "judgement": verdict.judgement().map(|judgement| judgement.to_string()),
        "missed_win": verdict.misses_win(),
        "balancing": verdict.is_balancing,
        "better": better,
        "comment": comment(text),
    })
}

fn forced_winner(for_black: Score) -> Option<Colour> {
    for_black.is_forced().then_some(if for_black.is_win() { Colour::Black } else { Colour::White })
}

fn comment(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.lines().map(plain).collect::<Vec<_>>().join("\n"))
}
