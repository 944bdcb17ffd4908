//! The record of one search, which all its engines write to. Only verified patterns get in.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::classes::class_of;
use super::{Event, Outcome, Progress, Solutions, Solver, Status};
use crate::error::{Error, Result};
use crate::life::LiveCells;
use crate::model::{Model, Objective};
use crate::problem::Lit;
use crate::verify::Solution;

const REPORT_EVERY: Duration = Duration::from_millis(50);

pub struct Ledger {
    pub model: Arc<Model>,
    pub solver: Solver,
    /// The part of a split search that this is, and the greatest cost that the others leave of
    /// interest.
    pub cube: Vec<Lit>,
    pub ceiling: AtomicI64,
    started: Instant,
    /// Set when the search itself has had enough: a fault, or as many solutions as it can take.
    halted: AtomicBool,
    /// The greatest cost that would improve on the best solution.
    pub cutoff: AtomicI64,
    /// Every solution that costs less has been offered.
    pub bound: AtomicI64,
    /// The bits of an `f64`; zero when there is no estimate.
    pub fraction: AtomicU64,
    record: Mutex<Record>,
    closed: Condvar,
}

#[derive(Default)]
pub struct Record {
    /// The engines at work; in the end, the one that gave the result.
    pub engine: String,
    pub best: Option<Solution>,
    /// Whether nothing is better than `best`, or there is nothing at all.
    pub is_proven: bool,
    /// The number of solutions, once it is certain.
    pub count: Option<u128>,
    /// The solutions, or with `distinct` the classes, met while listing.
    pub met: u128,
    listed: Vec<Solution>,
    reported: usize,
    /// What has been met: engines that take over from one another may repeat solutions.
    assignments: FxHashSet<Vec<bool>>,
    classes: FxHashSet<LiveCells>,
    bytes: usize,
    fault: Option<Error>,
    is_closed: bool,
}

impl Ledger {
    pub fn new(model: Arc<Model>, solver: Solver) -> Ledger {
        Ledger {
            model,
            solver,
            cube: Vec::new(),
            ceiling: AtomicI64::new(i64::MAX),
            started: Instant::now(),
            halted: AtomicBool::new(false),
            cutoff: AtomicI64::new(i64::MAX),
            bound: AtomicI64::new(i64::MIN),
            fraction: AtomicU64::new(0),
            record: Mutex::new(Record { engine: "presolve".into(), ..Record::default() }),
            closed: Condvar::new(),
        }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn must_stop(&self) -> bool {
        self.halted.load(Relaxed) || self.solver.must_stop(self.started)
    }

    /// Whether the bound has met the cutoff, so that nothing better is left to find.
    pub fn is_settled(&self) -> bool {
        self.bound.load(SeqCst) > self.cutoff.load(SeqCst)
    }

    pub fn cost_of(&self, solution: &Solution) -> i64 {
        solution.objective().unwrap_or(0) * self.model.objective.as_ref().map_or(1, Objective::sign)
    }

    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// Ends the search with an error.
    pub fn fail(&self, error: Error) {
        self.record().fault.get_or_insert(error);
        self.halted.store(true, Relaxed);
    }

    /// Keeps the solution if it is the best so far.
    pub fn improve(&self, solution: Solution) {
        let (cost, mut record) = (self.cost_of(&solution), self.record());
        let is_beaten = record.best.as_ref().is_some_and(|best| self.cost_of(best) <= cost);
        if is_beaten || cost > self.ceiling.load(SeqCst) {
            return;
        }
        if record.is_proven || cost < self.bound.load(SeqCst) {
            drop(record);
            return self.fail(Error::Internal(
                "a solution beats a bound that was reported as proven".into(),
            ));
        }
        record.best = Some(solution);
        self.cutoff.fetch_min(cost - 1, SeqCst);
    }

    /// Adds a solution to the enumeration, unless it or its class is there already.
    pub fn list(&self, solution: Solution, decisions: &[bool]) {
        let Solver { solutions: wanted, distinct, settings, .. } = &self.solver;
        let class = distinct.then(|| class_of(&solution));
        if self.solver.prepares_fates && *wanted != Solutions::Count && !self.is_full() {
            solution.fate();
        }
        let mut record = self.record();
        if self.halted.load(Relaxed) {
            return;
        }
        let (key_bytes, is_new) = match class {
            Some(class) => (8 * class.len(), record.classes.insert(class)),
            None if *wanted == Solutions::Count => (0, true),
            None => (decisions.len(), record.assignments.insert(decisions.to_vec())),
        };
        if !is_new {
            return;
        }
        record.met += 1;
        record.bytes += key_bytes * 3;
        if *wanted != Solutions::Count {
            // Several times the frames' own size, since they are copied for output.
            let frames = solution.frames();
            record.bytes += 4 * (frames.len() * (frames[0].area().cell_count() + 128) + 256);
            record.listed.push(solution);
        }
        if *wanted == Solutions::UpTo(record.listed.len()) || record.bytes > settings.memory / 2 {
            self.halted.store(true, Relaxed);
        }
    }

    /// Whether listing was cut off by the number or the size of the solutions.
    pub fn is_full(&self) -> bool {
        self.halted.load(Relaxed)
    }

    /// Runs the search, and wakes the reporting thread when it is over, even by a panic.
    pub fn close_after(&self, search: impl FnOnce() -> Result<()>) {
        struct Closer<'a>(&'a Ledger);
        impl Drop for Closer<'_> {
            fn drop(&mut self) {
                self.0.record().is_closed = true;
                self.0.closed.notify_all();
            }
        }
        let _closer = Closer(self);
        if let Err(error) = search() {
            self.fail(error);
        }
    }

    /// Waits a moment, passes on what is new, and says whether the search is over.
    pub fn wait_and_report(&self, observer: &mut impl FnMut(Event)) -> bool {
        let waited =
            self.closed.wait_timeout_while(self.record(), REPORT_EVERY, |record| !record.is_closed);
        let (mut record, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let fresh = record.listed[record.reported..].to_vec();
        record.reported = record.listed.len();
        let progress = Progress {
            elapsed: self.started.elapsed(),
            engine: record.engine.clone(),
            best: record.best.as_ref().and_then(Solution::objective),
            bound: self.objective_bound(&record),
            listed: record.listed.len(),
            fraction: Some(f64::from_bits(self.fraction.load(Relaxed))).filter(|&done| done > 0.0),
        };
        let is_closed = record.is_closed;
        drop(record);
        fresh.iter().for_each(|solution| observer(Event::Listed(solution)));
        if !is_closed {
            observer(Event::Progress(&progress));
        }
        is_closed
    }

    fn objective_bound(&self, record: &Record) -> Option<i64> {
        let sign = self.model.objective.as_ref()?.sign();
        let best = record.best.as_ref().map(|best| self.cost_of(best));
        let bound = Some(self.bound.load(SeqCst)).filter(|&bound| bound > i64::MIN);
        let cost = if record.is_proven { best? } else { bound?.min(best.unwrap_or(i64::MAX)) };
        Some(sign * cost)
    }

    pub fn outcome(&self) -> Result<Outcome> {
        self.halted.store(true, Relaxed);
        let mut record = self.record();
        if let Some(fault) = record.fault.take() {
            return Err(fault);
        }
        let mut solutions = std::mem::take(&mut record.listed);
        if solutions.is_empty() {
            solutions.extend(record.best.clone());
        }
        let status = match (solutions.is_empty(), record.is_proven) {
            (true, true) => Status::Infeasible,
            (true, false) => Status::Unknown,
            (false, true) if self.model.objective.is_some() => Status::Optimal,
            (false, _) => Status::Found,
        };
        let lists = self.solver.solutions != Solutions::One;
        let count = record.count.or((lists && status == Status::Infeasible).then_some(0));
        Ok(Outcome {
            status,
            solutions,
            bound: self.objective_bound(&record),
            complete: if lists { count.is_some() } else { record.is_proven },
            count,
            elapsed: self.started.elapsed(),
            ..Outcome::unknown(self.model.clone(), &record.engine)
        })
    }
}
