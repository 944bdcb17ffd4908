//! The options that every search takes.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::output::OutputOptions;
use super::values::{self, RuleOnBoard};
use crate::engine::Formulation;
use crate::error::{Result, ensure};
use crate::format::{PatternFile, ReadOptions};
use crate::life::{Edge, Symmetry};
use crate::model::{Model, live, mismatched};
use crate::solve::{Engine, Solutions, Solver};

#[derive(Args, Clone)]
pub struct Options {
    #[command(flatten)]
    pub model: ModelOptions,
    #[command(flatten)]
    pub solver: SolverOptions,
    #[command(flatten)]
    pub output: OutputOptions,
    /// Write the model for another solver and stop: .lp, .mps or .cnf
    #[arg(long, value_name = "FILE", help_heading = "Output", conflicts_with_all = ["output", "json"])]
    pub export: Option<PathBuf>,
    /// Write a certificate of "none exists" or "optimal", which `lifeilp verify DIR` checks
    #[arg(long, value_name = "DIR", help_heading = "Output", conflicts_with = "export")]
    pub proof: Option<PathBuf>,
    /// Keep the progress in this folder, so that the same command can take the search up again
    #[arg(long, value_name = "DIR", help_heading = "Search", conflicts_with = "export")]
    pub checkpoint: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Aim {
    Smallest,
    Largest,
    Any,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Pattern")]
pub struct ModelOptions {
    /// The population of frame 0 to aim for
    #[arg(long)]
    pub objective: Option<Aim>,
    /// B3/S23, 23/3, HighLife, B3/S2-i34q, B3/S23:T10,10 [default: the file's, or Life]
    #[arg(long, value_parser = values::rule)]
    pub rule: Option<RuleOnBoard>,
    /// What lies beyond the box [default: plane; clipped for smallest-mover]
    #[arg(long)]
    pub edge: Option<Edge>,
    /// Only symmetric patterns: C2 C4 D2- D2| D2/ D2\ D4+ D4X D8
    #[arg(long)]
    pub symmetry: Option<Symmetry>,
    /// Known cells of frame 0, from the top left of the box, with ? for open cells
    #[arg(long, value_name = "FILE")]
    pub known: Option<PathBuf>,
    /// At least this many live cells in frame 0
    #[arg(long, value_name = "N")]
    pub min_population: Option<u32>,
    /// At most this many live cells in frame 0
    #[arg(long, value_name = "N")]
    pub max_population: Option<u32>,
}

impl ModelOptions {
    /// How to read a pattern file: `--rule` overrides the file's.
    pub fn reading(&self) -> ReadOptions {
        ReadOptions { rule: self.rule.map(|rule| rule.0), ..ReadOptions::default() }
    }

    pub fn read_known(&self) -> Result<Option<PatternFile>> {
        self.known.as_deref().map(|path| PatternFile::read_with(path, &self.reading())).transpose()
    }

    /// The torus that `--rule` names, or else a file's.
    pub fn torus(&self, file: Option<&PatternFile>) -> Option<(usize, usize)> {
        self.rule
            .and_then(|rule| rule.1)
            .or(file.and_then(|file| file.torus).filter(|_| self.edge.is_none()))
    }

    /// Lays these options, and the `known` file that they name, over a goal's model.
    pub fn apply(&self, mut model: Model, known: Option<&PatternFile>) -> Result<Model> {
        model.rule =
            self.rule.map(|rule| rule.0).or(known.and_then(|file| file.rule)).unwrap_or(model.rule);
        if let Some((width, height)) = self.torus(known) {
            ensure!(
                self.edge.is_none_or(|edge| edge == Edge::Torus),
                "--edge contradicts the torus in --rule"
            );
            ensure!(
                (width, height) == (model.width, model.height),
                "the rule names a {width}x{height} torus, but the box is {}x{}",
                model.width,
                model.height
            );
            model.edge = Edge::Torus;
        }
        model.edge = self.edge.unwrap_or(model.edge);
        model.confined = self.edge == Some(Edge::Clipped);
        model.symmetry = self.symmetry.unwrap_or(model.symmetry);
        model.validate_world()?;
        if let Some(known) = known {
            let first = model.region(0);
            model.require(
                "the known cells",
                mismatched(0, &known.picture, first.left, first.top).at_most(0),
            );
        }
        let (min, max) = (self.min_population.map(i64::from), self.max_population.map(i64::from));
        ensure!(
            min.zip(max).is_none_or(|(min, max)| min <= max),
            "--min-population is above --max-population"
        );
        if min.or(max).is_some() {
            model.require("", live(0).bounded(min, max));
        }
        match self.objective {
            Some(Aim::Smallest) => model.minimize(live(0)),
            Some(Aim::Largest) => model.maximize(live(0)),
            Some(Aim::Any) => model.clear_objective(),
            None => {}
        }
        model.validate()?;
        Ok(model)
    }

    /// The options that were given, as parts of a file name.
    pub fn name_parts(&self) -> Vec<String> {
        let symmetry = |symmetry: Symmetry| {
            let mirrors = [("-", "h"), ("|", "v"), ("\\", "d"), ("/", "a"), ("+", "plus")];
            mirrors.iter().fold(symmetry.to_string(), |name, (sign, word)| name.replace(sign, word))
        };
        let parts = [
            self.objective.map(|aim| format!("{aim:?}").to_lowercase()),
            self.rule.map(|rule| rule.0.to_string().replace('/', "")),
            self.edge.map(|edge| edge.to_string()),
            self.symmetry.map(symmetry),
            self.known.as_deref().map(super::output::file_stem),
            self.min_population.map(|min| format!("min{min}")),
            self.max_population.map(|max| format!("max{max}")),
        ];
        parts.into_iter().flatten().collect()
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Search")]
pub struct SolverOptions {
    /// How many solutions to list; with an objective, optimal ones [default: 1]
    #[arg(long, value_name = "N|all", value_parser = values::solutions)]
    pub solutions: Option<Solutions>,
    /// Count the solutions exactly, without listing them
    #[arg(long, conflicts_with = "solutions")]
    pub count: bool,
    /// One solution for each class under translation, rotation, reflection and phase
    #[arg(long)]
    pub distinct: bool,
    /// The method of solving
    #[arg(long, default_value = "auto")]
    pub engine: Engine,
    /// How the MILP writes the rule
    #[arg(long, default_value = "auto")]
    pub formulation: Formulation,
    /// Give the engine a variable for every cell
    #[arg(long)]
    pub no_presolve: bool,
    /// Search mirror images and phases too; the answer stays the same
    #[arg(long)]
    pub no_symmetry_breaking: bool,
    /// Stop after this long and keep the best so far
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time_limit: Option<Duration>,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// The memory budget, like 500M
    #[arg(long, value_name = "SIZE", value_parser = values::memory, default_value = "2G")]
    pub memory: usize,
    /// Seeds arbitrary choices; with --threads 1 a run is reproducible
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl SolverOptions {
    pub fn wanted(&self) -> Solutions {
        if self.count { Solutions::Count } else { self.solutions.unwrap_or_default() }
    }

    /// The solver that these options describe. Ctrl-C stops it.
    pub fn solver(&self) -> Result<Solver> {
        let mut solver = Solver::new()
            .engine(self.engine)
            .formulation(self.formulation)
            .presolve(!self.no_presolve)
            .break_symmetry(!self.no_symmetry_breaking)
            .solutions(self.wanted())
            .distinct(self.distinct)
            .memory(self.memory)
            .seed(self.seed)
            .stop_when(super::stop_on_interrupt());
        solver.time_limit = self.time_limit;
        solver.settings.threads = self.threads.unwrap_or(solver.settings.threads);
        solver.validate()?;
        super::memory::stop_beyond(self.memory);
        Ok(solver)
    }
}
