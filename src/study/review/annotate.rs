//! A review as comments and variations in the game's own record.

use super::verdict::{Judgement, Review};
use crate::record::{NodeId, Record};
use crate::study::percentage;
use crate::types::{Move, Score};

/// Begins each line of comment that a review adds, so that the next review can replace it.
const SIGNATURE: &str = "Filotto: ";

impl Review {
    /// The record with the verdicts in it. Comments name no points, because SGF viewers number the rows in different ways.
    pub fn annotate(&self, record: &Record) -> Record {
        let mut annotated = record.clone();
        let mut parent = record.start();
        for (id, verdict) in record.main_line().zip(&self.verdicts) {
            let faults = if verdict.is_faulted() { format!("; {}", verdict.faults()) } else { String::new() };
            sign(&mut annotated, id, &format!("{}{faults}", standing(verdict.for_black())));
            if verdict.lost_the_game || verdict.judgement() >= Some(Judgement::Mistake) {
                annotated
                    .node_mut(id)
                    .mark_as_bad(verdict.lost_the_game || verdict.judgement() == Some(Judgement::Blunder));
            }
            if let Some(line @ [first, rest @ ..]) = verdict.advice()
                && !has_line(record, parent, line)
            {
                let variation = annotated.add_line(parent, [*first]);
                annotated.add_line(variation, rest.iter().copied());
                sign(&mut annotated, variation, &format!("better; {}", standing(verdict.best_for_black())));
            }
            parent = id;
        }
        annotated
    }
}

fn standing(for_black: Score) -> String {
    match for_black {
        _ if for_black.is_win() => "Black wins by force".to_owned(),
        _ if for_black.is_loss() => "White wins by force".to_owned(),
        _ => format!("Black {}", percentage(for_black)),
    }
}

fn sign(record: &mut Record, id: NodeId, text: &str) {
    let node = record.node_mut(id);
    node.comment = node.comment.lines().filter(|line| !line.starts_with(SIGNATURE)).collect::<Vec<_>>().join("\n");
    node.remark(&format!("{SIGNATURE}{text}"));
}

fn has_line(record: &Record, from: NodeId, line: &[Move]) -> bool {
    line.iter().try_fold(from, |id, &played| record.child(id, played)).is_some()
}
