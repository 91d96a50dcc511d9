//! `filotto teach`, with the test in the teacher's place.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{SAMPLES, SELFPLAY, error, filotto, json_lines};

const HEADER: &[u8] = b"filotto positions\n\x01\0\x0f\x0f";
const LABEL_BYTES: usize = 12;
const POINT_BYTES: usize = 7;
const FIT: &str = "--linear-epochs 30 --net-epochs 0 --rate 0.05 --out weights --json";

/// A folder whose file `a` holds so many games.
fn folder_with(games: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    json_lines(folder.path(), &format!("{SELFPLAY} --games {games} --out a"));
    folder
}

fn records(folder: &Path, arguments: &str) -> Vec<Vec<u8>> {
    let output = filotto(folder, &format!("teach {arguments}"));
    assert!(output.status.success(), "{output:?}");
    let records = output.stdout.strip_prefix(HEADER).unwrap().chunks_exact(LABEL_BYTES + POINT_BYTES * 15 * 15);
    assert!(records.remainder().is_empty());
    records.map(<[u8]>::to_vec).collect()
}

fn answer(folder: &Path, verdicts: impl IntoIterator<Item = i8>, out: &str) {
    fs::write(folder.join("verdicts"), verdicts.into_iter().map(|verdict| verdict as u8).collect::<Vec<_>>()).unwrap();
    json_lines(folder, &format!("teach answers a --verdicts verdicts --out {out}"));
}

#[test]
fn three_seeds_give_each_position_that_training_reads() {
    let folder = folder_with(33);
    let count =
        |flags| (4..7).map(|seed| records(folder.path(), &format!("examples a --seed {seed}{flags}")).len()).sum();
    let (training, held_out): (usize, usize) = (count(""), count(" --held-out"));
    let epochs = json_lines(folder.path(), "train a --linear-epochs 1 --net-epochs 0 --out weights --json");
    assert_eq!(epochs[0]["positions"], training);
    assert!(0 < held_out && held_out < training / 4, "{held_out} against {training}");
}

#[test]
fn a_record_shows_the_board_from_the_side_to_move() {
    for record in records(folder_with(2).path(), "examples a") {
        let points = record[LABEL_BYTES..].chunks(POINT_BYTES);
        let [own, opposing] = [1, 2].map(|stone| points.clone().filter(|point| point[6] == stone).count());
        assert_eq!(own + usize::from(record[1]), opposing);
        let best = usize::from(u16::from_le_bytes([record[4], record[5]]));
        assert!(points.clone().nth(best).is_none_or(|point| point[6] & 4 > 0), "the best move is no candidate");
    }
}

/// A verdict that reached another position than its own would be noise, which no training could fit.
#[test]
fn each_verdict_is_learnt_for_its_own_position() {
    let folder = folder_with(6);
    let questions = records(folder.path(), "questions a");
    let threes = |record: &Vec<u8>, side: usize| {
        record[LABEL_BYTES..].chunks(POINT_BYTES).filter(|point| point[4 + side] >> 5 == 1).count().min(10) as i8
    };
    let verdicts: Vec<i8> = questions.iter().map(|record| 5 * (threes(record, 0) - threes(record, 1))).collect();
    let fit = |verdicts: &[i8], out| {
        answer(folder.path(), verdicts.iter().copied(), out);
        let last = json_lines(folder.path(), &format!("train {out} {FIT}")).pop().unwrap();
        assert_eq!(last["positions"], questions.len());
        last["training"]["value"].as_f64().unwrap()
    };
    let shifted = [&verdicts[1..], &verdicts[..1]].concat();
    let (in_place, out_of_place) = (fit(&verdicts, "b"), fit(&shifted, "c"));
    assert!(in_place < 0.5 * out_of_place, "{in_place} against {out_of_place}");
}

#[test]
fn judging_games_again_replaces_their_hunches() {
    let folder = folder_with(2);
    let questions = records(folder.path(), "questions a");
    answer(folder.path(), vec![7; questions.len()], "b");
    assert!(records(folder.path(), "questions b") == questions);
    assert!(records(folder.path(), "examples b") == records(folder.path(), "examples a"));
    assert!(records(folder.path(), "questions a --seed 2") != questions);
}

#[test]
fn too_few_or_too_many_verdicts_are_refused() {
    let folder = folder_with(2);
    let count = records(folder.path(), "questions a").len();
    for wrong in [0, count - 1, count + 1] {
        fs::write(folder.path().join("v"), vec![0; wrong]).unwrap();
        assert!(error(folder.path(), "teach answers a --verdicts v --out b").contains("are for other games"));
        assert!(!folder.path().join("b").exists());
    }
    assert!(error(folder.path(), "teach answers a --verdicts v --out a").contains("also an input"));
}

#[test]
fn games_on_two_boards_are_refused() {
    let folder = folder_with(1);
    json_lines(folder.path(), "selfplay --rule freestyle --size 11 --nodes 100 --games 1 --json --out b");
    assert!(error(folder.path(), "teach examples a b").contains("more than one size"));
}

#[test]
fn the_stored_games_with_verdicts_are_learnt_from() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/games-v2-judged.games"), folder.path().join("a")).unwrap();
    let epochs = json_lines(folder.path(), "train a --out b --linear-epochs 1 --net-epochs 0 --json");
    assert_eq!(epochs[0]["positions"], 122);
}
