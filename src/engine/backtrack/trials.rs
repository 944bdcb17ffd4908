//! Chooses the order by trials: every candidate is sampled, then the better ones more closely.
//!
//! Trials count work, not seconds, and ignore the cube and the cutoff, so their outcome depends
//! on the problem and the seed alone.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::network::Network;
use super::order::Order;
use super::sampling::{Estimate, Sampling};
use super::tree::Tree;
use crate::engine::{Search, Settings};

const FIRST_WIDTH: usize = 32;
const LAST_WIDTH: usize = 32_768;
const MAX_THREADS: usize = 4;
/// Candidates times variables. Large problems get fewer candidates.
const CANDIDATE_VOLUME: usize = 100_000;
/// A candidate that seems this many times worse than the best is dropped.
const HOPELESS: f64 = 30.0;
/// The trials that every job of a split search repeats stop at this work, about 0.1 s.
const REPEATED_WORK: u64 = 3_000_000;

/// The candidate orders, each compiled when it is first needed.
pub struct Candidates<'a> {
    pub network: &'a Network<'a>,
    orders: Vec<(Order, OnceLock<Tree<'a>>)>,
}

impl<'a> Candidates<'a> {
    pub fn new(network: &'a Network<'a>, orders: Vec<Order>) -> Candidates<'a> {
        let count = (CANDIDATE_VOLUME / network.problem.variables()).max(1);
        let orders = orders.into_iter().take(count);
        Candidates { network, orders: orders.map(|order| (order, OnceLock::new())).collect() }
    }

    pub fn trees(&self) -> impl Iterator<Item = &Tree<'a>> {
        (0..self.orders.len()).map(|index| self.tree(index))
    }

    fn tree(&self, index: usize) -> &Tree<'a> {
        let (order, tree) = &self.orders[index];
        tree.get_or_init(|| Tree::new(self.network, order.clone()))
    }
}

/// The standing of the candidates.
pub struct Trials<'a> {
    candidates: &'a Candidates<'a>,
    /// Those still in the running, with their estimated work, the best first.
    field: Vec<(usize, f64)>,
    width: usize,
    settings: Settings,
    /// The work of the trials so far.
    pub spent: u64,
}

impl<'a> Trials<'a> {
    pub fn new(candidates: &'a Candidates<'a>, settings: Settings) -> Trials<'a> {
        let field = (0..candidates.orders.len()).map(|index| (index, f64::INFINITY)).collect();
        Trials { candidates, field, width: FIRST_WIDTH, settings, spent: 0 }
    }

    /// Trials that are over, and whose winner depends on nothing but the problem.
    pub fn agreed(
        candidates: &'a Candidates<'a>,
        settings: Settings,
        search: Option<&dyn Search>,
    ) -> Self {
        let mut trials = Trials::new(candidates, Settings { seed: 0, memory: 1 << 26, ..settings });
        while trials.is_worth_more(0) && 3 * trials.spent < REPEATED_WORK {
            trials.run_heat(search);
        }
        trials.field.truncate(1);
        trials
    }

    pub fn leader(&self) -> &'a Tree<'a> {
        self.candidates.tree(self.field[0].0)
    }

    /// Whether the leader looks better than what is left of `tree` after `done` work.
    pub fn leader_beats(&self, tree: &Tree, done: u64) -> bool {
        let is_tree = |entry: &&(usize, f64)| std::ptr::eq(self.candidates.tree(entry.0), tree);
        self.field.iter().find(is_tree).is_none_or(|&(_, estimate)| {
            // Estimates run low, but all by much the same factor.
            let left = 1.0 - done as f64 / estimate.max(3.0 * done as f64);
            1.5 * self.field[0].1 < left * estimate
        })
    }

    /// Whether another heat would cost little beside a search that has done `searched` work.
    pub fn is_worth_more(&self, searched: u64) -> bool {
        self.field.len() > 1
            && self.width <= LAST_WIDTH
            && 40.0 * (self.spent as f64) < self.field[0].1.max(searched as f64)
    }

    /// Whether one of the first few candidates seems to be less than `work`.
    pub fn has_one_below(&self, work: f64) -> bool {
        self.field.iter().take(8).any(|entry| self.estimate(entry.0, work, None).work < work)
    }

    fn estimate(&self, index: usize, ceiling: f64, search: Option<&dyn Search>) -> Estimate {
        let (tree, width) = (self.candidates.tree(index), self.width);
        let seed = self.settings.seed.wrapping_add((width + index) as u64);
        let memory = self.settings.memory / 4 / MAX_THREADS;
        let sampling = Sampling { width, seed, cutoff: i64::MAX, ceiling, memory, search };
        sampling.estimate(tree, tree.root(&[]).as_ref().map(|root| (root, None)))
    }

    /// Samples every candidate still in the running, and drops the worse half.
    pub fn run_heat(&mut self, search: Option<&dyn Search>) {
        let ceiling = HOPELESS * HOPELESS * self.field[0].1;
        let estimates: Vec<OnceLock<Estimate>> =
            self.field.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let place = next.fetch_add(1, Relaxed)
                && place < self.field.len()
                && !search.is_some_and(Search::should_stop)
            {
                estimates[place]
                    .get_or_init(|| self.estimate(self.field[place].0, ceiling, search));
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..self.settings.threads.min(MAX_THREADS) {
                scope.spawn(work);
            }
            work();
        });
        for (entry, estimate) in self.field.iter_mut().zip(estimates) {
            let Estimate { work, spent } = estimate.into_inner().unwrap_or_default();
            // A geometric mean, because one heavy node can throw an estimate far off. Square roots
            // are exact, so every machine ranks alike.
            entry.1 = if entry.1.is_finite() {
                work.sqrt() * (work.sqrt() * entry.1.sqrt()).sqrt()
            } else {
                work
            };
            self.spent += spent;
        }
        self.field.sort_by(|a, b| a.1.total_cmp(&b.1));
        let best = self.field[0].1;
        if self.width > FIRST_WIDTH {
            self.field.truncate(self.field.len().div_ceil(2).max(2));
        }
        self.field.retain(|entry| entry.1 <= HOPELESS * best);
        self.width *= 4;
    }
}
