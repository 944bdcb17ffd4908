//! The threads of a search for ancestors. All dive; the last one also runs the exact model.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::board::{Board, Frame};
use super::closest::Closest;
use super::dive::Divers;
use super::parent::Finder;
use super::prior::Prior;
use super::repair::Chain;
use super::window::OPEN;
use super::{Ancestry, MAX_DEPTH, ancestors};
use crate::error::Error;
use crate::goals::{Likeness, MAX_MARGIN};
use crate::life::{Edge, LiveCells, Rect};
use crate::solve::{Outcome, Solver, Status};

/// Up to this many cells times steps, the exact model has a fair chance of being settled.
const SMALL: usize = 3000;
/// Up to this many, what a few dives do not find is better left to the exact model.
const TINY: usize = 600;
/// The dives before a larger exact model, or the only thread, first gets its turn.
const FIRST_DIVES: usize = 3;
/// How long the exact model may spend on a margin that is not the widest.
const NARROW_MARGIN_TIME: Duration = Duration::from_secs(1);

/// What a thread tells the caller.
pub enum News {
    /// A pattern, not yet verified, that is deeper or closer than all sent before.
    Chain {
        oldest: LiveCells,
        steps: usize,
        engine: String,
    },
    /// An outcome of the exact model. In a search for the deepest, always a proof of none.
    Exact(Outcome),
    Fault(Error),
}

/// What the threads share.
pub struct Crew {
    ancestry: Ancestry,
    solver: Solver,
    started: Instant,
    halted: Arc<AtomicBool>,
    board: Board,
    target: Arc<Frame>,
    /// Made by the first thread to dive, while the exact model may already be running.
    divers: OnceLock<(Prior, Divers)>,
    closest: Closest,
    /// The depth of the deepest chain sent. The lock keeps news in order.
    depth: Mutex<usize>,
}

impl Crew {
    pub fn new(ancestry: Ancestry, solver: Solver, started: Instant) -> Crew {
        let (reversal, steps) = (&ancestry.reversal, ancestry.steps.unwrap_or(1));
        let margin =
            if ancestry.is_unbounded() { MAX_MARGIN } else { ancestry.widest_margin(steps) };
        let picture = reversal.target.area();
        let board = Board {
            edge: reversal.edge,
            area: reversal.area(margin),
            compared: reversal.free_outside.then_some(picture),
        };
        let target = Arc::new(
            board.frame(0, picture, |x, y| reversal.target.get(x, y).map_or(OPEN, u8::from)),
        );
        let (closest, halted) = (Closest::new(board, steps), Arc::default());
        Crew {
            ancestry,
            solver,
            started,
            halted,
            board,
            target,
            divers: OnceLock::new(),
            closest,
            depth: Mutex::new(0),
        }
    }

    pub fn start(self: &Arc<Crew>, sender: Sender<News>) -> Vec<JoinHandle<()>> {
        let known = &self.ancestry.known;
        self.offer(
            &self.chain_of(&known[..known.len().min(self.deepest_wanted())]),
            "chain",
            &sender,
        );
        let threads = if self.board.takes_windows() { self.solver.settings.threads } else { 1 };
        let spawn = |index: usize| {
            let (crew, sender) = (self.clone(), sender.clone());
            std::thread::spawn(move || crew.work(index, index + 1 == threads, &sender))
        };
        (0..threads).map(spawn).collect()
    }

    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    pub fn must_stop(&self) -> bool {
        self.halted.load(Relaxed)
            || self.solver.stop.load(Relaxed)
            || self.solver.time_limit.is_some_and(|limit| self.started.elapsed() >= limit)
    }

    fn deepest_wanted(&self) -> usize {
        self.ancestry.steps.unwrap_or(MAX_DEPTH)
    }

    fn depth(&self) -> usize {
        *self.depth.lock().expect("no diver panics")
    }

    fn chain_of(&self, ancestors: &[LiveCells]) -> Chain {
        let frame = |(depth, cells): (usize, &LiveCells)| {
            Arc::new(
                self.board
                    .frame(depth, cells.bounds().grown(4), |x, y| u8::from(cells.contains(x, y))),
            )
        };
        [self.target.clone()].into_iter().chain((1..).zip(ancestors).map(frame)).collect()
    }

    fn divers(&self) -> &(Prior, Divers) {
        self.divers.get_or_init(|| {
            let prior = Prior::learn(&self.ancestry.reversal.rule);
            let forgive = if let Likeness::Within(cells) = self.ancestry.reversal.likeness {
                cells
            } else {
                0
            };
            let divers = Divers::new(self.board, self.deepest_wanted(), forgive);
            divers.adopt(&prior, &self.chain_of(&self.ancestry.known));
            (prior, divers)
        })
    }

    fn work(&self, index: usize, runs_exact: bool, sender: &Sender<News>) {
        // With other threads to dive, this one can stay with an exact model that has a chance.
        let stays = index > 0 && self.ancestry.steps.is_some() && self.exact_share() > 0.15;
        let mut exact = runs_exact.then(Vec::new);
        if !self.board.takes_windows() || runs_exact && stays && self.exact_volume() <= SMALL {
            while !self.must_stop() && exact.is_some() {
                exact = exact.and_then(|empty| self.run_exact(empty, None, sender));
            }
        }
        if self.must_stop() || !self.board.takes_windows() {
            return;
        }
        let stop = || self.must_stop();
        let seed = self.solver.settings.seed.wrapping_mul(1 << 10).wrapping_add(index as u64);
        let mut finder = Finder::new(&self.divers().0, seed, &stop);
        let (mut next_turn, mut diving_since) = (FIRST_DIVES, Instant::now());
        for dive in (0..).take_while(|_| !stop()) {
            if dive == next_turn {
                // Each turn starts the exact model afresh, so turns grow quickly.
                // In a search for the deepest, it is mostly the dives that make progress.
                let share = self.exact_share();
                let share = if self.ancestry.steps.is_some() { share } else { share.min(1.0) };
                let turn = (!stays).then(|| diving_since.elapsed().mul_f64(share));
                exact = exact.and_then(|empty| self.run_exact(empty, turn, sender));
                (next_turn, diving_since) = (4 * next_turn, Instant::now());
            }
            self.dive(&mut finder, dive, sender);
        }
    }

    fn dive(&self, finder: &mut Finder, dive: usize, sender: &Sender<News>) {
        let divers = &self.divers().1;
        let (steps, is_closest) =
            (self.deepest_wanted(), self.ancestry.reversal.likeness == Likeness::Closest);
        for attempt in 0..if is_closest { 2 } else { 0 } {
            let depth = if attempt == 0 { 0 } else { finder.random.usize(..steps) };
            let start = (0..=depth).rev().find_map(|depth| divers.promising(depth));
            self.closest.attempt(finder, start.expect("the target is always there"), &|oldest| {
                let oldest = oldest.live_cells(oldest.area).collect();
                let _ = sender.send(News::Chain { oldest, steps, engine: "chain".into() });
            });
        }
        // One step back, the attempts above do all that a dive would.
        if !is_closest || steps > 1 {
            let start = if dive == 0 { self.ancestry.known.len() } else { 0 };
            divers.dive(finder, start, dive, &|chain| self.offer(chain, "chain", sender));
        }
    }

    /// Sends a chain on if it is the deepest so far and answers the question.
    fn offer(&self, chain: &Chain, engine: &str, sender: &Sender<News>) {
        let steps = chain.len() - 1;
        let mut depth = self.depth.lock().expect("no diver panics");
        if steps <= *depth || self.ancestry.steps.is_some_and(|wanted| steps < wanted) {
            return;
        }
        // The last frame may have debris one cell beyond its parent.
        let extents =
            chain[1..].iter().map(|frame| Rect::around(frame.live_cells(frame.area)).grown(1));
        let margin = self.ancestry.margin_for(steps, extents.fold(Rect::default(), Rect::union));
        let fits = self.ancestry.steps.is_some()
            || *depth == 0
            || self.ancestry.reversal.fits(steps, margin);
        if fits {
            *depth = steps;
            let oldest = chain[steps].live_cells(chain[steps].area).collect();
            // Nobody listens once the question is settled.
            let _ = sender.send(News::Chain { oldest, steps, engine: engine.into() });
        }
        if !fits || steps == self.deepest_wanted() {
            self.halt();
        }
    }

    fn exact_steps(&self) -> usize {
        self.ancestry.steps.unwrap_or_else(|| self.depth() + 1)
    }

    fn exact_volume(&self) -> usize {
        let area = self.ancestry.reversal.area(self.ancestry.margin.unwrap_or(1));
        area.cell_count() * self.exact_steps()
    }

    /// The time that the exact model gets, for each second of diving. One step is often settled
    /// on any board, by a small part of it; several steps only on a small board.
    fn exact_share(&self) -> f64 {
        if self.exact_volume() <= TINY {
            return 50.0;
        }
        let steps = self.exact_steps();
        let difficulty = self.exact_volume() as f64 * (steps - 1) as f64;
        (0.4 * SMALL as f64 / difficulty.max(1.0)).clamp(0.1, 1.0)
    }

    /// Runs the exact model for at most `turn`, given the boxes already proven `empty`. Returns
    /// those for the next turn, or `None` if there is no point in one.
    fn run_exact(
        &self,
        mut empty: Vec<(usize, usize)>,
        turn: Option<Duration>,
        sender: &Sender<News>,
    ) -> Option<Vec<(usize, usize)>> {
        let Ancestry { reversal, margin, .. } = &self.ancestry;
        let (steps, is_fixed) = (self.exact_steps(), self.ancestry.steps.is_some());
        let is_hopeless = self.ancestry.is_unbounded()
            || self.exact_volume() > SMALL && self.board.takes_windows();
        if !is_fixed && steps > 1 && is_hopeless {
            return None;
        }
        let widest = self.ancestry.widest_margin(steps);
        let grows = is_fixed
            && margin.is_none()
            && reversal.edge == Edge::Plane
            && reversal.likeness != Likeness::Closest;
        let mut margin = if grows { empty.len() + 1 } else { widest };
        loop {
            let solver = self.solver.after(self.started.elapsed()).stop_when(self.halted.clone());
            let limits = [solver.time_limit, turn, (margin < widest).then_some(NARROW_MARGIN_TIME)];
            let solver =
                Solver { time_limit: limits.into_iter().flatten().min(), ..solver.threads(1) };
            let outcome = match reversal.model(steps, margin).and_then(|model| solver.solve(&model))
            {
                Ok(outcome) => outcome,
                // The model is too large for the engines; the chain search may still succeed.
                Err(Error::Invalid(_)) if self.board.takes_windows() || self.depth() > 0 => {
                    return None;
                }
                Err(error) => {
                    let _ = sender.send(News::Fault(error));
                    return None;
                }
            };
            match (outcome.status, outcome.best()) {
                (Status::Infeasible, _) if margin < widest => {
                    empty.push((outcome.model.width, outcome.model.height));
                    margin += 1;
                }
                (Status::Unknown, _) if margin < widest && !self.must_stop() => margin = widest,
                (Status::Unknown, _) => return Some(empty),
                (_, Some(solution)) if !is_fixed => {
                    let chain = self.chain_of(&ancestors(solution, margin));
                    self.offer(&chain, &outcome.engine, sender);
                    self.divers().1.adopt(&self.divers().0, &chain);
                    return Some(empty);
                }
                _ => {
                    let is_settled = outcome.complete;
                    let _ = sender
                        .send(News::Exact(Outcome { proven_empty: empty.clone(), ..outcome }));
                    if is_settled {
                        self.halt();
                    }
                    return Some(empty);
                }
            }
        }
    }
}
