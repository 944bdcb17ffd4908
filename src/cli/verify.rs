//! Checks a stored result again.

use std::path::PathBuf;

use clap::Args;

use super::{Exit, print};
use crate::error::Result;
use crate::jobs::{Folder, Survey};
use crate::proof::{INDEX, verify_certificate};
use crate::render::json::ResultFile;
use crate::render::report::{self, counted};
use crate::solve::{Outcome, Status};

const MAX_CONDITIONS: usize = 12;

#[derive(Args)]
pub struct Verify {
    /// A result written by --json or -o FILE.json (- reads standard input), a certificate's folder, or that of a split search
    file: PathBuf,
}

impl Verify {
    pub fn run(self) -> Result<Exit> {
        let checked = match &self.file {
            jobs if Folder::exists(jobs) && !jobs.join(INDEX).exists() => {
                Survey::of(&Folder::open(jobs)?)?.verify()?
            }
            folder if folder.is_dir() => verify_certificate(folder)?,
            index if index.file_name() == Some(INDEX.as_ref()) => {
                verify_certificate(&index.with_file_name("."))?
            }
            file => ResultFile::read(file)?.check(),
        };
        let outcome = match checked {
            Ok(outcome) if outcome.certified => {
                return print(&certified(outcome)).map(|()| Exit::Verified);
            }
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

/// What a certificate proves. A requirement's name could say anything, so its condition is shown.
fn certified(outcome: Outcome) -> String {
    let model = &outcome.model;
    let mut facts = vec![("Result", report::verdict(&outcome)), ("Scope", report::scope(model))];
    if model.allow_trivial {
        facts.push(("", "no single cell need have the full period".into()));
    }
    if !model.exempt.is_empty() {
        facts.push(("", format!("{} exempt from the rule", counted(model.exempt.len(), "cell"))));
    }
    let conditions = model.requirements.iter().map(|requirement| &requirement.condition);
    facts.extend(conditions.take(MAX_CONDITIONS).map(|condition| ("", condition.to_string())));
    if let Some(more @ 1..) = model.requirements.len().checked_sub(MAX_CONDITIONS) {
        facts.push(("", format!("and {}", counted(more, "more requirement"))));
    }
    let witness = if outcome.best().is_some() { ", and the pattern was simulated" } else { "" };
    format!(
        "certified: the formula was rebuilt from the model, the checker accepted its proof{witness}\n{}",
        report::table(&facts)
    )
}
