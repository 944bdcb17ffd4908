//! Running a search: lowering, the choice of engines, limits, and the outcome.

mod choice;
mod classes;
mod conflict;
pub(crate) mod deep;
mod export;
mod ledger;
mod outcome;
mod part;
mod probe;
mod race;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use choice::Engine;
pub use classes::class_of;
pub use export::ExportFormat;
pub use outcome::{Event, Outcome, Progress, Status};

use crate::engine::{Formulation, Settings};
use crate::error::{Error, Result, ensure};
use crate::model::Model;
use crate::problem::{Presolve, Problem};
use ledger::Ledger;
use race::Pacer;

const MAX_THREADS: usize = 1024;
/// How long an engine that was told to stop is waited for. HiGHS's presolve does not listen.
const GRACE: Duration = Duration::from_millis(400);

/// How many solutions a search gives. With an objective, only optimal ones count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solutions {
    /// One.
    #[default]
    One,
    /// Up to this many.
    UpTo(usize),
    /// All of them.
    All,
    /// One, and the exact number of all.
    Count,
}

/// Solves models. The defaults suit most: any engine, all cores, 2 GB and no time limit.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) settings: Settings,
    pub(crate) presolve: bool,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) solutions: Solutions,
    pub(crate) distinct: bool,
    pub(crate) stop: Arc<AtomicBool>,
    /// Works out each listed solution's fate at once, so that the time limit covers that too.
    pub(crate) prepares_fates: bool,
    pub(crate) pacer: Option<Pacer>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver {
            engine: Engine::Auto,
            settings: Settings {
                threads: std::thread::available_parallelism()
                    .map_or(1, usize::from)
                    .min(MAX_THREADS),
                memory: 2 << 30,
                seed: 0,
                formulation: Formulation::Auto,
                break_symmetry: true,
                has_fallback: false,
            },
            presolve: true,
            time_limit: None,
            solutions: Solutions::One,
            distinct: false,
            stop: Arc::default(),
            prepares_fates: false,
            pacer: None,
        }
    }
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Uses this engine and no other. If it cannot take a model, solving fails with the reason.
    pub fn engine(self, engine: Engine) -> Solver {
        Solver { engine, ..self }
    }

    /// Chooses how the MILP engine, and an exported LP or MPS file, writes the rule.
    pub fn formulation(self, formulation: Formulation) -> Solver {
        Solver { settings: Settings { formulation, ..self.settings }, ..self }
    }

    /// With `false`, the engine gets a variable for every cell of the model.
    pub fn presolve(self, presolve: bool) -> Solver {
        Solver { presolve, ..self }
    }

    /// With `false`, engines search mirror images too. Verdicts and counts stay the same.
    pub fn break_symmetry(self, break_symmetry: bool) -> Solver {
        Solver { settings: Settings { break_symmetry, ..self.settings }, ..self }
    }

    /// Stops after this long, keeping the best so far.
    pub fn time_limit(self, limit: Duration) -> Solver {
        Solver { time_limit: Some(limit), ..self }
    }

    /// Stops, keeping the best so far, once `flag` is set from another thread.
    pub fn stop_when(self, flag: Arc<AtomicBool>) -> Solver {
        Solver { stop: flag, ..self }
    }

    /// Sets the number of threads. With one, a given seed always gives the same answer.
    pub fn threads(self, threads: usize) -> Solver {
        Solver { settings: Settings { threads, ..self.settings }, ..self }
    }

    /// Sets the memory budget, in bytes.
    pub fn memory(self, memory: usize) -> Solver {
        Solver { settings: Settings { memory, ..self.settings }, ..self }
    }

    /// Seeds the engines' arbitrary choices.
    pub fn seed(self, seed: u64) -> Solver {
        Solver { settings: Settings { seed, ..self.settings }, ..self }
    }

    /// Sets how many solutions are wanted.
    pub fn solutions(self, solutions: Solutions) -> Solver {
        Solver { solutions, ..self }
    }

    /// With `true`, solutions that differ by a translation, rotation, reflection or phase are one.
    pub fn distinct(self, distinct: bool) -> Solver {
        Solver { distinct, ..self }
    }

    /// Searches. That no pattern exists, or that time ran out, is an [`Outcome`], not an error.
    pub fn solve(&self, model: &Model) -> Result<Outcome> {
        self.solve_with(model, |_| {})
    }

    /// Like [`solve`](Solver::solve), and tells `observer` what happens, on the calling thread.
    pub fn solve_with(&self, model: &Model, observer: impl FnMut(Event)) -> Result<Outcome> {
        self.validate()?;
        model.validate()?;
        let ledger = Arc::new(Ledger::new(Arc::new(model.clone()), self.clone()));
        ledger.supervise(observer)?;
        ledger.outcome()
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let threads = self.settings.threads;
        ensure!(
            (1..=MAX_THREADS).contains(&threads),
            "the number of threads must be 1 to {MAX_THREADS}, not {threads}"
        );
        ensure!(self.solutions != Solutions::UpTo(0), "the number of solutions must be at least 1");
        Ok(())
    }

    /// Whether work that began at `started` has been told to stop, or is out of time.
    pub(crate) fn must_stop(&self, started: Instant) -> bool {
        self.stop.load(Ordering::Relaxed)
            || self.time_limit.is_some_and(|limit| started.elapsed() >= limit)
    }

    /// The same solver, with `spent` taken off its time limit.
    pub(crate) fn after(&self, spent: Duration) -> Solver {
        Solver {
            time_limit: self.time_limit.map(|limit| limit.saturating_sub(spent)),
            ..self.clone()
        }
    }

    /// Lowers a valid model as this solver's engine is to see it.
    pub(crate) fn lower(&self, model: &Model, should_stop: &dyn Fn() -> bool) -> Result<Problem> {
        if !self.presolve {
            return Ok(Problem::new(model, Presolve::Off));
        }
        let problem = Problem::new(model, Presolve::On { dead: &[] });
        if self.engine != Engine::Milp || problem.is_refuted() {
            return Ok(problem);
        }
        let dead = probe::dead_cells(&problem, should_stop)?;
        Ok(if dead.is_empty() {
            problem
        } else {
            Problem::new(model, Presolve::On { dead: &dead })
        })
    }
}

impl Ledger {
    /// Runs the search until it is over, or has been told to stop and given time to do so.
    fn supervise(self: &Arc<Ledger>, mut observer: impl FnMut(Event)) -> Result<()> {
        // The work has a thread of its own, so that the time limit holds whatever an engine does.
        let worker = std::thread::spawn({
            let ledger = self.clone();
            move || ledger.close_after(|| race::run(&ledger))
        });
        let mut told_to_stop: Option<Instant> = None;
        while !self.wait_and_report(&mut observer) {
            if self.must_stop() && told_to_stop.get_or_insert_with(Instant::now).elapsed() > GRACE {
                return Ok(());
            }
        }
        worker.join().map_err(|_| Error::Internal("an engine panicked".into()))
    }
}
