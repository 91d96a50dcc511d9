//! `filotto learn`.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use filotto::Engine;

use super::{SAMPLES, SELFPLAY, command, error, filotto, json_lines};

const LEARN: &str = "learn --dir . --mix renju --nodes 50 --threads 1 --seed 1 --json";

fn own_files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder.join("games")).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).collect()
}

#[test]
fn a_round_promotes_weights_that_have_changed_and_that_load() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, best) = (folder.path(), folder.path().join("best/renju.bin"));
    assert!(json_lines(folder, &format!("{LEARN} --rounds 0")).is_empty());
    let built_in = fs::read(&best).unwrap();
    let rounds = json_lines(folder, &format!("{LEARN} --rounds 1 --games 5 --test-games 0"));
    assert_eq!((&rounds[0]["games"], &rounds[0]["rules"][0]["promoted"]), (&5.into(), &true.into()));
    assert!(fs::read(&best).unwrap() != built_in);
    Engine::new().load_weights(&best).unwrap();
}

#[test]
fn a_few_games_move_the_built_in_weights_only_a_little() {
    let changed_bytes = |flags: &str| {
        let folder = tempfile::tempdir().unwrap();
        json_lines(folder.path(), &format!("{LEARN} --rounds 1 --games 5 --test-games 0{flags}"));
        let learnt = fs::read(folder.path().join("best/renju.bin")).unwrap();
        learnt.iter().zip(include_bytes!("../../weights/renju.bin")).filter(|(new, old)| new != old).count()
    };
    assert!(5 * changed_bytes("") < changed_bytes(" --rate 0.006"));
}

#[test]
fn a_candidate_that_loses_is_not_promoted() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, best) = (folder.path(), folder.path().join("best/renju.bin"));
    json_lines(folder, &format!("{LEARN} --rounds 0"));
    let built_in = fs::read(&best).unwrap();
    let rounds = json_lines(folder, &format!("{LEARN} --rounds 1 --games 5 --test-games 20 --rate 1"));
    assert_eq!(rounds[0]["rules"][0]["promoted"], false, "{rounds:?}");
    assert!(fs::read(&best).unwrap() == built_in);
}

#[test]
fn a_killed_campaign_goes_on_to_the_same_weights_and_keeps_a_second_one_out_meanwhile() {
    let [whole, killed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let run = format!("{LEARN} --rounds 1 --games 60 --test-games 4");
    json_lines(whole.path(), &run);

    // More games than it could ever finish, the first of which are the same.
    let endless = format!("{LEARN} --games 1000000");
    let mut child = command(killed.path(), &endless).stdout(Stdio::null()).spawn().unwrap();
    let games = killed.path().join("games/round-1-play-renju-15x15.games");
    while !fs::metadata(&games).is_ok_and(|about| about.len() > 500) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    let refusal = error(killed.path(), &run);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(refusal.contains("another campaign is running"), "{refusal}");
    fs::File::options().write(true).open(&games).unwrap().set_len(500).unwrap();

    assert_eq!(json_lines(killed.path(), &run)[0]["games"], 60);
    let [wanted, found] = [whole, killed].map(|folder| fs::read(folder.path().join("candidate/renju.bin")).unwrap());
    assert!(wanted == found);
}

#[test]
fn shards_join_once_and_a_damaged_one_costs_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json_lines(folder, &format!("{SELFPLAY} --games 3 --out a.games"));
    fs::write(folder.join("b.games"), "my notes").unwrap();
    let first = filotto(folder, &format!("{LEARN} --rounds 1 --games 0 --test-games 0"));
    assert!(first.status.success() && String::from_utf8(first.stderr).unwrap().contains("b.games: not a file of"));
    json_lines(folder, &format!("{SELFPLAY} --games 5 --out a.games"));
    assert_eq!(json_lines(folder, &format!("{LEARN} --rounds 2 --games 0 --test-games 0"))[0]["games"], 5);
}

#[test]
fn its_own_games_are_deleted_once_they_leave_the_window_but_no_shard_is() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    json_lines(folder, &format!("{SELFPLAY} --games 2 --out a.games"));
    json_lines(folder, &format!("{LEARN} --rounds 3 --games 4 --window 4 --test-games 0"));
    assert_eq!(own_files(folder), ["round-3-play-renju-15x15.games"]);
    assert!(folder.join("a.games").exists());
}

#[test]
fn a_campaign_of_version_1_goes_on_and_a_later_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, state) = (folder.path(), folder.path().join("state.json"));
    fs::copy(format!("{SAMPLES}/campaign-v1.json"), &state).unwrap();
    let run = format!("{LEARN} --rounds 2 --games 2 --test-games 0");
    let rounds = json_lines(folder, &run);
    assert_eq!((rounds.len(), &rounds[0]["round"], &rounds[0]["games"]), (1, &2.into(), &42.into()));
    fs::write(&state, r#"{"version": 2}"#).unwrap();
    assert!(error(folder, &run).contains("state.json: a campaign of version 2 needs a newer Filotto"));
}
