//! The MILP engine: the problem as an integer program, solved by HiGHS.

mod formulation;
mod highs;
mod program;
mod windows;

use std::path::Path;

use super::{Finish, Prepared, Refusal, Search, Settings, Task};
use crate::error::Result;
use crate::problem::{Lit, Problem};
use highs::{Listener, Verdict};
use program::Program;

/// A measured peak for a step's rows in good_lp and HiGHS.
const BYTES_PER_STEP: usize = 60_000;

/// How the MILP engine writes the rule as linear rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Formulation {
    /// `bands` for a Life-like rule, `subsets` for an isotropic one
    #[default]
    Auto,
    /// The notebook's: a binary for each band of neighbour counts, tied to the count by big-M rows
    Bands,
    /// The same binaries, with one lower and one upper row for all bands together
    Aggregated,
    /// No extra variables: a row for each forbidden set of neighbours
    Subsets,
}

impl Formulation {
    fn resolved(self, problem: &Problem) -> Formulation {
        match self {
            Formulation::Auto if problem.rule.is_totalistic() => Formulation::Bands,
            Formulation::Auto => Formulation::Subsets,
            chosen => chosen,
        }
    }
}

pub struct Milp<'a> {
    problem: &'a Problem,
    settings: Settings,
}

impl<'a> Milp<'a> {
    pub fn new(problem: &'a Problem, settings: Settings) -> std::result::Result<Self, Refusal> {
        let is_subsets = settings.formulation.resolved(problem) == Formulation::Subsets;
        if !is_subsets && !problem.rule.is_totalistic() {
            return Err(Refusal(format!(
                "bands of neighbour counts cannot express rule {}; use formulation subsets",
                problem.rule
            )));
        }
        settings
            .check_memory(problem.steps.len() * BYTES_PER_STEP * if is_subsets { 10 } else { 1 })?;
        Ok(Milp { problem, settings })
    }

    /// Writes the program as an LP or MPS file, by the extension of `path`.
    pub fn write(&self, maximise: bool, path: &Path) -> Result<()> {
        highs::write(&Program::new(self.problem, self.settings.formulation), maximise, path)
    }
}

impl Prepared for Milp<'_> {
    /// HiGHS gives one solution a solve. Listing, and a solution that the verifier turns down,
    /// take a further solve each, with a row that cuts off what was found.
    fn run(&mut self, search: &dyn Search) -> Result<Finish> {
        let (problem, cost) = (self.problem, &self.problem.cost);
        let mut program = Program::new(problem, self.settings.formulation);
        if search.cutoff() < cost.greatest() {
            program.add_row_if("cutoff".into(), Lit::TRUE, &cost.at_most(search.cutoff()));
        }
        if search.task() != Task::Best {
            program.cost = 0.into();
        }
        let relay = Relay { problem, search };
        while !search.should_stop() {
            let values = match highs::solve(&program, self.settings.seed, true, &relay)? {
                Verdict::Optimal(columns) => relay.values(&columns),
                Verdict::Infeasible => return Ok(Finish::Exhausted),
                Verdict::Stopped => break,
            };
            if search.offer(&values) && search.task() == Task::Best {
                return Ok(Finish::Exhausted);
            }
            let differs = |variable| Lit::positive(variable).equals(!values[variable]);
            program.add_clause(
                "another".into(),
                &(1..=problem.decisions).map(differs).collect::<Vec<_>>(),
            );
        }
        Ok(Finish::Stopped)
    }
}

/// Passes what HiGHS finds on to the search.
struct Relay<'a> {
    problem: &'a Problem,
    search: &'a dyn Search,
}

impl Relay<'_> {
    fn values(&self, columns: &[f64]) -> Vec<bool> {
        let rounded = columns.iter().map(|&value| value > 0.5);
        [false].into_iter().chain(rounded).take(self.problem.variables()).collect()
    }
}

impl Listener for Relay<'_> {
    fn incumbent(&self, columns: &[f64]) {
        if self.search.task() == Task::Best {
            self.search.offer(&self.values(columns));
        }
    }

    fn bound(&self, bound: f64) {
        if self.search.task() == Task::Best {
            // Costs are integers; the margin allows for the solver's tolerances.
            self.search.raise_bound((bound - 1e-4 - 1e-6 * bound.abs()).ceil() as i64);
        }
    }

    fn should_stop(&self) -> bool {
        self.search.should_stop()
    }
}
