//! The orders in which a sweep may visit the variables.

use crate::problem::{Lit, Problem, Site};

/// An order of all variables. A variable's place in it is called its position.
pub struct Order {
    /// The variable at each position.
    pub variables: Vec<usize>,
    /// The position of each variable. Index 0 is a placeholder.
    positions: Vec<usize>,
    /// The coordinate across the sweep of each position.
    pub lanes: Vec<i32>,
}

impl Order {
    /// By rows and by columns, each with later frames computed and guessed.
    ///
    /// A computed cell adds no states, but trails its inputs by a line for each frame. That
    /// widens the frontier when the last frame leads back to the first.
    pub fn candidates(problem: &Problem) -> impl Iterator<Item = Order> {
        let cells = problem.sites.len() - 1;
        let guessed = [Some(problem.decisions), (cells > problem.decisions).then_some(cells)];
        guessed.into_iter().flatten().flat_map(move |guessed| {
            let by_rows = Order::new(problem, guessed, |site| (site.y, site.x));
            [by_rows, Order::new(problem, guessed, |site| (site.x, site.y))]
        })
    }

    /// Visits variables `1..=guessed` by line and lane, and others as soon as they are determined.
    fn new(problem: &Problem, guessed: usize, line_and_lane: fn(Site) -> (i32, i32)) -> Order {
        let steps = problem.steps.iter().map(|step| (step.output, step.inputs.to_vec()));
        let gates = problem.gate_outputs().map(|(output, gate)| (output, gate.inputs()));
        let mut readers = vec![Vec::new(); problem.variables()];
        let mut waiting = Vec::new();
        for (output, inputs) in steps.chain(gates).filter(|entry| entry.0.variable() > guessed) {
            // Every definition also waits for the constant, which is visited first.
            for input in inputs.iter().chain([&Lit::FALSE]) {
                readers[input.variable()].push(waiting.len());
            }
            waiting.push((output.variable(), inputs.len() + 1));
        }

        let mut seeds: Vec<usize> = (0..problem.variables()).collect();
        seeds[1..=guessed].sort_by_key(|&variable| line_and_lane(problem.sites[variable]));
        let mut order =
            Order { variables: Vec::new(), positions: vec![0; seeds.len()], lanes: Vec::new() };
        let mut is_visited = vec![false; seeds.len()];
        let (mut ready, mut lane) = (Vec::new(), 0);
        for seed in seeds {
            ready.push(seed);
            while let Some(variable) = ready.pop() {
                if std::mem::replace(&mut is_visited[variable], true) {
                    continue;
                }
                if variable != 0 {
                    lane = problem.sites.get(variable).map_or(lane, |&site| line_and_lane(site).1);
                    order.positions[variable] = order.variables.len();
                    order.variables.push(variable);
                    order.lanes.push(lane);
                }
                for &reader in &readers[variable] {
                    let (output, missing) = &mut waiting[reader];
                    *missing -= 1;
                    if *missing == 0 {
                        ready.push(*output);
                    }
                }
            }
        }
        order
    }

    pub fn len(&self) -> usize {
        self.variables.len()
    }

    /// The position of a literal's variable, unless it is constant.
    pub fn position(&self, lit: Lit) -> Option<usize> {
        lit.constant().is_none().then(|| self.positions[lit.variable()])
    }

    /// The value of each variable, given the value at each position.
    pub fn values(&self, path: &[bool]) -> Vec<bool> {
        let values = self.positions[1..].iter().map(|&position| path[position]);
        std::iter::once(false).chain(values).collect()
    }
}
