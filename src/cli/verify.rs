//! Checks a stored result again.

use std::path::PathBuf;

use clap::Args;

use super::{Exit, print};
use crate::error::Result;
use crate::render::json::ResultFile;
use crate::render::report::{self, counted};
use crate::solve::Status;

#[derive(Args)]
pub struct Verify {
    /// A result written by --json or -o FILE.json; - reads standard input
    file: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let outcome = match ResultFile::read(&self.file)?.check() {
            Ok(outcome) => outcome,
            Err(reason) => {
                print(&format!("rejected: {}\n", report::printable(&reason)))?;
                return Ok(Exit::Refuted);
            }
        };
        let (verdict, exit) = match outcome.solutions.len() {
            0 => ("nothing to check: the result holds no pattern".into(), Exit::Unfinished),
            count => (
                format!(
                    "verified: {} simulated and found to meet the model",
                    counted(count, "pattern")
                ),
                Exit::Verified,
            ),
        };
        let mut facts = vec![("Scope", report::scope(&outcome.model))];
        if matches!(outcome.status, Status::Optimal | Status::Infeasible) {
            let claim =
                if outcome.status == Status::Optimal { "none is better" } else { "none exists" };
            facts.push((
                "Claim",
                format!(
                    "that {claim} is claimed by the engine ({}); simulation cannot check it",
                    outcome.engine
                ),
            ));
        }
        print(&format!("{verdict}\n{}", report::table(&facts)))?;
        Ok(exit)
    }
}
