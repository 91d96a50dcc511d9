//! The file of training games. `docs/training.md` describes the format.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use rayon::prelude::*;

use crate::rules::{Game, Rule};
use crate::types::{Colour, Point, Score, Size};

pub const MAGIC: &[u8] = b"filotto games\n";
const VERSION: u16 = 1;
/// A rule is stored as its place in this list, which may only grow.
const RULES: [Rule; 9] = [
    Rule::Freestyle,
    Rule::Standard,
    Rule::Caro,
    Rule::CaroOverline,
    Rule::Renju,
    Rule::Pente,
    Rule::PenteTournament,
    Rule::Repensi,
    Rule::GPente,
];
/// Likewise.
const ENDINGS: [Ending; 4] = [
    Ending::Decided(None),
    Ending::Decided(Some(Colour::Black)),
    Ending::Decided(Some(Colour::White)),
    Ending::Unfinished,
];

/// One self-play game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingGame {
    pub rule: Rule,
    pub size: Size,
    /// With `number`, this tells which game of which run it is.
    pub seed: u32,
    pub number: u32,
    pub ending: Ending,
    /// The random stones before the first search.
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With its winner, or none in a draw.
    Decided(Option<Colour>),
    Unfinished,
}

/// A search, and the move made after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    pub best: Point,
    pub score: Score,
}

impl TrainingGame {
    /// Whether the moves make a game, which the fast board takes on trust.
    pub fn check(&self) -> anyhow::Result<()> {
        let mut game = Game::from_moves(self.rule, self.size, self.opening.iter().copied())?;
        for turn in &self.turns {
            game.check(turn.best.into())?;
            game.play(turn.played)?;
        }
        Ok(())
    }

    /// A game that was cut short counts as a draw.
    pub fn half_points(&self, colour: Colour) -> usize {
        if let Ending::Decided(Some(winner)) = self.ending { 2 * usize::from(winner == colour) } else { 1 }
    }

    fn encode(&self) -> Vec<u8> {
        let code = |place: Option<usize>| place.expect("every rule and ending has a code") as u8;
        let rule = code(RULES.iter().position(|&rule| rule == self.rule));
        let ending = code(ENDINGS.iter().position(|&ending| ending == self.ending));
        let point = |point: Point| [point.x() as u8, point.y() as u8];
        let mut body = vec![rule, self.size.width() as u8, self.size.height() as u8, ending, self.opening.len() as u8];
        body.extend([self.seed, self.number].map(u32::to_le_bytes).as_flattened());
        body.extend(self.opening.iter().copied().flat_map(point));
        for turn in &self.turns {
            body.extend([point(turn.played), point(turn.best), (turn.score.0 as i16).to_le_bytes()].as_flattened());
        }
        let length = body.len() as u16;
        // The length is written twice, so that a damaged one is not mistaken for a game cut short by a kill.
        [&length.to_le_bytes()[..], &(!length).to_le_bytes(), &body, &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    pub fn decode(body: &[u8]) -> Option<Self> {
        let (&[rule, width, height, ending, stones], rest) = body.split_first_chunk()?;
        let (&seed, rest) = rest.split_first_chunk()?;
        let (&number, rest) = rest.split_first_chunk()?;
        let (opening, turns) = rest.split_at_checked(2 * usize::from(stones))?;
        let (turns, []) = turns.as_chunks() else { return None };
        let point = |x: u8, y: u8| Point::new(x.into(), y.into());
        let turn = |&[x, y, best_x, best_y, low, high]: &[u8; 6]| {
            let score = Score(i16::from_le_bytes([low, high]).into());
            Some(Turn { played: point(x, y)?, best: point(best_x, best_y)?, score })
        };
        Some(Self {
            rule: *RULES.get(usize::from(rule))?,
            size: Size::new(width.into(), height.into()).ok()?,
            seed: u32::from_le_bytes(seed),
            number: u32::from_le_bytes(number),
            ending: *ENDINGS.get(usize::from(ending))?,
            opening: opening.as_chunks().0.iter().map(|&[x, y]| point(x, y)).collect::<Option<_>>()?,
            turns: turns.iter().map(turn).collect::<Option<_>>()?,
        })
    }
}

/// A games file that is open for adding to.
pub struct GamesFile(File);

impl GamesFile {
    /// Opens or creates a file, and returns the games in it. A last game that was cut short is dropped.
    pub fn continue_at(path: &Path) -> anyhow::Result<(Self, Vec<TrainingGame>)> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // A lock on Windows would also keep `train` from reading the file.
        if cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            bail!("another run is writing to this file");
        }
        if file.metadata()?.len() == 0 {
            file.write_all(&[MAGIC, &VERSION.to_le_bytes()].concat())?;
            file.rewind()?;
        }
        let (games, whole_bytes) = read_games(&mut file)?;
        file.set_len(whole_bytes)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok((Self(file), games))
    }

    pub fn append(&mut self, game: &TrainingGame) -> io::Result<()> {
        self.0.write_all(&game.encode())
    }
}

/// The games in a file, which may still be growing. Each has passed its check.
pub fn read(path: &Path) -> anyhow::Result<Vec<TrainingGame>> {
    let read = || {
        let (games, _) = read_games(File::open(path)?)?;
        let check = |(index, game): (usize, &TrainingGame)| game.check().with_context(|| format!("game {}", index + 1));
        games.par_iter().enumerate().try_for_each(check)?;
        anyhow::Ok(games)
    };
    read().with_context(|| path.display().to_string())
}

/// The whole games, and the bytes up to the end of the last of them.
pub fn read_games(mut source: impl Read) -> anyhow::Result<(Vec<TrainingGame>, u64)> {
    let mut bytes = Vec::new();
    source.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    ensure!(bytes == MAGIC, "not a file of Filotto training games");
    source.read_to_end(&mut bytes)?;
    let (&version, mut rest) = bytes[MAGIC.len()..].split_first_chunk().context("the header is cut short")?;
    let version = u16::from_le_bytes(version);
    ensure!(version == VERSION, "training games of version {version} need a newer Filotto");
    let mut games = Vec::new();
    while let Some((&[low, high, check_low, check_high], after_length)) = rest.split_first_chunk() {
        let damaged = || anyhow!("game {} is damaged", games.len() + 1);
        ensure!([low, high] == [!check_low, !check_high], damaged());
        let Some((body, after_body)) = after_length.split_at_checked(u16::from_le_bytes([low, high]).into()) else {
            break;
        };
        let Some((&checksum, after_game)) = after_body.split_first_chunk() else { break };
        ensure!(crc32fast::hash(body) == u32::from_le_bytes(checksum), damaged());
        games.push(TrainingGame::decode(body).ok_or_else(damaged)?);
        rest = after_game;
    }
    Ok((games, (bytes.len() - rest.len()) as u64))
}
