//! Cuts a search into cubes of about equal work.

use super::network::{Breaking, Network};
use super::order;
use super::sampling::Sampling;
use super::slots::Fact;
use super::state::State;
use super::tree::{Node, Tree};
use super::trials::{Candidates, Trials};
use super::wiring::Effort;
use crate::engine::Settings;
use crate::problem::{Lit, Problem};

/// The sample widths of all cubes together, times the number of cells: about a second.
const SAMPLE_VOLUME: usize = 5_000_000;

struct Leaf {
    cube: Vec<Lit>,
    /// The two children and their estimated work, unless there is nothing left to decide.
    fork: Option<(Lit, [State; 2], f64)>,
}

/// At least `count` cubes, if the search is large enough, that extend the problem's own.
///
/// They are the leaves of a complete binary tree over cell variables, in order, so they cover
/// the problem whatever engine takes them. The heaviest leaf is halved each time.
///
/// A job that wants the best solution looks only for the leaders of classes of images, so its
/// verdict and its bound hold only together with those of the other jobs, and the phase that it
/// offers may lie in another cube. Which member leads depends on `break_symmetry` and on the
/// problem without its cube, and on nothing else: each job repeats the trials that chose the
/// order here, in a tenth of a second at most. A job that lists or counts breaks no symmetry,
/// and offers exactly the solutions in its cube.
pub fn split(problem: &Problem, settings: Settings, count: usize) -> Vec<Vec<Lit>> {
    if super::check_size(problem).is_err() {
        return split_blindly(problem, count);
    }
    let network = Network::new(problem, Breaking::wanted(settings));
    let candidates = Candidates::new(&network, order::candidates(&network));
    let tree = Trials::agreed(&candidates, settings, None).leader();
    let sampling = Sampling {
        width: (SAMPLE_VOLUME / problem.sites.len() / count.max(1)).clamp(8, 2048),
        seed: 0,
        cutoff: i64::MAX,
        ceiling: f64::INFINITY,
        memory: 1 << 26,
        search: None,
    };
    let leaf = |cube, state: Option<State>| {
        let fork = state.and_then(|state| next_fork(tree, state)).map(|(lit, children)| {
            let work = sampling.estimate(tree, children.iter().map(|child| (child, None))).work;
            (lit, children, work)
        });
        Leaf { cube, fork }
    };
    let mut leaves = vec![leaf(problem.cube.clone(), tree.root(&problem.cube))];
    while leaves.len() < count {
        let works = leaves.iter().map(|leaf| leaf.fork.as_ref().map_or(-1.0, |fork| fork.2));
        let (heaviest, _) = works.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).expect("a leaf");
        let Some((lit, [first, second], _)) = leaves[heaviest].fork.take() else { break };
        let cube = |lit| [&leaves[heaviest].cube[..], &[lit]].concat();
        let halves = [leaf(cube(lit), Some(first)), leaf(cube(!lit), Some(second))];
        leaves.splice(heaviest..=heaviest, halves);
    }
    leaves.into_iter().map(|leaf| leaf.cube).collect()
}

/// The first cell below `state` of which both values survive, and its children. A cell with one
/// value need not be in any cube, and would only make an empty job.
fn next_fork(tree: &Tree, mut state: State) -> Option<(Lit, [State; 2])> {
    let mut effort = Effort::default();
    while let Node::Fork { .. } = tree.settle(&mut state, i64::MAX) {
        let slot = state.position;
        let children = [true, false].map(|value| {
            let mut child = state.clone();
            let lives = tree.assign(&mut child, Fact::new(slot, value), &mut effort);
            (lives && !matches!(tree.settle(&mut child, i64::MAX), Node::Dead(_))).then_some(child)
        });
        state = match children {
            [Some(first), Some(second)] => return Some((tree.slots.order[slot], [first, second])),
            [first, second] => first.or(second)?,
        };
    }
    None
}

/// Every assignment of the first few variables that the cube leaves open.
fn split_blindly(problem: &Problem, count: usize) -> Vec<Vec<Lit>> {
    let is_open = |&variable: &usize| problem.cube.iter().all(|lit| lit.variable() != variable);
    let mut cubes = vec![problem.cube.clone()];
    for lit in (1..problem.sites.len()).filter(is_open).map(Lit::positive) {
        if cubes.len() >= count {
            break;
        }
        let halves = |cube: &Vec<Lit>| [lit, !lit].map(|lit| [&cube[..], &[lit]].concat());
        cubes = cubes.iter().flat_map(halves).collect();
    }
    cubes
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

    use super::super::Backtrack;
    use super::*;
    use crate::engine::{Finish, Prepared, Search, Task};
    use crate::problem::Presolve;
    use crate::{Model, Solver, live};

    struct Job<'a>(&'a Problem, AtomicI64);

    impl Search for Job<'_> {
        fn task(&self) -> Task {
            Task::Best
        }

        fn should_stop(&self) -> bool {
            false
        }

        fn cutoff(&self) -> i64 {
            self.1.load(Relaxed)
        }

        fn offer(&self, values: &[bool]) -> bool {
            self.1.fetch_min(self.0.cost.value(values) - 1, Relaxed);
            true
        }

        fn raise_bound(&self, _: i64) {}

        fn report_fraction(&self, _: f64) {}
    }

    /// Whether the cubes, which agree up to `depth`, are the leaves of a complete binary tree.
    fn is_complete(cubes: &[Vec<Lit>], depth: usize) -> bool {
        let Some(&lit) = cubes[0].get(depth) else { return cubes.len() == 1 };
        let (first, second) = cubes.split_at(cubes.partition_point(|cube| cube[depth] == lit));
        !second.is_empty()
            && second.iter().all(|cube| cube[depth] == !lit)
            && is_complete(first, depth + 1)
            && is_complete(second, depth + 1)
    }

    #[test]
    fn cubes_cover_the_search_whatever_the_seed_of_each_job() {
        let mut model = Model::new(6, 6).period(4);
        model.minimize(live(0));
        let problem = Problem::new(&model, Presolve::On { dead: &[] });
        let settings = Solver::new().settings;
        let cubes = split(&problem, settings, 12);
        assert!(cubes.len() == 12 && is_complete(&cubes, 0));
        let optima = cubes.into_iter().zip(0..).map(|(cube, seed)| {
            let problem = Problem { cube, ..problem.clone() };
            let job = Job(&problem, AtomicI64::new(99));
            let mut engine = Backtrack::new(&problem, Settings { seed, ..settings }).unwrap();
            assert_eq!(engine.run(&job).unwrap(), Finish::Exhausted);
            job.cutoff() + 1
        });
        assert_eq!(optima.min(), Some(12));
    }

    #[test]
    fn cubes_extend_the_cube_of_the_problem() {
        let problem = Problem::new(&Model::new(6, 6).period(2), Presolve::On { dead: &[] });
        let problem = Problem { cube: vec![!Lit::positive(1)], ..problem };
        for cubes in [split(&problem, Solver::new().settings, 5), split_blindly(&problem, 5)] {
            assert!(cubes.len() >= 5 && is_complete(&cubes, 1));
            assert!(cubes.iter().all(|cube| cube.starts_with(&problem.cube)));
        }
    }
}
