//! The `--proof` option.

use std::path::Path;

use super::note;
use super::output::{Console, OutputOptions};
use crate::error::{Error, Result};
use crate::jobs::{Folder, Survey};
use crate::proof::{certify, nothing_to_certify};
use crate::render::report;
use crate::solve::{Outcome, Solver};

/// What became of the certificate. It is told after the result, which a failure must not hide.
pub struct Proof<'a>(pub Option<(&'a Path, Result<std::result::Result<(), String>>)>);

/// Writes the certificate if there is a folder for it, and marks the outcome as certified.
pub fn if_asked<'a>(
    folder: Option<&'a Path>,
    outcome: &mut Outcome,
    solver: &Solver,
    console: &mut Console,
) -> Result<Proof<'a>> {
    let Some(folder) = folder else { return Ok(Proof(None)) };
    if nothing_to_certify(outcome).is_none() {
        console.remark(&format!("{}; now writing a certificate", report::verdict(outcome)));
    }
    match certify(folder, outcome, &solver.after(outcome.elapsed)) {
        // The verdict itself is in doubt, so it is not shown.
        Err(bug @ Error::Internal(_)) => Err(bug),
        written => {
            outcome.certified = matches!(written, Ok(Ok(())));
            Ok(Proof(Some((folder, written))))
        }
    }
}

/// Gathers the proofs of a split search, if there is a folder for them.
pub fn from_jobs<'a>(folder: Option<&'a Path>, jobs: &Path) -> Proof<'a> {
    let gather = |folder| Survey::of(&Folder::open(jobs)?)?.certify(folder);
    Proof(folder.map(|folder| (folder, gather(folder))))
}

impl Proof<'_> {
    pub fn tell(self, output: &OutputOptions) -> Result<()> {
        let Some((folder, written)) = self.0 else { return Ok(()) };
        match written? {
            Ok(()) => output.tell(&[("Wrote", format!("{}, the certificate", folder.display()))]),
            Err(reason) => {
                note(&format!("no certificate: {}\n", report::printable(&reason)));
                Ok(())
            }
        }
    }
}
