//! Cuts any problem into cubes by look-ahead on its clauses.
//!
//! A cell is a good one to branch on if both of its values shorten many clauses (Heule, Kullmann,
//! Wieringa and Biere, "Cube and Conquer"), and if it turns up in the conflicts of a brief SAT
//! search, which show where the problem is hard. The value that shortens more is taken to leave
//! less work, and the cube with the most work is halved each time.

use std::cell::RefCell;
use std::rc::Rc;

use rustsat::solvers::Learn;

use crate::engine::sat::{Answer, Cadical, Formula};
use crate::problem::{Lit, Problem};

/// The most active cells are tried. Where there are no conflicts to go by, those for the first cut
/// are spread over the board, and those for each later one lie around the cut before it.
const FIRST_CANDIDATES: usize = 1000;
const CANDIDATES: usize = 60;

/// The conflicts of all brief searches together, and the longest clause that is looked at.
const PILOT_CONFLICTS: usize = 40_000;
const LONGEST_LEARNED: usize = 200;
/// What is kept of one brief search's activity for the next.
const DECAY: f64 = 0.8;
/// Activity tells more about a cell than its gains do.
const GAIN_EXPONENT: f64 = 0.15;

/// Brief SAT searches that measure how much each cell takes part in conflicts.
struct Pilot<'a> {
    solver: Cadical<'a>,
    activity: Rc<RefCell<Vec<f64>>>,
    conflicts: u32,
}

impl<'a> Pilot<'a> {
    fn new(
        problem: &Problem,
        count: usize,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Option<Pilot<'a>> {
        let mut solver = Cadical::new(0, should_stop).ok()?;
        // A cell that has been eliminated is in no conflict.
        solver.inner.set_option("elim", 0).ok()?;
        let activity = Rc::new(RefCell::new(vec![0.0; problem.sites.len()]));
        let counter = activity.clone();
        let count_cells = move |clause: rustsat::types::Clause| {
            let mut activity = counter.borrow_mut();
            for lit in &clause {
                if let Some(activity) = activity.get_mut(lit.vidx() + 1) {
                    *activity += 1.0 / clause.len() as f64;
                }
            }
        };
        solver.inner.attach_learner(count_cells, LONGEST_LEARNED);
        solver.load(&mut Formula::encode(problem, should_stop)?).ok()?.then_some(())?;
        let conflicts = (PILOT_CONFLICTS / count).clamp(50, 2000) as u32;
        Some(Pilot { solver, activity, conflicts })
    }

    /// The activity of each cell in the cube, unless that is too easy to tell.
    fn activity(&mut self, cube: &[Lit], share: f64) -> Option<Vec<f64>> {
        self.activity.borrow_mut().iter_mut().for_each(|activity| *activity *= DECAY);
        // The first cuts matter most.
        let conflicts = self.conflicts.max((share * PILOT_CONFLICTS as f64 / 8.0) as u32);
        let answer = self.solver.solve(cube, Some(conflicts)).ok()?;
        (answer == Answer::Unknown).then(|| self.activity.borrow().clone())
    }
}

/// Unit propagation that measures how much it shortens the clauses.
struct Propagator<'a> {
    clauses: Vec<&'a [Lit]>,
    /// By literal: the clauses that hold it, and whether it is true.
    uses: Vec<Vec<u32>>,
    is_true: Vec<bool>,
    trail: Vec<Lit>,
}

impl<'a> Propagator<'a> {
    /// `None` if the formula's units contradict it.
    fn new(formula: &'a Formula) -> Option<Propagator<'a>> {
        let clauses: Vec<_> = formula.clauses().collect();
        let mut uses = vec![Vec::new(); 2 * formula.variables];
        for (index, clause) in (0..).zip(&clauses) {
            clause.iter().for_each(|lit| uses[lit.index()].push(index));
        }
        let is_true = vec![false; uses.len()];
        let mut propagator = Propagator { clauses, uses, is_true, trail: Vec::new() };
        for clause in formula.clauses().filter(|clause| clause.len() < 2) {
            propagator.assume(*clause.first()?)?;
        }
        Some(propagator)
    }

    fn is_open(&self, lit: Lit) -> bool {
        !self.is_true[lit.index()] && !self.is_true[(!lit).index()]
    }

    fn set(&mut self, lit: Lit) {
        self.is_true[lit.index()] = true;
        self.trail.push(lit);
    }

    /// Sets a literal and all that follows. Gives the gain, or `None` on a contradiction.
    fn assume(&mut self, lit: Lit) -> Option<f64> {
        if !self.is_open(lit) {
            return self.is_true[lit.index()].then_some(0.0);
        }
        let (mut next, mut gain) = (self.trail.len(), 0.0);
        self.set(lit);
        while let Some(&done) = self.trail.get(next) {
            next += 1;
            for at in 0..self.uses[(!done).index()].len() {
                let clause = self.clauses[self.uses[(!done).index()][at] as usize];
                if clause.iter().any(|lit| self.is_true[lit.index()]) {
                    continue;
                }
                let mut open = clause.iter().filter(|&&lit| self.is_open(lit));
                let (&first, others) = (open.next()?, open.count());
                match others {
                    0 => self.set(first),
                    _ => gain += 0.3f64.powi(others.min(30) as i32),
                }
            }
        }
        Some(gain)
    }

    fn undo(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|lit| self.is_true[lit.index()] = false);
    }

    fn probe(&mut self, lit: Lit) -> Option<f64> {
        let length = self.trail.len();
        let gain = self.assume(lit);
        self.undo(length);
        gain
    }
}

struct Leaf {
    cube: Vec<Lit>,
    /// The cube, and the literals whose opposites have failed in it. Those stay out of the cube,
    /// so that the cubes cover everything without anyone having to trust this file.
    known: Vec<Lit>,
    /// The estimated share of the work; zero once there is nothing to branch on.
    share: f64,
}

/// Up to `count` cubes over the variables `1..=variables` that extend the problem's own: the leaves
/// of a complete binary tree.
pub fn split(
    problem: &Problem,
    variables: usize,
    count: usize,
    should_stop: &dyn Fn() -> bool,
) -> Vec<Vec<Lit>> {
    let mut leaves = vec![Leaf { cube: problem.cube.clone(), known: Vec::new(), share: 1.0 }];
    let formula = Formula::encode(problem, should_stop);
    if let Some(mut propagator) = formula.as_ref().and_then(Propagator::new) {
        let (root, mut pilot) = (propagator.trail.len(), Pilot::new(problem, count, should_stop));
        while leaves.len() < count && !should_stop() {
            let heaviest =
                leaves.iter_mut().enumerate().max_by(|a, b| a.1.share.total_cmp(&b.1.share));
            let Some((index, leaf)) = heaviest.filter(|(_, leaf)| leaf.share > 0.0) else { break };
            let activity = pilot.as_mut().and_then(|pilot| pilot.activity(&leaf.cube, leaf.share));
            match halves(problem, variables, &mut propagator, leaf, activity.as_deref()) {
                Some(halves) => drop(leaves.splice(index..=index, halves)),
                None => leaf.share = 0.0,
            }
            propagator.undo(root);
        }
    }
    leaves.into_iter().map(|leaf| leaf.cube).collect()
}

/// `None` if the leaf is contradictory, or has no open cell.
fn halves(
    problem: &Problem,
    variables: usize,
    propagator: &mut Propagator,
    leaf: &Leaf,
    activity: Option<&[f64]>,
) -> Option<[Leaf; 2]> {
    let mut known = leaf.known.clone();
    known.iter().try_for_each(|&lit| propagator.assume(lit).map(drop))?;
    loop {
        let open = (1..=variables).map(Lit::positive).filter(|&lit| propagator.is_open(lit));
        let mut open: Vec<_> = open.collect();
        let weight = |lit: &Lit| activity.map_or(1.0, |activity| activity[lit.variable()] + 0.01);
        let candidates = match activity {
            Some(_) => {
                open.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
                open.into_iter().take(CANDIDATES).collect()
            }
            None => candidates(problem, open, leaf.cube.last()),
        };
        candidates.first()?;
        let mut scored = Vec::new();
        for lit in candidates {
            match [lit, !lit].map(|lit| propagator.probe(lit)) {
                [Some(live), Some(dead)] => scored.push((lit, [live + 0.1, dead + 0.1])),
                [live, _] => {
                    known.push(lit.equals(live.is_some()));
                    propagator.assume(lit.equals(live.is_some()))?;
                }
            }
        }
        let still_open = scored.into_iter().filter(|entry| propagator.is_open(entry.0));
        let merit =
            |(lit, [live, dead]): &(Lit, [f64; 2])| weight(lit) * (live * dead).powf(GAIN_EXPONENT);
        let best = still_open.max_by(|a, b| merit(a).total_cmp(&merit(b)));
        if let Some((lit, gains)) = best {
            let [live, dead] = gains.map(f64::sqrt);
            return Some([(!lit, live), (lit, dead)].map(|(lit, other_gain)| Leaf {
                cube: [&leaf.cube[..], &[lit]].concat(),
                known: [&known[..], &[lit]].concat(),
                share: leaf.share * other_gain / (live + dead),
            }));
        }
    }
}

fn candidates(problem: &Problem, mut open: Vec<Lit>, last_cut: Option<&Lit>) -> Vec<Lit> {
    let Some(last) = last_cut.map(|lit| problem.sites[lit.variable()]) else {
        let stride = open.len() / FIRST_CANDIDATES + 1;
        return open.into_iter().step_by(stride).collect();
    };
    if open.len() > CANDIDATES {
        open.select_nth_unstable_by_key(CANDIDATES, |lit| {
            let site = problem.sites[lit.variable()];
            let frames = site.frame.abs_diff(last.frame) as i32;
            ((site.x - last.x).pow(2) + (site.y - last.y).pow(2) + frames.pow(2), *lit)
        });
        open.truncate(CANDIDATES);
        open.sort();
    }
    open
}
