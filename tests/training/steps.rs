//! Self-play, training and tuning, each by its own command.

use std::fs;
use std::path::Path;

use filotto::{Control, Engine, Game, Limits, Rule, Size, parse_moves};

use super::{SAMPLES, SELFPLAY, error, filotto, json_lines};

#[test]
fn a_run_that_was_cut_off_goes_on_to_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, run) = (folder.path(), format!("{SELFPLAY} --games 6 --out a.games"));
    json_lines(folder, &run);
    let whole = fs::read(folder.join("a.games")).unwrap();
    fs::write(folder.join("a.games"), &whole[..whole.len() - 5]).unwrap();
    assert_eq!(json_lines(folder, &run)[0]["games"], 1);
    assert_eq!(fs::read(folder.join("a.games")).unwrap(), whole);
}

#[test]
fn shards_share_the_games_out() {
    let folder = tempfile::tempdir().unwrap();
    let positions = |shard, file| {
        let run = format!("{SELFPLAY} --games 5 --shard {shard} --out {file}");
        json_lines(folder.path(), &run)[0]["positions"].as_u64().unwrap()
    };
    assert_eq!(positions("1/2", "a") + positions("2/2", "b"), positions("1/1", "c"));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut damaged = fs::read(format!("{SAMPLES}/games-v1.games")).unwrap();
    damaged[30] ^= 1;
    for (bytes, cause) in [(&damaged[..], "game 1 is damaged"), (b"my notes", "not a file of Filotto training games")] {
        fs::write(folder.path().join("a"), bytes).unwrap();
        assert!(error(folder.path(), &format!("{SELFPLAY} --games 1 --out a")).contains(cause));
        assert!(error(folder.path(), "train a --out b").contains(cause));
        assert_eq!(fs::read(folder.path().join("a")).unwrap(), bytes);
    }
}

#[test]
fn training_on_games_of_version_1_lowers_the_loss_and_gives_weights_that_load() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/games-v1.games"), folder.path().join("a")).unwrap();
    let epochs = json_lines(folder.path(), "train a --out b --linear-epochs 4 --net-epochs 1 --rate 0.02 --json");
    let loss = |epoch: usize| epochs[epoch]["training"]["policy"].as_f64().unwrap();
    assert!(loss(3) < loss(0), "{epochs:?}");
    assert_eq!(epochs[4]["stage"], "net");
    Engine::new().load_weights(&folder.path().join("b")).unwrap();
}

#[test]
fn games_of_version_2_are_learnt_from_with_their_sidelines() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(format!("{SAMPLES}/games-v2.games"), folder.path().join("a")).unwrap();
    let epochs = json_lines(folder.path(), "train a --out b --linear-epochs 1 --net-epochs 0 --json");
    assert_eq!(epochs[0]["positions"], 141);
}

#[test]
fn a_file_of_version_1_keeps_its_games_when_it_is_continued() {
    let (folder, earlier) = (tempfile::tempdir().unwrap(), fs::read(format!("{SAMPLES}/games-v1.games")).unwrap());
    fs::write(folder.path().join("a"), &earlier).unwrap();
    json_lines(folder.path(), &format!("{SELFPLAY} --games 1 --seed 99 --out a"));
    let (header, continued) = (b"filotto games\n\x02\0", fs::read(folder.path().join("a")).unwrap());
    assert!(continued.len() > earlier.len() && continued.starts_with(&[header, &earlier[header.len()..]].concat()));
    json_lines(folder.path(), "train a --out b --linear-epochs 1 --net-epochs 0 --json");
}

#[test]
fn weights_of_version_1_replace_the_built_in_ones() {
    let game = Game::from_moves(Rule::Freestyle, Size::square(15).unwrap(), parse_moves("h8 i9 j8").unwrap()).unwrap();
    // Each search has a new engine, since a table that an earlier one had filled would change the result too.
    let lines = |weights: Option<&Path>| {
        let mut engine = Engine::new();
        weights.inspect(|path| engine.load_weights(path).unwrap());
        engine.search(&game, &Limits::nodes(500), &Control::default(), |_| {}).unwrap().lines
    };
    let built_in = lines(None);
    assert_eq!(lines(Some(&Path::new(env!("CARGO_MANIFEST_DIR")).join("weights/freestyle.bin"))), built_in);
    assert_ne!(lines(Some(&Path::new(SAMPLES).join("weights-v1.bin"))), built_in);
}

#[test]
fn tuning_prints_values_that_it_can_start_from() {
    let tune = "tune --games 4 --nodes 100 --threads 1";
    let fitted = String::from_utf8(filotto(Path::new("."), tune).stdout).unwrap();
    let measured = filotto(Path::new("."), &format!("{tune} --measure --set {}", fitted.trim().replace('\n', ",")));
    assert!(measured.stdout.starts_with(b"4 games, Elo"), "{measured:?}");
    assert!(error(Path::new("."), &format!("{tune} --set luck=1")).contains("no tunable called luck"));
}

#[test]
fn tuning_on_a_mix_keeps_games_that_training_reads() {
    let folder = tempfile::tempdir().unwrap();
    let tune = "tune --mix renju,pente --games 8 --nodes 100 --threads 1";
    assert!(filotto(folder.path(), &format!("{tune} --out kept")).status.success());
    let added = filotto(folder.path(), "selfplay --games 0 --out kept");
    assert!(String::from_utf8(added.stdout).unwrap().contains("holds 8 games"));
    assert!(filotto(folder.path(), "train kept --rule pente --net-epochs 1 --out pente.bin").status.success());
    assert!(error(folder.path(), &format!("{tune} --out pente.bin")).contains("not a file of Filotto training games"));
    assert_eq!(filotto(folder.path(), &format!("{tune} --rule caro")).status.code(), Some(2));
}

#[test]
fn training_writes_over_no_games() {
    let folder = tempfile::tempdir().unwrap();
    let games = fs::read(format!("{SAMPLES}/games-v1.games")).unwrap();
    for (name, cause) in [("a", "is also an input"), ("b", "holds training games")] {
        fs::write(folder.path().join(name), &games).unwrap();
        assert!(error(folder.path(), &format!("train a --out {name}")).contains(cause));
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), games);
    }
}
