//! Where each round's games begin.

use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::args::Args;
use crate::opening::Opening;
use crate::record::read_text;
use crate::rules::Game;
use crate::types::{Move, Point, Size, parse_moves};

/// Random stones lie within this many points of the centre.
const RANDOM_REACH: usize = 3;

pub struct Book {
    empty: Game,
    source: Source,
}

enum Source {
    Listed(Vec<Vec<Move>>),
    Random { stones: u8, seed: u64 },
    Procedure(Box<Opening>),
}

impl Book {
    pub fn new(args: &Args) -> anyhow::Result<Self> {
        let (empty, flags) = (Game::new(args.game.rule(), args.game.size())?, &args.opening);
        let source = if let Some(path) = &flags.openings {
            let mut openings = read(path, &empty).with_context(|| path.display().to_string())?;
            if flags.shuffle {
                fastrand::Rng::with_seed(flags.seed).shuffle(&mut openings);
            }
            Source::Listed(openings)
        } else if let Some(procedure) = flags.opening_rule {
            Source::Procedure(Box::new(Opening::new(procedure, empty.rule(), empty.size())?))
        } else {
            Source::Random { stones: flags.random_stones, seed: flags.seed }
        };
        Ok(Self { empty, source })
    }

    /// The procedure by which the engines make their own opening, if there is one.
    pub fn procedure(&self) -> Option<Opening> {
        if let Source::Procedure(opening) = &self.source { Some(Opening::clone(opening)) } else { None }
    }

    /// The position that the engines take over in this round.
    pub fn opening(&self, round: u64) -> anyhow::Result<Game> {
        let mut game = self.empty.clone();
        match self.source {
            Source::Listed(ref openings) => {
                openings[round as usize % openings.len()].iter().try_for_each(|&played| game.play(played))?;
            }
            Source::Random { stones, seed } => {
                let mut rng = fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ round);
                for _ in 0..stones {
                    let is_near = |point: &Point| point.distance(game.size().centre()) <= RANDOM_REACH;
                    let points: Vec<_> = game.size().points().filter(is_near).filter(|&p| game.is_legal(p)).collect();
                    game.play(rng.choice(points).context("the board has no room for the random stones")?)?;
                }
            }
            Source::Procedure(_) => {}
        }
        Ok(game)
    }

    /// Text that changes whenever the series of openings does.
    pub fn signature(&self) -> String {
        match &self.source {
            Source::Listed(openings) => {
                let text = serde_json::to_vec(openings).unwrap_or_default();
                format!("{} listed, checksum {:08x}", openings.len(), crc32fast::hash(&text))
            }
            Source::Random { stones, seed } => format!("{stones} random stones, seed {seed}"),
            Source::Procedure(opening) => opening.procedure().to_string(),
        }
    }

    /// Engines that repeat a game add no evidence, though the interval narrows as if they did.
    pub fn warn_if_fewer_than(&self, rounds: u32) {
        if let Source::Listed(openings) = &self.source
            && openings.len() < rounds as usize
        {
            eprintln!("warning: the openings repeat after {} games", 2 * openings.len());
        }
    }
}

fn read(path: &Path, empty: &Game) -> anyhow::Result<Vec<Vec<Move>>> {
    let (openings, origin) = parse(&read_text(path)?, empty)?;
    if origin == Origin::Corner {
        eprintln!("note: {}: the pairs are read as x,y, and not as offsets from the centre", path.display());
    }
    Ok(openings)
}

/// Where the pairs of numbers in a file count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Piskvork's offsets: `0,0, 1,-1`.
    Centre,
    /// Filotto's own coordinates: `7,7 8,6`.
    Corner,
}

pub fn parse(text: &str, empty: &Game) -> anyhow::Result<(Vec<Vec<Move>>, Origin)> {
    let lines = (1..).zip(text.lines()).map(|(number, line)| (number, without_comment(line)));
    let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| !line.is_empty()).collect();
    ensure!(!lines.is_empty(), "the file holds no opening");
    let origin = origin_of(&lines, empty.size())?;
    let parse_line = |&(number, line)| parse_opening(line, origin, empty).with_context(|| format!("line {number}"));
    Ok((lines.iter().map(parse_line).collect::<anyhow::Result<_>>()?, origin))
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Offsets show by a minus sign, or by a comma after a pair. Coordinates show by lying nearer to the centre.
fn origin_of(lines: &[(usize, &str)], size: Size) -> anyhow::Result<Origin> {
    let (mut has_offsets, mut unmarked) = (false, Vec::new());
    for &(number, line) in lines.iter().filter(|(_, line)| !line.contains(char::is_alphabetic)) {
        let moves = parse_moves(line).unwrap_or_default();
        if moves.is_empty() || line.contains('-') || line.matches(',').count() > moves.len() {
            has_offsets = true;
        } else {
            unmarked.push((number, moves.into_iter().filter_map(Move::point).collect::<Vec<_>>()));
        }
    }
    let corner = Point::at(0, 0);
    let is_central = |points: &[Point]| {
        let distance_from = |origin| points.iter().map(|point| point.distance(origin)).sum::<usize>();
        distance_from(size.centre()) < distance_from(corner)
    };
    if !has_offsets && is_central(&unmarked.iter().flat_map(|(_, points)| points.clone()).collect::<Vec<_>>()) {
        return Ok(Origin::Corner);
    }
    let is_unclear =
        |points: &[Point]| if has_offsets { is_central(points) && points.len() > 1 } else { points != [corner] };
    if let Some((number, _)) = unmarked.iter().find(|(_, points)| is_unclear(points)) {
        bail!(
            "line {number}: these may be points or offsets from the centre: write points as labels such as h8i9, \
             and offsets with a comma after each pair, such as 0,0, 1,1,"
        );
    }
    Ok(Origin::Centre)
}

fn parse_opening(line: &str, origin: Origin, empty: &Game) -> anyhow::Result<Vec<Move>> {
    let is_offsets = origin == Origin::Centre && !line.contains(char::is_alphabetic);
    let moves = if is_offsets { parse_offsets(line, empty.size())? } else { parse_moves(line)? };
    ensure!(!moves.contains(&Move::Pass), "engines cannot be sent a pass");
    if let Some(outcome) = Game::from_moves(empty.rule(), empty.size(), moves.iter().copied())?.outcome() {
        bail!("the game is over: {outcome}");
    }
    Ok(moves)
}

/// Piskvork's form: `dx,dy, dx,dy`, counted from the centre.
fn parse_offsets(line: &str, size: Size) -> anyhow::Result<Vec<Move>> {
    let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let numbers = words.map(str::parse).collect::<Result<Vec<isize>, _>>().unwrap_or_default();
    let (offsets @ [_, ..], []) = numbers.as_chunks() else {
        bail!("write labels such as h8i9, or offsets from the centre such as 0,0, 1,-1");
    };
    let centre = size.centre();
    let place = |&[dx, dy]: &[isize; 2]| {
        let point = centre.x().checked_add_signed(dx).zip(centre.y().checked_add_signed(dy));
        let point = point.and_then(|(x, y)| Point::new(x, y)).filter(|&point| size.contains(point));
        point.map(Move::Place).with_context(|| format!("the offset {dx},{dy} from the centre is off the board"))
    };
    offsets.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::types::spaced;

    fn renju() -> Game {
        Game::new(Rule::Renju, Size::FIFTEEN).unwrap()
    }

    #[test]
    fn offsets_and_labels_give_the_same_opening() {
        let openings = parse("# A book\r\nh8i7\r\n\r\n0,0, 1,-1\n 0, 0  1, -1, # again\nH8, I7", &renju()).unwrap();
        assert_eq!(openings, (vec![parse_moves("h8 i7").unwrap(); 4], Origin::Centre));
    }

    #[test]
    fn coordinates_are_not_taken_for_offsets() {
        let read = |text| parse(text, &renju()).map(|(openings, _)| spaced(openings.concat()));
        assert_eq!(read("7,7 6,6\n7,7 5,6 1,1").unwrap(), "h8 g7 h8 f7 b2");
        assert_eq!(read("7,7, 6,6").unwrap(), "o15 n14");
        assert_eq!(read("0,0 1,1\n0,0 1,-1").unwrap(), "h8 i9 h8 i7");
        assert_eq!(read("0,0").unwrap(), "h8");
        for text in ["2,2 3,3", "7,7 6,6\n0,0, 1,1"] {
            assert!(read(text).unwrap_err().to_string().starts_with("line 1: these may be points or offsets"));
        }
    }

    #[test]
    fn a_bad_opening_is_named_by_line_and_cause() {
        for (text, wanted) in [
            ("h8\n\nh8h8", "line 3: move 2 (h8): the point is taken"),
            ("0,0, 1", "line 1: write labels"),
            (",", "line 1: write labels"),
            ("8,0,", "line 1: the offset 8,0 from the centre is off the board"),
            ("a1a2b1b2c1c2d1d2e1", "line 1: the game is over"),
            ("h8 i9 j8 pass", "line 1: engines cannot be sent a pass"),
            ("# nothing", "the file holds no opening"),
        ] {
            let error = format!("{:#}", parse(text, &renju()).unwrap_err());
            assert!(error.starts_with(wanted), "{error}");
        }
    }

    #[test]
    fn random_openings_suit_every_rule_and_vary_by_round() {
        for &rule in Rule::ALL {
            let empty = Game::new(rule, rule.usual_size()).unwrap();
            let book = Book { empty, source: Source::Random { stones: 8, seed: 1 } };
            let [first, again, second] = [0, 0, 1].map(|round| book.opening(round).unwrap());
            assert_eq!((first.moves().len(), first.outcome()), (8, None));
            assert_eq!(first, again);
            assert_ne!(first, second);
        }
    }
}
