//! The conversations in `protocol.md`.

use crate::brain::Brain;

/// Each `console` block is held with a new engine. Its remarks are not compared, since they hold times and scores.
#[test]
fn the_manuals_conversations_are_true() {
    let blocks: Vec<&str> = include_str!("../../protocol.md").split("```console").skip(1).collect();
    assert!(blocks.len() > 5);
    for block in blocks {
        let mut brain = Brain::new();
        for line in block.split("```").next().unwrap().trim().lines() {
            match line.strip_prefix("> ") {
                Some(command) => brain.send(command),
                None if line.starts_with("MESSAGE ") => {}
                None => assert_eq!(brain.answer(), line),
            }
        }
    }
}
