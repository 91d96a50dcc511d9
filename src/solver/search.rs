//! The state that the searches share, and the order in which they run.

use std::marker::PhantomData;

use super::table::{Finding, Table, UNLIMITED};
use super::vcf::Scope;
use super::{Attack, Budget};
use crate::board::{Board, Mechanics};
use crate::types::{Colour, Point};

/// A move of a node on the current path.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub point: Point,
    pub finding: Finding,
}

impl Child {
    pub const fn new(point: Point) -> Self {
        Self { point, finding: Finding::UNKNOWN }
    }
}

/// One side's search for a forced win.
pub(super) struct Search<'a, 'stop, M> {
    pub table: &'a mut Table,
    /// The moves of every node on the current path, the deepest last.
    pub children: &'a mut Vec<Child>,
    pub budget: &'a mut Budget<'stop>,
    pub attacker: Colour,
    /// Whether to try every move where one that looks like no three might be one.
    pub tries_odd_threes: bool,
    pub mechanics: PhantomData<M>,
}

impl<M: Mechanics> Search<'_, '_, M> {
    /// Looks for a win, with the attacker to move. A failed VCT may have left out odd threes.
    pub fn find(&mut self, board: &mut Board<M>, attack: Attack) -> Finding {
        match attack {
            Attack::Vcf => self.vcf_within(board, UNLIMITED),
            Attack::Vct => self.vct(board),
        }
    }

    /// As [`Search::find`], but a failure is exhaustive.
    pub fn settle(&mut self, board: &mut Board<M>, attack: Attack) -> Finding {
        let finding = self.find(board, attack);
        if !matches!(finding, Finding::Failed { is_exhaustive: false, .. }) {
            return finding;
        }
        self.tries_odd_threes = true;
        let finding = self.find(board, attack);
        self.tries_odd_threes = false;
        finding
    }

    pub fn vcf_within(&mut self, board: &mut Board<M>, plies: u16) -> Finding {
        match self.vcf(board, plies, Scope::Chain(None)) {
            Finding::Failed { is_exhaustive: false, .. } => self.vcf(board, plies, Scope::All),
            finding => finding,
        }
    }
}
