//! What all searching commands share: solve, report, write.

use std::time::{Duration, Instant};

use clap::Subcommand;

use super::options::Options;
use super::output::{Console, Subject};
use super::{Exit, certify, eden, goals, jobs, note, reverse};
use crate::error::{Result, ensure};
use crate::format::files::check_writable;
use crate::life::{Rule, Symmetry};
use crate::model::Model;
use crate::proof::check_folder;
use crate::render::picture::Mark;
use crate::render::report;
use crate::solve::{ExportFormat, Outcome, Solutions, Solver, Status};

#[derive(Subcommand)]
pub enum Command {
    /// The smallest pattern that gets from the top-left corner to the far side of the board
    #[command(after_help = "Example:\n  lifeilp smallest-mover --n 12 --t 10")]
    SmallestMover(goals::Mover),
    /// The smallest oscillator of a period
    #[command(after_help = "Example:\n  lifeilp oscillator --size 7x7 --period 3")]
    Oscillator(goals::Oscillator),
    /// A spaceship of a period and shift
    #[command(after_help = "Example:\n  lifeilp spaceship --size 16x5 --period 3 --shift 0,1")]
    Spaceship(goals::Spaceship),
    /// The still life with the most cells
    #[command(after_help = "Example:\n  lifeilp still-life --size 10x10")]
    StillLife(goals::StillLife),
    /// The smallest agar or travelling wave on a torus
    #[command(after_help = "Example:\n  lifeilp torus --size 6x6 --period 2")]
    Torus(goals::Torus),
    /// A gun that sends out one spaceship each period
    #[command(
        after_help = "Example:\n  lifeilp gun --period 30 --known targets/gosper-blocks-erased.txt"
    )]
    Gun(goals::Gun),
    /// A pattern that turns into a given picture
    #[command(after_help = "Example:\n  lifeilp reverse --text HELLO --deepest --time-limit 10")]
    Reverse(reverse::Reverse),
    /// A parent of a pattern, or a proof that it is a Garden of Eden
    #[command(after_help = "Example:\n  lifeilp eden targets/knuth-life.txt")]
    Eden(eden::Eden),
    /// A model of your own
    #[command(after_help = "Example:\n  lifeilp solve models/mover.toml --set t=11")]
    Solve(goals::Solve),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Command::Reverse(command) => command.run(),
            command => command.request()?.run(),
        }
    }

    /// The exact models of the search.
    pub fn request(self) -> Result<Request> {
        match self {
            Command::SmallestMover(command) => command.request(),
            Command::Oscillator(command) => command.request(),
            Command::Spaceship(command) => command.request(),
            Command::StillLife(command) => command.request(),
            Command::Torus(command) => command.request(),
            Command::Gun(command) => command.request(),
            Command::Reverse(command) => command.request(),
            Command::Eden(command) => command.request(),
            Command::Solve(command) => command.request(),
        }
    }
}

/// What changes how a result is worded and drawn. It never reaches an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    /// A user's model, whose conflicting requirements are worth naming.
    Custom,
    Reversal,
    Eden {
        pad: usize,
    },
}

/// A search as the user asked for it.
pub struct Request {
    pub options: Options,
    /// Each with a name for its files. They are tried in turn until one is not infeasible.
    pub models: Vec<(String, Model)>,
    pub kind: Kind,
    pub marks: Vec<Mark>,
}

impl Request {
    pub fn new(options: Options, models: Vec<(String, Model)>) -> Request {
        Request { options, models, kind: Kind::Plain, marks: Vec::new() }
    }

    fn name(&self, index: usize) -> String {
        [vec![self.models[index].0.clone()], self.options.model.name_parts()].concat().join("-")
    }

    pub fn run(self) -> Result<Exit> {
        let prepares_fates = self.options.output.shows_every_fate();
        let solver = Solver { prepares_fates, ..self.options.solver.solver()? };
        if let Some(path) = &self.options.export {
            ensure!(
                self.models.len() == 1,
                "--export writes one model: give one --size or --margin, not a range"
            );
            ExportFormat::of(path)?;
            check_writable(path)?;
            solver.export(&self.models[0].1, path)?;
            note(&report::table(&[("Wrote", path.display().to_string())]));
            return Ok(Exit::Verified);
        }
        self.options.output.check(&self.name(0))?;
        self.options.proof.as_deref().map(check_folder).transpose()?;
        let mut console = Console::new(&self.options.output);
        let (index, mut outcome) = self.solve(&solver, &mut console)?;
        let folder = self.options.proof.as_deref();
        let proof = match jobs::checkpoint_folder(&self, index) {
            Some(checkpoint) => certify::from_jobs(folder, &checkpoint),
            None => certify::if_asked(folder, &mut outcome, &solver, &mut console)?,
        };
        console.finish(&outcome, &self.subject(index, &outcome))?;
        proof.tell(&self.options.output)?;
        Ok(exit_code(&outcome, solver.solutions))
    }

    pub fn subject(&self, index: usize, outcome: &Outcome) -> Subject {
        let area = outcome.model.area();
        let marks = self
            .marks
            .iter()
            .map(|mark| Mark { area: mark.area.intersection(area), ..mark.clone() });
        Subject {
            name: self.name(index),
            marks: marks.collect(),
            rests_on_last_frame: matches!(self.kind, Kind::Reversal | Kind::Eden { .. }),
            meaning: self.meaning(outcome),
        }
    }

    /// The outcome of the first model that is not infeasible, or of the last, and its index.
    fn solve(&self, solver: &Solver, console: &mut Console) -> Result<(usize, Outcome)> {
        let started = Instant::now();
        let mut proven_empty = Vec::new();
        loop {
            let index = proven_empty.len();
            let model = &self.models[index].1;
            let left = solver.after(started.elapsed());
            let mut outcome = match jobs::checkpoint_folder(self, index) {
                Some(folder) => jobs::resume(&folder, (self, index), &left, console)?,
                None => left.solve_with(model, |event| console.observe(event))?,
            };
            if outcome.status == Status::Infeasible && index + 1 < self.models.len() {
                console.remark(&format!(
                    "none exists in {}x{} (proven by {})",
                    model.width, model.height, outcome.engine
                ));
                proven_empty.push((model.width, model.height));
                continue;
            }
            (outcome.proven_empty, outcome.elapsed) = (proven_empty, started.elapsed());
            if outcome.status == Status::Infeasible && self.kind == Kind::Custom {
                let left = solver.after(started.elapsed());
                let allowance = (3 * outcome.elapsed).max(Duration::from_secs(3));
                let allowance = left.time_limit.map_or(allowance, |left| left.min(allowance));
                outcome.conflict = left.time_limit(allowance).conflict(model)?;
            }
            return Ok((index, outcome));
        }
    }

    /// What the verdict means for the user's question, where that is not plain.
    fn meaning(&self, outcome: &Outcome) -> Option<String> {
        let model = &outcome.model;
        let is_none = outcome.status == Status::Infeasible;
        let is_unrestricted = model.requirements.len() == 1 && model.symmetry == Symmetry::C1;
        let wanted = self.options.solver.wanted();
        let is_cut_short =
            outcome.best().is_some() && exit_code(outcome, wanted) == Exit::Unfinished;
        let meaning = match self.kind {
            _ if is_cut_short => "unfinished: time, Ctrl-C or --memory stopped the list or count",
            Kind::Custom if is_none && outcome.conflict.is_empty() => {
                "the box, edge, rule and period allow no pattern, whatever is required"
            }
            Kind::Reversal => return reverse::meaning(outcome),
            Kind::Eden { .. } if is_none && is_unrestricted => "a Garden of Eden: it has no parent",
            Kind::Eden { .. } if is_none => "no parent meets the further options; others may exist",
            Kind::Eden { .. } if outcome.best().is_none() => return None,
            Kind::Eden { pad: 4.. } if model.rule == Rule::life() => {
                "not a Garden of Eden; completing this parent may take infinitely many cells"
            }
            Kind::Eden { .. } => {
                "this part has a parent; only Life at pad 4 or more rules out a Garden of Eden"
            }
            _ => return None,
        };
        Some(meaning.into())
    }
}

pub fn exit_code(outcome: &Outcome, wanted: Solutions) -> Exit {
    let has_enough = wanted == Solutions::One || wanted == Solutions::UpTo(outcome.solutions.len());
    match outcome.status {
        Status::Infeasible => Exit::Refuted,
        Status::Optimal | Status::Found if outcome.complete || has_enough => Exit::Verified,
        _ => Exit::Unfinished,
    }
}
