//! What all orders of one search share: the steps, the costs and the images.

use rustc_hash::FxHashSet;

use super::implications::{CELLS, Implications};
use crate::problem::{Image, Linear, Lit, Problem, Step};

/// Images times variables. More images would cost more to compare than they save.
const IMAGE_VOLUME: usize = 1 << 19;
const MAX_PHASES: usize = 64;

/// A problem, with what is worked out once for a search.
pub struct Network<'a> {
    pub problem: &'a Problem,
    pub implications: Implications,
    /// The cells of each step: the inputs, then the output.
    pub steps: Vec<[Lit; CELLS]>,
    /// A solution is wanted only if none of these images of it is greater.
    pub images: Vec<Image>,
    /// A solution stands for all its phases, so its cost is the least of these.
    pub costs: Vec<Linear>,
    /// The image that has each cost but the first.
    pub phases: Vec<Image>,
}

impl<'a> Network<'a> {
    pub fn new(problem: &'a Problem, break_symmetry: bool) -> Network<'a> {
        let cells = |step: &Step| {
            std::array::from_fn(|cell| *step.inputs.get(cell).unwrap_or(&step.output))
        };
        let mut network = Network {
            problem,
            implications: Implications::new(&problem.rule),
            steps: problem.steps.iter().map(cells).collect(),
            images: Vec::new(),
            costs: vec![problem.cost.clone()],
            phases: Vec::new(),
        };
        if break_symmetry && !problem.has_lazy_check {
            network.add_images();
        }
        network
    }

    /// The number of cell variables, without the constant.
    pub fn cells(&self) -> usize {
        self.problem.sites.len() - 1
    }

    fn add_images(&mut self) {
        let problem = self.problem;
        let period = problem.invariance.motion().map_or(1, |motion| motion.0);
        if let Some(phases) = (period <= MAX_PHASES).then(|| problem.phase_images()).flatten()
            && let Some(costs) =
                phases.iter().map(|phase| phase.sum(&problem.cost)).collect::<Option<Vec<_>>>()
        {
            self.costs.extend(costs);
            self.phases = phases;
        }
        let mut seen = FxHashSet::default();
        let images = problem.images(!self.phases.is_empty());
        let images = images.take(IMAGE_VOLUME / problem.sites.len());
        self.images = images.filter(|image| seen.insert(image.clone())).collect();
    }
}
