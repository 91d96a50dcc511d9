//! Puzzles from games: positions in which a single move wins, or a single move stops a win.

use serde::Serialize;
use serde_json::{Value, json};

use super::Effort;
use crate::record::{NodeId, Record};
use crate::rules::{Game, Rule};
use crate::search::Control;
use crate::solver::{Attack, Query, Solver, Status};
use crate::types::{Cell, Colour, Move, Notation, Point, Size, Symmetry};

/// The most lines in the tree of a win, and the most wrong tries beside a defence.
const MAX_LINES: usize = 200;
const MAX_TRIES: usize = 8;
/// The greatest difficulty of each grade but the last.
const GRADE_LIMITS: [usize; 4] = [4, 6, 9, 12];

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Win,
    Defend,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The position, with the moves of the game that led to it.
    pub game: Game,
    pub task: Task,
    /// The kind of win that only one move begins, or stops.
    pub kind: Attack,
    /// The solution comes first. Then come the other defences to a win, or the wrong tries at a defence.
    lines: Vec<Vec<Move>>,
    /// The attacker's moves in the win, or in the one that the best wrong try allows.
    pub moves: usize,
    /// The move that the game went on with.
    pub played: Option<Move>,
}

/// What is the same in a position and in its rotations and reflections.
#[derive(PartialEq, Eq, Hash)]
pub struct Likeness(Rule, Size, Colour, [u8; 2], Vec<u8>);

/// Looks for puzzles. The effort is that of each search, and a position takes a few.
pub struct PuzzleFinder<'a> {
    pub solver: &'a mut Solver,
    pub widest: Attack,
    pub least_moves: usize,
    pub task: Option<Task>,
    pub effort: Effort,
    pub job: &'a Control,
}

impl PuzzleFinder<'_> {
    /// The puzzles in a game. The rest of a solution that the game went on to follow is no new puzzle.
    pub fn in_game(&mut self, game: &Game) -> Vec<Puzzle> {
        let moves = game.moves();
        let mut position = game.clone();
        while position.undo().is_some() {}
        let mut puzzles = Vec::new();
        let mut next = 0;
        for index in (0..=moves.len()).take_while(|_| !self.job.must_stop()) {
            if let Some(puzzle) = (index >= next).then(|| self.in_position(&position)).flatten() {
                let followed = |line: &Vec<Move>| line.iter().zip(&moves[index..]).take_while(|(a, b)| a == b).count();
                let lines = if puzzle.task == Task::Win { &puzzle.lines[..] } else { &[] };
                next = index + 1 + lines.iter().map(followed).max().unwrap_or(0);
                puzzles.push(Puzzle { played: moves.get(index).copied(), ..puzzle });
            }
            if moves.get(index).is_some_and(|&played| position.play(played).is_err()) {
                break;
            }
        }
        puzzles
    }

    fn in_position(&mut self, game: &Game) -> Option<Puzzle> {
        let threatens_five = |solver: &mut Solver| {
            let glance = Query { nodes: Some(1), shortest: true, ..Query::new(Attack::Vcf) };
            solver.solve(&game.with_turn_passed(), &glance, || false).line.len() == 1
        };
        // A forced block is nothing to think about.
        if !super::Analysis::has_subject(game) || threatens_five(self.solver) {
            return None;
        }
        let puzzle = match self.solver.solve(game, &self.query(self.widest), || self.job.must_stop()).kind {
            Some(kind) if self.task != Some(Task::Defend) => self.single_win(game, kind),
            None if self.task != Some(Task::Win) => self.single_defence(game),
            _ => None,
        };
        puzzle.filter(|puzzle| puzzle.moves >= self.least_moves && !self.job.must_stop())
    }

    fn query(&self, kind: Attack) -> Query {
        Query { time: self.effort.time, nodes: self.effort.nodes, ..Query::new(kind) }
    }

    fn single_win(&mut self, game: &Game, kind: Attack) -> Option<Puzzle> {
        let should_stop = || self.job.must_stop();
        let found = self.solver.first_moves_up_to(2, game, &self.query(kind), should_stop);
        if found.winning.len() != 1 || !found.unknown.is_empty() {
            return None;
        }
        let solution = self.solver.solve(game, &Query { shortest: true, ..self.query(kind) }, should_stop);
        let moves = solution.line.len().div_ceil(2);
        let lines = self.solver.lines_of(game, solution.line, MAX_LINES);
        (moves > 0).then(|| Puzzle { game: game.clone(), task: Task::Win, kind, lines, moves, played: None })
    }

    /// The defence must stop every win of the puzzle's kind, and no wider win may be found after it.
    fn single_defence(&mut self, game: &Game) -> Option<Puzzle> {
        let should_stop = || self.job.must_stop();
        let threat = self.solver.solve(&game.with_turn_passed(), &self.query(self.widest), should_stop);
        let kinds = threat.kind?..=self.widest;
        let (kind, defence) = Attack::ALL.into_iter().filter(|kind| kinds.contains(kind)).find_map(|kind| {
            let found = self.solver.defences_up_to(2, game, &self.query(kind), should_stop);
            let is_single = found.holding.len() == 1 && found.fours.is_empty() && found.unknown.is_empty();
            is_single.then(|| (kind, found.holding[0]))
        })?;
        let widest = self.widest;
        let mut win_after = |point: Point, kind| {
            let mut game = game.clone();
            game.is_legal(point).then(|| game.play(point).ok())??;
            let solution = self.solver.solve(&game, &self.query(kind), should_stop);
            (solution.status == Status::Win).then(|| [vec![point.into()], solution.line].concat())
        };
        if win_after(defence, widest).is_some() {
            return None;
        }
        let tries = threat.line.iter().filter_map(|played| played.point()).filter(|&point| point != defence);
        let tries: Vec<_> = tries.filter_map(|point| win_after(point, kind)).take(MAX_TRIES).collect();
        let moves = tries.iter().map(|line| line.len() / 2).fold(threat.line.len().div_ceil(2), usize::max);
        let lines = [vec![vec![defence.into()]], tries].concat();
        Some(Puzzle { game: game.clone(), task: Task::Defend, kind, lines, moves, played: None })
    }
}

impl Puzzle {
    /// For a win, the moves of both sides up to its end. For a defence, that one move.
    pub fn line(&self) -> &[Move] {
        &self.lines[0]
    }

    /// From 1 to 5. A wider kind counts as two more moves, since each move is then harder to see.
    pub fn grade(&self) -> usize {
        let difficulty = self.moves + 2 * self.kind as usize;
        1 + GRADE_LIMITS.iter().filter(|&&limit| difficulty > limit).count()
    }

    pub fn likeness(&self) -> Likeness {
        let (game, size) = (&self.game, self.game.size());
        let cells =
            |symmetry: Symmetry| size.points().map(|point| game.cell(symmetry.apply(point, size)) as u8).collect();
        let captures = Colour::BOTH.map(|side| if game.rule() == Rule::Repensi { 0 } else { game.captures(side) });
        Likeness(game.rule(), size, game.to_move(), captures, Symmetry::all(size).map(cells).min().unwrap_or_default())
    }

    /// What is asked, without the answer.
    pub fn question(&self, notation: Notation) -> String {
        let [mover, opponent] = [self.game.to_move(), !self.game.to_move()].map(|side| notation.colour_name(side));
        let task = match self.task {
            Task::Win => format!("win {} in {}", self.kind.means(), self.moves),
            Task::Defend => format!("stop {opponent}'s {}", self.kind.noun()),
        };
        format!("{mover} to play and {task} (grade {})", self.grade())
    }

    /// The position as a setup, with the solution as its main line.
    pub fn to_record(&self) -> Record {
        let mut record = Record::new(self.game.rule(), self.game.size());
        record.setup = self.game.to_setup();
        record.node_mut(NodeId::ROOT).remark(&self.question(Notation::Filotto));
        for line in &self.lines {
            record.merge_line(NodeId::ROOT, line.iter().copied());
        }
        for (index, first) in record.node(NodeId::ROOT).children().to_vec().into_iter().enumerate() {
            record.node_mut(first).remark(if index == 0 { "Right" } else { "Wrong" });
        }
        record
    }

    pub fn to_json(&self) -> Value {
        fn tree(record: &Record, id: NodeId) -> Value {
            let branch = |&child: &NodeId| json!({ "move": record.node(child).played(), "next": tree(record, child) });
            record.node(id).children().iter().map(branch).collect()
        }
        let game = &self.game;
        let points = |cell| game.size().points().filter(|&point| game.cell(point) == cell).collect::<Vec<_>>();
        json!({
            "version": 1,
            "rule": game.rule(),
            "width": game.size().width(),
            "height": game.size().height(),
            "black": points(Cell::Black),
            "white": points(Cell::White),
            "dead": points(Cell::Edge),
            "captures": { "black": game.captures(Colour::Black), "white": game.captures(Colour::White) },
            "to_move": game.to_move(),
            "task": self.task,
            "kind": self.kind,
            "moves": self.moves,
            "grade": self.grade(),
            "line": self.line(),
            "tree": tree(&self.to_record(), NodeId::ROOT),
            "move": game.moves().len(),
            "played": self.played,
        })
    }
}
