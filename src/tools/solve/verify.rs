//! `filotto solve --verify`: checks a file of proofs.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use rayon::ThreadPool;
use serde_json::json;

use crate::record::{Text, plain};
use crate::rules::Game;
use crate::solver::Proof;
use crate::tools::drawing;
use crate::tools::game_files::open;
use crate::tools::in_order::map_in_order;
use crate::types::Notation;

/// How to check, and how to report.
#[derive(Clone, Copy)]
pub struct Manner {
    pub as_json: bool,
    pub in_full: bool,
    pub notation: Notation,
}

pub fn run(pool: &ThreadPool, path: &Path, Manner { as_json, in_full, notation }: Manner) -> anyhow::Result<()> {
    let file = plain(&path.to_string_lossy());
    let mut text = Text::new(open(path).with_context(|| file.clone())?);
    let mut is_readable = true;
    let proofs = std::iter::from_fn(|| {
        let next = is_readable.then(|| next_proof(&mut text))?.transpose()?;
        is_readable = next.is_ok();
        Some(next)
    });
    let verify = if in_full { Proof::verify_in_full } else { Proof::verify };
    let check = |(): &mut (), read: io::Result<(usize, String)>| {
        read.map(|(line, json)| (line, Proof::from_json(&json).and_then(|proof| Ok((verify(&proof)?, proof)))))
    };
    let (mut total, mut rejected) = (0, 0);
    map_in_order(
        pool,
        proofs,
        || (),
        check,
        |checked| {
            let (line, verdict) = checked.with_context(|| file.clone())?;
            total += 1;
            rejected += usize::from(verdict.is_err());
            let report = match verdict {
                Ok((game, proof)) if as_json => to_json(&game, &proof),
                Ok((game, proof)) => {
                    format!(
                        "{}{file}:{line}: verified: {}",
                        drawing::board(&game, &[], notation),
                        claim(&game, &proof, notation)
                    )
                }
                Err(error) if as_json => json!({"status": "rejected", "error": error.to_string()}).to_string(),
                Err(error) => format!("{file}:{line}: rejected: {}", plain(&error.describe(notation))),
            };
            Ok(writeln!(io::stdout(), "{report}")?)
        },
    )?;
    ensure!(total > 0, "{file} holds no proof");
    ensure!(rejected == 0, "{rejected} of {total} proofs were rejected");
    Ok(())
}

/// The next proof's first line number, and its text: one line, or several if it has been indented for reading.
pub fn next_proof(text: &mut Text<impl Read>) -> io::Result<Option<(usize, String)>> {
    text.begin_item();
    let (mut line, mut json) = (0, String::new());
    while json.trim().is_empty() {
        (line, json) = (text.line(), String::new());
        if text.read_line(&mut json)? == 0 {
            return Ok(None);
        }
    }
    // Only the first line of a proof begins with a brace in the first column.
    while text.fill_buf()?.first().is_some_and(|&first| first != b'{') {
        text.read_line(&mut json)?;
    }
    Ok(Some((line, json)))
}

fn claim(game: &Game, proof: &Proof, notation: Notation) -> String {
    let first = proof.first_move().map(|point| format!(" from {}", notation.label(point))).unwrap_or_default();
    let (winner, rule, steps) = (notation.colour_name(game.to_move()), game.rule(), proof.steps());
    format!("{winner} wins {}{first} ({rule}, steps: {steps})", proof.attack().means())
}

fn to_json(game: &Game, proof: &Proof) -> String {
    let (kind, first, steps) = (proof.attack(), proof.first_move(), proof.steps());
    json!({"status": "verified", "winner": game.to_move(), "kind": kind, "first": first, "steps": steps}).to_string()
}
