//! The reader of proofs, for a fuzzer.

use super::verify::next_proof;
use crate::record::Text;
use crate::solver::{Proof, ProofError, Query, Solver, Status};

/// A proof that is read prints as itself, and a win that the verifier accepts stands up to a full check and the solver.
pub fn proofs(bytes: &[u8]) {
    let mut text = Text::new(bytes);
    while let Ok(Some((_, json))) = next_proof(&mut text) {
        let Ok(proof) = Proof::from_json(&json) else { continue };
        assert_eq!(Proof::from_json(&proof.to_json()).as_ref(), Ok(&proof));
        if let Ok(game) = proof.check(true, 10_000) {
            let in_full = proof.check(false, 10_000);
            assert!(matches!(in_full, Ok(_) | Err(ProofError::TooManyLines)), "{in_full:?}");
            let query = Query { time: None, nodes: Some(1000), ..Query::new(proof.attack()) };
            assert_ne!(Solver::new().solve(&game, &query, || false).status, Status::None);
        }
    }
}
