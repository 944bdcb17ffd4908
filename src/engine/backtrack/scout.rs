//! Small searches that take turns with the full one, to find small patterns early.
//!
//! The work of a search grows so fast with its box and its cost that all the smaller searches
//! together are a fraction of it. In a box too large to search, they are the only hope.

use super::crew::{Crew, Round};
use super::tree::Tree;
use crate::engine::{Search, Settings, Task};
use crate::life::{Edge, Rect};
use crate::problem::{Lit, Site};

const FIRST_WINDOW: usize = 3;

/// What keeps a scout's search small. It is relaxed each time that the search is exhausted.
#[derive(Clone, Copy)]
enum Limit {
    /// Costs up to `cap`, which proves a bound.
    Cost { cap: i64, rise: i64 },
    /// A square of this side in the middle of the box.
    Window(usize),
}

pub struct Scout<'a> {
    crew: Crew<'a>,
    limit: Limit,
    settings: Settings,
    /// The work under the limit before this one, and under all earlier limits.
    last_work: u64,
    earlier_work: u64,
    is_spent: bool,
}

impl<'a> Scout<'a> {
    /// The scouts that suit a search, each with these settings.
    pub fn all(tree: &'a Tree<'a>, settings: Settings, task: Task) -> Vec<Scout<'a>> {
        let least = tree.network.costs.iter().map(|cost| cost.constant).min().unwrap_or(0);
        let limits = [Limit::Window(FIRST_WINDOW), Limit::Cost { cap: least, rise: 1 }];
        let scout = |limit: Limit| {
            let crew = limit.crew(tree, settings)?;
            Some(Scout { crew, limit, settings, last_work: 0, earlier_work: 0, is_spent: false })
        };
        limits.into_iter().filter(|_| task == Task::Best).filter_map(scout).collect()
    }

    pub fn work(&self) -> u64 {
        self.earlier_work + self.crew.work()
    }

    /// Searches until its work in all is `allowance`, in rounds of `round`, and then moves to
    /// `tree` when it can. `Exhausted` means that the whole search is over.
    pub fn run(
        &mut self,
        tree: &'a Tree<'a>,
        search: &dyn Search,
        allowance: u64,
        round: u64,
    ) -> Round {
        while !self.is_spent && self.work() < allowance {
            match self.crew.run(search, round.min(allowance - self.work())) {
                Round::Paused => continue,
                Round::Stopped if search.should_stop() => return Round::Stopped,
                Round::Stopped => self.is_spent = true,
                Round::Exhausted => match self.limit {
                    Limit::Cost { cap, .. } if cap >= search.cutoff() => return Round::Exhausted,
                    _ => self.relax(tree, search),
                },
            }
        }
        Round::Paused
    }

    fn relax(&mut self, tree: &'a Tree<'a>, search: &dyn Search) {
        // Setting up is work too.
        let done = self.crew.work() + tree.cells() as u64;
        match &mut self.limit {
            Limit::Window(side) => *side += 1,
            Limit::Cost { cap, rise } => {
                search.raise_bound(*cap + 1);
                // The cap rises by steps that multiply the work by two to eight.
                if done < 2 * self.last_work {
                    *rise = rise.saturating_mul(2);
                } else if done > 8 * self.last_work {
                    *rise = (*rise / 2).max(1);
                }
                *cap = cap.saturating_add(*rise).min(search.cutoff());
            }
        }
        (self.last_work, self.earlier_work) = (done, self.earlier_work + done);
        match self.limit.crew(tree, self.settings) {
            Some(crew) => self.crew = crew,
            None => self.is_spent = true,
        }
    }
}

impl Limit {
    /// `None` if the limit does not suit the problem, or leaves out too little of it.
    fn crew<'a>(self, tree: &'a Tree<'a>, settings: Settings) -> Option<Crew<'a>> {
        let problem = tree.network.problem;
        match self {
            Limit::Cost { cap, .. } => (cap < problem.cost.greatest())
                .then(|| Crew::new(tree, tree.root(&problem.cube), Task::Best, cap, settings)),
            Limit::Window(side) => {
                let area = problem.invariance.area;
                // A job keeps to its cube, and few windows would agree with that.
                let suits = problem.invariance.slides && problem.edge == Edge::Plane;
                if !suits || !problem.cube.is_empty() || side >= area.width().min(area.height()) {
                    return None;
                }
                let margin = |length: usize| (length - side) as i32 / 2;
                let window =
                    Rect::sized(side, side).moved(margin(area.width()), margin(area.height()));
                let is_outside = |site: &Site| !window.contains(site.x, site.y);
                let outside =
                    (1..problem.sites.len()).filter(|&cell| is_outside(&problem.sites[cell]));
                let dead: Vec<_> = outside.map(|cell| !Lit::positive(cell)).collect();
                let root = tree.root(&dead).map(|root| tree.without_slides(root));
                Some(Crew::new(tree, root, Task::Best, i64::MAX, settings))
            }
        }
    }
}
