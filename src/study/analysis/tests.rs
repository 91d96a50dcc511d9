//! Analyses of symmetric positions, of fifth moves, and of one that is stopped.

use super::*;
use crate::opening::{Action, Opening, Procedure};
use crate::rules::Rule;
use crate::rules::testing::game_after;
use crate::types::{Size, spaced};

fn analysed(moves: &str, request: &AnalysisRequest, nodes: u64) -> Vec<RankedMove> {
    let effort = Effort { time: None, nodes: Some(nodes) };
    let game = game_after(Rule::Renju, moves);
    Analysis::of(&mut Engine::new(), &game, request, effort, &Control::default(), |_| {}).moves().to_vec()
}

fn only(labels: &str) -> AnalysisRequest {
    AnalysisRequest {
        only: labels.split(' ').map(|label| label.parse().unwrap()).collect(),
        lines: 9,
        ..AnalysisRequest::default()
    }
}

fn names(ranked: &RankedMove) -> String {
    spaced(ranked.points())
}

#[test]
fn twins_share_one_line_and_score_alike_even_when_analysed_apart() {
    let together = analysed("h8 h9 h6", &only("g10 i10"), 3000);
    assert_eq!(together.iter().map(names).collect::<Vec<_>>(), ["g10 i10"]);

    let right = analysed("h8 h9 h6", &only("i10"), 3000).remove(0);
    let mirrored = together[0].line.moves.iter().map(|point| Point::at(14 - point.x(), point.y()));
    assert_eq!(right.line, Line { score: together[0].line.score, moves: mirrored.collect() });
    assert_eq!(names(&right), "i10");
}

#[test]
fn only_fifth_moves_are_twins_by_a_symmetry_that_the_board_lacks() {
    let request = only("g7 j10");
    assert_eq!(analysed("h8 h9 i9 i8", &request, 500).len(), 2);
    let fifths = analysed("h8 h9 i9 i8", &AnalysisRequest { fifths: Some(2), ..request }, 500);
    assert_eq!(fifths.iter().map(names).collect::<Vec<_>>(), ["g7 j10"]);
}

#[test]
fn the_best_fifth_moves_can_be_offered_together() {
    let fifths = analysed("h8 h9 h10 h7", &AnalysisRequest { fifths: Some(8), ..AnalysisRequest::default() }, 10_000);
    assert!(fifths.is_sorted_by(|a, b| a.line.score >= b.line.score));
    let actions = "place h8 h9 h10; stay; place h7; declare 8; stay".parse().unwrap();
    let mut opening = Opening::from_actions(Procedure::Soosyrv8, Rule::Renju, Size::FIFTEEN, &actions).unwrap();
    assert_eq!(opening.play(Action::Offer(fifths.iter().map(|fifth| fifth.line.moves[0]).collect())), Ok(()));
}

#[test]
fn a_fourth_move_is_worth_the_last_of_the_fifth_moves_on_offer() {
    let request = AnalysisRequest { fifths: Some(3), ..only("a1 i8 i7") };
    let fourths = analysed("h8 h9 j10", &request, 60_000);
    assert_eq!((fourths.len(), names(&fourths[2]).as_str()), (3, "a1"));
    for RankedMove { line, fifths, .. } in &fourths {
        let [_, _, kept] = &fifths[..] else { panic!("{fifths:?}") };
        assert_eq!((line.score, &line.moves[1..]), (-kept.line.score.delayed(1), &kept.line.moves[..]));
    }
}

#[test]
fn a_stop_keeps_the_lines_so_far() {
    for (moves, fifths) in [("h8 i9 j8 g9", None), ("h8 h9 h10", Some(1))] {
        let job = Control::default();
        let mut last_shown = Vec::new();
        let stop_at_depth_3 = |ranking: &Ranking| {
            last_shown.clone_from(&ranking.moves);
            if ranking.depth >= 3 {
                job.stop();
            }
        };
        let request = AnalysisRequest { lines: 3, fifths, ..AnalysisRequest::default() };
        let endless = Effort { time: None, nodes: None };
        let game = game_after(Rule::Renju, moves);
        let ranking =
            Analysis::of(&mut Engine::new(), &game, &request, endless, &job, stop_at_depth_3).ranking.unwrap();
        assert!(ranking.moves.len() == 3 && ranking.depth >= 3, "{ranking:?}");
        assert!(fifths.is_none() || ranking.moves == last_shown);
    }
}
