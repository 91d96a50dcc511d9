//! What a fuzzer calls: for each reader of outside input, a function that panics if some bytes upset it.
//!
//! `scripts/fuzz.sh` runs them under libFuzzer. They are no part of the library's API.

use crate::engine::Engine;
use crate::eval::Weights;
use crate::learn::train;
use crate::record::{Format, Record, Records, RenLibWriter};
use crate::rules::{Game, Rule};
use crate::search::{Control, Limits};
use crate::tools::{matches, solve};
use crate::types::{Size, parse_moves};

/// A function to fuzz.
pub type Target = fn(&[u8]);

/// Each target, by name.
pub const TARGETS: [(&str, Target); 9] = [
    ("protocol", crate::protocol::fuzzing::converse),
    ("records", records),
    ("libraries", libraries),
    ("databases", crate::book::fuzzing::databases),
    ("openings", matches::fuzzing::openings),
    ("results", matches::fuzzing::results),
    ("proofs", solve::fuzzing::proofs),
    ("weights", weights),
    ("games", train::fuzzing::games),
];

/// A game that is read can be replayed, and is the same game in every format that takes it.
fn records(bytes: &[u8]) {
    for record in Records::new(bytes).flatten() {
        let game = record.game().expect("a record just read has no fault");
        for &format in Format::ALL {
            // A list of no moves is an empty line.
            let Some(text) = record.to_text(format).ok().filter(|text| !text.trim().is_empty()) else { continue };
            let read = Records::new(text.as_bytes()).with_rule(record.rule).with_size(record.size);
            let games: Vec<_> = read.map(|record| record.map(|record| record.game())).collect();
            assert!(games == [Ok(Ok(game.clone()))], "{format}: {text}");
        }
    }
}

/// Whatever follows a RenLib header, a library that is read keeps its moves when it is written again.
fn libraries(bytes: &[u8]) {
    let file = [&b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"[..], bytes].concat();
    let Some(Ok(record)) = Records::new(&file[..]).next() else { return };
    record.game().expect("a record just read has no fault");
    let mut writer = RenLibWriter::new();
    writer.add(&record).expect("a library can be written");
    let sgf = record.to_text(Format::Sgf).expect("SGF holds any library");
    let shape =
        |record: &Record| record.nodes().map(|(_, node)| (node.played(), node.children().len())).collect::<Vec<_>>();
    for written in [writer.to_bytes(), sgf.into_bytes()] {
        let read = Records::new(&written[..]).with_rule(record.rule).next().and_then(Result::ok);
        assert!(read.is_some_and(|read| shape(&read) == shape(&record)));
    }
}

/// Any weights that load give a legal move.
///
/// Chance finds neither the length nor the checksum of a file, so the bytes also serve as changes to a real one.
fn weights(bytes: &[u8]) {
    _ = Weights::decode(bytes);
    let Some((&rule, changes)) = bytes.split_first() else { return };
    let mut file = Weights::built_in(Rule::ALL[usize::from(rule) % Rule::ALL.len()]).encode();
    file.truncate(file.len() - size_of::<u32>());
    for &[a, b, c, length_log, low, high] in changes.as_chunks().0.iter().take(16) {
        let (start, length) = (u32::from_le_bytes([a, b, c, 0]) as usize % file.len(), 1 << (length_log % 20));
        if length_log == u8::MAX {
            file.truncate(start + 1);
        }
        file[start..].iter_mut().take(length).zip([low, high].iter().cycle()).for_each(|(to, from)| *to = *from);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let Ok(weights) = Weights::decode(&file) else { return };
    let moves = parse_moves("h8 i9 a1 g9 i7 j6").expect("these are moves");
    let game = Game::from_moves(weights.rule.family(), Size::LARGEST, moves).expect("they make a game");
    let mut engine = Engine::new();
    engine.set_table_bytes(0);
    engine.use_weights(weights.into());
    let report = engine.search(&game, &Limits::nodes(200), &Control::default(), |_| {});
    assert!(report.is_ok_and(|report| game.is_legal(report.best_move())));
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each target asserts for itself.
    #[test]
    fn every_target_bears_every_sample_whole_and_damaged() {
        let samples: [&[u8]; 8] = [
            b"START 9\nINFO rule 4\nBOARD\n4,4,1\n5,5,2\nDONE\nTURN 3,3\nSOLVE vct\nOPENING rif\n",
            b"h8i9\n0,0, 1,-1\n",
            include_bytes!("../tests/samples/records/study.sgf"),
            include_bytes!("../tests/samples/yixin.db"),
            include_bytes!("../tests/samples/match-v1.jsonl"),
            include_bytes!("../tests/samples/proof-v1.jsonl"),
            include_bytes!("../tests/samples/games-v1.games"),
            include_bytes!("../tests/samples/games-v2.games"),
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for ((_, target), sample) in TARGETS.iter().flat_map(|target| samples.map(|sample| (target, sample))) {
            let mut bytes = sample.to_vec();
            for _ in 0..4 {
                target(&bytes);
                bytes[rng.usize(..sample.len())] = sample[rng.usize(..sample.len())];
            }
        }
    }
}
