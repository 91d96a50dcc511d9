//! The reader of proofs, for a fuzzer.

use super::verify::next_proof;
use crate::record::Text;
use crate::solver::{Proof, Query, Solver, Status};

/// A proof that is read prints as itself, and the solver does not deny a win that the verifier accepts.
pub fn proofs(bytes: &[u8]) {
    let mut text = Text::new(bytes);
    while let Ok(Some((_, json))) = next_proof(&mut text) {
        let Ok(proof) = Proof::from_json(&json) else { continue };
        assert_eq!(Proof::from_json(&proof.to_json()).as_ref(), Ok(&proof));
        if let Ok(game) = proof.verify() {
            let query = Query { time: None, nodes: Some(1000), ..Query::new(proof.attack()) };
            assert_ne!(Solver::new().solve(&game, &query, || false).status, Status::None);
        }
    }
}
