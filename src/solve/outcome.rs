//! What a search found, and what it proved.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::Model;
use crate::verify::Solution;

/// What is known at the end of a search, within the scope of its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// A solution was found, and proven best.
    Optimal,
    /// A solution was found. Either there is no objective, or a better one may exist.
    Found,
    /// Proven: there is no solution.
    Infeasible,
    /// The search stopped with no solution and no proof.
    Unknown,
}

/// A snapshot of a running search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The time since the search began.
    pub elapsed: Duration,
    /// The engines at work.
    pub engine: String,
    /// The objective's value for the best solution so far.
    pub best: Option<i64>,
    /// A value of the objective that no solution can beat.
    pub bound: Option<i64>,
    /// The number of solutions listed so far.
    pub listed: usize,
    /// An estimate, from 0 to 1, of how much is done, if the engine has one.
    pub fraction: Option<f64>,
}

/// What [`Solver::solve_with`](crate::Solver::solve_with) reports.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Sent about twenty times a second.
    Progress(&'a Progress),
    /// The next solution of an enumeration.
    Listed(&'a Solution),
}

/// The result of a search.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) model: Arc<Model>,
    pub(crate) status: Status,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) bound: Option<i64>,
    pub(crate) complete: bool,
    pub(crate) count: Option<u128>,
    /// Whether a checker has accepted a proof of the status. That never covers the count.
    pub(crate) certified: bool,
    /// Requirements that cannot all hold, when that was looked for.
    pub(crate) conflict: Vec<String>,
    /// The sizes of the smaller boxes that a growing search proved empty on the way.
    pub(crate) proven_empty: Vec<(usize, usize)>,
    /// The jobs of a split search that must still run.
    pub(crate) missing_jobs: Vec<String>,
    pub(crate) engine: String,
    pub(crate) elapsed: Duration,
}

impl Outcome {
    /// An outcome with nothing found and nothing proven.
    pub(crate) fn unknown(model: Arc<Model>, engine: impl Into<String>) -> Outcome {
        Outcome {
            model,
            status: Status::Unknown,
            solutions: Vec::new(),
            bound: None,
            complete: false,
            count: None,
            certified: false,
            conflict: Vec::new(),
            proven_empty: Vec::new(),
            missing_jobs: Vec::new(),
            engine: engine.into(),
            elapsed: Duration::ZERO,
        }
    }

    /// What was proven.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best solution found.
    pub fn best(&self) -> Option<&Solution> {
        self.solutions.first()
    }

    /// The solutions found. With an objective, all have the same value.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// The objective's value for the best solution.
    pub fn objective(&self) -> Option<i64> {
        self.best()?.objective()
    }

    /// A value of the objective that no solution can beat.
    pub fn bound(&self) -> Option<i64> {
        self.bound
    }

    /// Whether the search ran to its end: no time limit, stop or limit on solutions cut it short.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The exact number of solutions (with an objective: of optimal ones), if all were listed
    /// or counted.
    pub fn count(&self) -> Option<u128> {
        self.count
    }

    /// The name of the engine that gave the result, or `presolve` if none was needed.
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// The time that the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
