//! What the book concludes from what it is told.

use super::key::Span;
use super::*;
use crate::engine::Engine;
use crate::rules::Rule;
use crate::rules::testing::{game_after, random_game};
use crate::search::{Control, Line};
use crate::solver::Solver;
use crate::types::{Score, Size};

const OPENING: &str = "h8 h9 j10";
/// Black's open three can be stopped at g8 or k8, and White has no four.
const OPEN_THREE: &str = "h8 a1 i8 a15 j8";

fn new_book() -> Book {
    Book { connection: rows::in_memory() }
}

fn renju(moves: &str) -> Game {
    game_after(Rule::Renju, moves)
}

/// Stores a search that left out some moves, and found this one best.
fn found(book: &mut Book, moves: &str, excluded: &[&str], best: &str, score: Score, nodes: u64) {
    let limits =
        Limits { excluded: excluded.iter().map(|point| point.parse().unwrap()).collect(), ..Limits::default() };
    let lines = vec![Line { score, moves: vec![best.parse().unwrap()] }];
    let report = Report { depth: 9, selective_depth: 9, nodes, elapsed: Duration::from_millis(1), lines };
    book.store(&renju(moves), &limits, &report).unwrap();
}

fn value(book: &Book, moves: &str) -> Option<(Score, Basis)> {
    book.look_up(&renju(moves)).unwrap().value.map(|value| (value.score, value.basis))
}

fn answer(book: &Book, moves: &str, nodes: u64) -> Option<String> {
    book.recall(&renju(moves), &Limits::nodes(nodes)).unwrap().map(|report| report.best_move().to_string())
}

fn claim(book: &mut Book, moves: &str, result: Score) {
    book.change_claim(&renju(moves), |_| Claim::of_result(result)).unwrap();
}

fn entries(book: &Book) -> Vec<(Key, Entry)> {
    let mut all = Vec::new();
    let keep = |key, entry| {
        all.push((key, entry));
        Ok(())
    };
    rows::scan(&book.connection, &Span::all(), keep).unwrap();
    all
}

#[test]
fn twins_and_transpositions_meet_and_other_games_do_not() {
    let mut book = new_book();
    book.set_comment(&renju("h8 h9 j10 i9 g7"), "here").unwrap();
    let comment = |game: &Game| book.look_up(game).unwrap().comment;
    assert_eq!(comment(&renju("i7 g9 f10 h9 h8")), "here");
    assert_eq!(comment(&renju("h8 h9 j10 i9 g7 pass")), "");
    assert_eq!(comment(&game_after(Rule::Standard, "h8 h9 j10 i9 g7")), "");
    assert_eq!(book.look_up(&renju("g7 i9 j10 h9")).unwrap().moves[0].played.to_string(), "h8");
    assert_eq!(book.look_up(&renju("h8")).unwrap().moves.len(), 4);
}

#[test]
fn a_stored_search_answers_one_no_deeper_and_gives_way_to_a_deeper() {
    let mut book = new_book();
    found(&mut book, OPENING, &[], "i9", Score(-100), 1000);
    assert_eq!([1000, 2000].map(|nodes| answer(&book, OPENING, nodes)), [Some("i9".into()), None]);
    assert_eq!(answer(&book, "h8 h9 f10", 500).unwrap(), "g9");
    found(&mut book, OPENING, &[], "i8", Score(-200), 100_000);
    found(&mut book, OPENING, &[], "g7", Score(50), 10);
    assert_eq!(answer(&book, OPENING, 10).unwrap(), "i8");
    assert_eq!(value(&book, OPENING), Some((Score(-200), Basis::Estimate)));
}

#[test]
fn of_moves_with_equal_scores_the_one_that_the_search_chose_is_played() {
    for moves in [["i9", "g7", "i8"], ["g7", "i8", "i9"], ["i8", "i9", "g7"]] {
        let mut book = new_book();
        let lines = moves.map(|point| Line { score: Score(-100), moves: vec![point.parse().unwrap()] }).to_vec();
        let report = Report { depth: 9, selective_depth: 9, nodes: 3000, elapsed: Duration::ZERO, lines };
        book.store(&renju(OPENING), &Limits::default(), &report).unwrap();
        assert_eq!(answer(&book, OPENING, 1000).unwrap(), moves[0]);
    }
}

#[test]
fn a_refuted_favourite_is_not_played_and_proves_no_loss() {
    let mut book = new_book();
    found(&mut book, OPENING, &[], "i9", Score(-100), 1000);
    found(&mut book, "h8 h9 j10 i9", &[], "g9", Score(-20), 1000);
    assert_eq!(value(&book, OPENING), Some((Score(20), Basis::Estimate)));
    found(&mut book, "h8 h9 j10 i9", &["g9"], "j9", Score::win_in(21), 1000);
    assert_eq!(answer(&book, OPENING, 1000), None);
    assert_eq!(value(&book, OPENING), Some((Score(-130), Basis::Estimate)));
}

#[test]
fn a_loss_is_proved_only_when_every_defence_is() {
    let mut book = new_book();
    found(&mut book, OPEN_THREE, &["g8", "k8"], "f8", Score::loss_in(4), 1000);
    found(&mut book, &format!("{OPEN_THREE} g8"), &[], "i9", Score::win_in(9), 1000);
    assert_eq!(value(&book, OPEN_THREE), None);
    claim(&mut book, &format!("{OPEN_THREE} k8"), Score::win_in(11));
    assert_eq!(value(&book, OPEN_THREE), Some((Score::loss_in(12), Basis::Claim)));
    assert_eq!(answer(&book, "h8 a1 i8 a15", 1), None);
    found(&mut book, &format!("{OPEN_THREE} k8"), &[], "i9", Score::win_in(7), 1000);
    assert_eq!(value(&book, "h8 a1 i8 a15"), Some((Score::win_in(11), Basis::Proof)));
    assert_eq!(answer(&book, "h8 a1 i8 a15", u64::MAX).unwrap(), "j8");
}

#[test]
fn a_foul_loses_whatever_is_known_of_the_position_after_it() {
    let (mut book, before) = (new_book(), "h8 h9 i7 i9 h10 i6 i11 i12");
    // In this order, the same stones are reached fairly.
    found(&mut book, "h8 h9 g9 i9 h10 i6 i11 i12", &[], "i7", Score::win_in(5), 1000);
    book.add_line(&renju(before)).unwrap();
    let page = book.look_up(&renju(before)).unwrap();
    assert_eq!((page.moves[0].played.to_string(), page.moves[0].value.unwrap().result()), ("g9".into(), Some("loss")));
    assert_eq!((page.value, answer(&book, before, 1)), (None, None));
}

#[test]
fn deleting_keeps_what_another_line_leads_to() {
    let mut book = new_book();
    for moves in ["h8 h9 j10 i9 g7 a1", "h8 h9 g7 i9 j10", "h8 h9 j10 b2"] {
        book.add_line(&renju(moves)).unwrap();
    }
    book.set_label(&renju("h8 h9"), "j10".parse().unwrap(), "A").unwrap();
    assert_eq!(book.delete(&renju(OPENING)).unwrap(), 3);
    assert!(book.look_up(&renju("h8 h9 j10 i9 g7 a1")).unwrap().is_known);
    assert_eq!(book.look_up(&renju("h8 h9")).unwrap().labels, []);
}

#[test]
fn backing_up_everything_at_once_agrees_with_backing_up_each_change() {
    let mut rng = fastrand::Rng::with_seed(3);
    for rule in [Rule::Renju, Rule::Pente, Rule::Repensi] {
        let (mut book, mut engine) = (new_book(), Engine::new());
        let mut game = random_game(rule, Size::square(7).unwrap(), &mut rng);
        book.add_line(&game).unwrap();
        while game.undo().is_some() {
            let limits = Limits { lines: 2, ..Limits::nodes(rng.u64(100..1000)) };
            book.store(&game, &limits, &engine.search(&game, &limits, &Control::default(), |_| {}).unwrap()).unwrap();
        }
        let before = entries(&book);
        book.connection.execute("UPDATE positions SET score = NULL", []).unwrap();
        backing::renew_all(&book.connection, &Span::all()).unwrap();
        for (after, before) in entries(&book).into_iter().zip(before) {
            assert_eq!(after, before, "{rule}");
        }
    }
}

fn grow(book: &mut Book, moves: &str, positions: usize, shard: (u64, u64)) -> usize {
    let (mut engine, mut solver) = (Engine::new(), Solver::with_memory(1 << 20));
    let mut growth = Growth::new(renju(moves), 300, 1, shard);
    let mut added = 0;
    while added < positions
        && let Some(job) = growth.next_job(book).unwrap()
    {
        let report = job.run(&mut engine, &mut solver, &Control::default()).unwrap();
        added += usize::from(growth.finish(book, job, &report).unwrap());
    }
    added
}

#[test]
fn growing_goes_on_where_it_stopped_and_ends_with_a_proof() {
    let mut book = new_book();
    assert_eq!(grow(&mut book, OPENING, 10, (0, 1)) + grow(&mut book, OPENING, 10, (0, 1)), 20);
    assert_eq!(entries(&book).len(), 21);
    assert!(book.look_up(&renju(OPENING)).unwrap().moves.len() > 1);
    assert_eq!(grow(&mut book, &format!("{OPEN_THREE} o1"), 10, (0, 1)), 1);
    assert_eq!(value(&book, &format!("{OPEN_THREE} o1")), Some((Score::win_in(3), Basis::Proof)));
}

#[test]
fn shards_mostly_search_different_positions() {
    let [first, second] = [0, 1].map(|index| {
        let mut book = new_book();
        assert_eq!(grow(&mut book, OPENING, 30, (index, 2)), 30);
        entries(&book).into_iter().filter(|(_, entry)| entry.rest.is_some()).map(|(key, _)| key).collect::<Vec<_>>()
    });
    let shared = first.iter().filter(|key| second.contains(key)).count();
    assert!(2 * shared < first.len(), "{shared} of {}", first.len());
}
