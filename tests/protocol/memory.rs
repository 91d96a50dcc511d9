//! The memory of the whole process, as Linux counts it.
#![cfg(target_os = "linux")]

use filotto::Rule;

use crate::brain::{Brain, QUIET};

const MAX_MEMORY: u64 = 70_000_000;

fn peak_bytes(brain: &Brain) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", brain.id())).unwrap();
    let kibibytes = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    1024 * kibibytes.parse::<u64>().unwrap()
}

#[test]
fn two_threads_and_the_tables_of_every_rule_stay_within_max_memory() {
    let mut brain = Brain::playing("renju");
    brain.send(&format!("INFO max_memory {MAX_MEMORY}|INFO thread_num 2|INFO max_node 15000"));
    for rule in Rule::ALL {
        brain.expect(&format!("INFO rule {rule}|POSITION h8 a1 {QUIET}"), "OK");
        brain.ask_move("GO");
    }
    // The lower bound shows that the searches have touched most of the table.
    let peak = peak_bytes(&brain);
    assert!((MAX_MEMORY / 2..MAX_MEMORY).contains(&peak), "{peak}");
}
