//! Everything that decides how a game of the match is played.

use std::num::NonZeroU32;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::args::{Args, PerEngine};
use super::book::Book;
use super::child;
use crate::rules::Rule;
use crate::types::Size;

/// Gomocup draws a game of Renju at this many stones.
const RENJU_MOVE_LIMIT: usize = 200;
const USUAL_TURN_MS: u32 = 1000;
/// Under a node limit, the clock is there only to catch an engine that hangs.
const NODE_LIMITED_TURN_MS: u32 = 60_000;
const USUAL_MEMORY_MB: u32 = 128;

/// Games belong to one match only if their settings are the same. Skipped fields may change when it resumes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub rule: Rule,
    pub size: Size,
    pub engines: Vec<Entrant>,
    pub gauntlet: bool,
    /// Tells one series of openings from another.
    pub openings: String,
    pub max_moves: Option<usize>,
    pub tolerance_ms: u32,
    #[serde(skip)]
    pub startup_ms: u32,
}

/// An engine, and the terms that it plays on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub command: String,
    pub turn_ms: u32,
    pub game_ms: Option<u32>,
    pub increment_ms: u32,
    pub nodes: Option<u64>,
    pub memory_mb: u32,
    pub info: Vec<String>,
    #[serde(skip)]
    pub reuse: Option<bool>,
    #[serde(skip)]
    pub settle: Option<bool>,
}

impl Settings {
    pub fn new(args: &Args, book: &Book) -> anyhow::Result<Self> {
        ensure!(args.engines.len() >= 2, "a match needs at least two engines: give --engine again");
        let mut engines =
            (1..=args.engines.len()).map(|number| Entrant::new(args, number)).collect::<anyhow::Result<Vec<_>>>()?;
        number_namesakes(&mut engines);
        let rule = args.game.rule();
        let usual_limit = (rule == Rule::Renju).then_some(RENJU_MOVE_LIMIT);
        Ok(Self {
            rule,
            size: args.game.size(),
            engines,
            gauntlet: args.gauntlet,
            openings: book.signature(),
            max_moves: args.max_moves.or(usual_limit).filter(|&limit| limit > 0),
            tolerance_ms: args.engine.tolerance_ms,
            startup_ms: args.engine.startup_ms,
        })
    }

    /// The engines that meet, as indices, the lower first.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.engines.len();
        let leaders = if self.gauntlet { 1 } else { count };
        (0..leaders).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect()
    }

    /// Names the first setting that differs.
    pub fn ensure_same_as(&self, other: &Self) -> anyhow::Result<()> {
        let text = |settings| serde_json::to_string_pretty(settings);
        let (ours, theirs) = (text(self)?, text(other)?);
        for (ours, theirs) in ours.lines().zip(theirs.lines()) {
            let [ours, theirs] = [ours, theirs].map(|line| line.trim().trim_end_matches(','));
            ensure!(ours == theirs, "it is of another match: it has {theirs}, not {ours}");
        }
        Ok(())
    }
}

impl Entrant {
    /// The engine with this number, from one.
    fn new(args: &Args, number: usize) -> anyhow::Result<Self> {
        let (flags, command) = (&args.engine, &args.engines[number - 1]);
        let chooser = Chooser { number, count: args.engines.len() };
        let (program, _) = child::split(command).with_context(|| format!("engine {number}"))?;
        let game_ms = chooser.one(&flags.game_ms)?.filter(|&ms| ms > 0);
        let nodes = chooser.one(&flags.nodes)?.filter(|&nodes| nodes > 0);
        let usual_turn_ms = game_ms.or(nodes.map(|_| NODE_LIMITED_TURN_MS)).unwrap_or(USUAL_TURN_MS);
        Ok(Self {
            name: chooser.one(&flags.name)?.unwrap_or_else(|| name_of(&program)),
            command: command.clone(),
            turn_ms: chooser.one(&flags.turn_ms)?.unwrap_or(usual_turn_ms),
            game_ms,
            increment_ms: chooser.one(&flags.increment_ms)?.unwrap_or(0),
            nodes,
            memory_mb: chooser.one(&flags.memory_mb)?.map_or(USUAL_MEMORY_MB, NonZeroU32::get),
            info: chooser.all(&flags.info)?,
            reuse: chooser.one(&flags.reuse)?,
            settle: chooser.one(&flags.settle)?,
        })
    }
}

/// Picks one engine's values out of a flag's.
struct Chooser {
    number: usize,
    count: usize,
}

impl Chooser {
    /// The engine's own values come last, so that they override the common ones.
    fn all<T: Clone>(&self, values: &[PerEngine<T>]) -> anyhow::Result<Vec<T>> {
        for engine in values.iter().filter_map(|value| value.engine) {
            ensure!((1..=self.count).contains(&engine), "there is no engine {engine}: they are 1 to {}", self.count);
        }
        let meant_for = |engine| values.iter().filter(move |value| value.engine == engine);
        Ok(meant_for(None).chain(meant_for(Some(self.number))).map(|value| value.value.clone()).collect())
    }

    fn one<T: Clone>(&self, values: &[PerEngine<T>]) -> anyhow::Result<Option<T>> {
        Ok(self.all(values)?.pop())
    }
}

fn name_of(program: &Path) -> String {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    name.trim_start_matches("pbrain-").trim_end_matches(".exe").to_owned()
}

/// Records know an engine by its name, so no two may share one.
fn number_namesakes(engines: &mut [Entrant]) {
    loop {
        let is_shared = |engine: &Entrant| engines.iter().filter(|other| other.name == engine.name).count() > 1;
        let namesakes: Vec<_> = (0..engines.len()).filter(|&index| is_shared(&engines[index])).collect();
        if namesakes.is_empty() {
            return;
        }
        for index in namesakes {
            engines[index].name = format!("{}#{}", engines[index].name, index + 1);
        }
    }
}
