//! The command that runs the game backwards.

mod question;
mod wording;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
pub use wording::meaning;

use super::Exit;
use super::options::{Aim, Options};
use super::output::{Console, FileKind, Subject, content};
use super::search::{Kind, Request, exit_code};
use crate::error::{Error, Result, ensure};
use crate::format::files::{check_writable, write_atomically};
use crate::goals::Likeness;
use crate::life::{Edge, Grid};
use crate::render::picture::{ImageFormat, population_chart};
use crate::solve::deep::Ancestry;
use crate::solve::{Engine, Outcome, Solutions};

/// For the searches that may never end by themselves.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct Reverse {
    /// The target: a pattern file or a PNG; - reads standard input
    #[arg(required_unless_present_any = ["text", "resume"])]
    file: Option<PathBuf>,
    /// A word to use as the target, in a small pixel font
    #[arg(long, conflicts_with = "file")]
    text: Option<String>,
    /// How many steps to go back [default: 1]
    #[arg(long, value_name = "K")]
    steps: Option<usize>,
    /// Go back as far as the time limit allows, 60 seconds unless given
    #[arg(long, conflicts_with = "steps")]
    deepest: bool,
    /// How far ancestors may reach beyond the target [default: up to K + 4; any with --deepest]
    #[arg(long, value_name = "M")]
    margin: Option<usize>,
    /// Let up to this many cells of the target come out wrong
    #[arg(long, value_name = "N")]
    forgive: Option<u32>,
    /// Let as few cells as possible come out wrong, for a target with no exact ancestor
    #[arg(long, conflicts_with_all = ["forgive", "resume", "objective"])]
    closest: bool,
    /// Let debris lie outside the target's own rectangle
    #[arg(long)]
    free_outside: bool,
    /// Go on from the chain in a result; implies --deepest unless --steps is given
    #[arg(long, value_name = "RESULT.json")]
    resume: Option<PathBuf>,
    /// Scale a PNG to this many columns
    #[arg(long, value_name = "CELLS", requires = "file")]
    width: Option<usize>,
    /// Render a PNG's greys as densities of cells
    #[arg(long, requires = "file")]
    dither: bool,
    /// Make a PNG's light pixels the live ones
    #[arg(long, requires = "file")]
    invert: bool,
    /// Draw population against depth: .png or .svg
    #[arg(long, value_name = "FILE", conflicts_with = "export")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Reverse {
    pub fn run(mut self) -> Result<Exit> {
        let (stem, ancestry) = self.question()?;
        let name = self.name(&stem, &ancestry);
        match self.exact_only_option() {
            Some(option) => {
                ensure!(
                    !self.deepest && self.resume.is_none() && self.chart.is_none(),
                    "{option} needs the exact model, and so cannot go with --deepest, --resume or --chart"
                );
                self.exact_request(name, &ancestry)?.run()
            }
            None => {
                let name = [vec![name], self.options.model.name_parts()].concat().join("-");
                self.choose_files(&name, &ancestry)?;
                self.search(name, &ancestry)
            }
        }
    }

    /// The search as one exact model, for `split`. The widest margin holds the narrower ones.
    pub fn request(self) -> Result<Request> {
        ensure!(
            !self.deepest && self.resume.is_none() && self.chart.is_none(),
            "split needs the exact model, and so cannot go with --deepest, --resume or --chart"
        );
        let (stem, ancestry) = self.question()?;
        let name = self.name(&stem, &ancestry);
        let mut request = self.exact_request(name, &ancestry)?;
        request.models.drain(..request.models.len() - 1);
        Ok(request)
    }

    fn name(&self, stem: &str, ancestry: &Ancestry) -> String {
        let parts = [
            Some(format!("reverse-{stem}")),
            Some(ancestry.steps.map_or("deepest".into(), |steps| format!("steps{steps}"))),
            self.forgive.map(|cells| format!("forgive{cells}")),
            self.closest.then(|| "closest".into()),
            self.free_outside.then(|| "free-outside".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }

    /// An option that was given, and that the chain search cannot honour.
    fn exact_only_option(&self) -> Option<&'static str> {
        let Options { model, solver, export, proof, checkpoint, .. } = &self.options;
        let options = [
            ("--objective", model.objective.is_some_and(|aim| aim != Aim::Any)),
            ("--symmetry", model.symmetry.is_some()),
            ("--known", model.known.is_some()),
            ("--min-population", model.min_population.is_some()),
            ("--max-population", model.max_population.is_some()),
            ("--solutions", solver.solutions.is_some_and(|wanted| wanted != Solutions::One)),
            ("--count", solver.count),
            ("--engine", solver.engine != Engine::Auto),
            ("--no-presolve", solver.no_presolve),
            ("--export", export.is_some()),
            ("--proof", proof.is_some()),
            ("--checkpoint", checkpoint.is_some()),
        ];
        options.into_iter().find(|option| option.1).map(|option| option.0)
    }

    fn exact_request(self, name: String, ancestry: &Ancestry) -> Result<Request> {
        let (options, steps) = (self.options, ancestry.steps.unwrap_or(1));
        let widest = ancestry.widest_margin(steps);
        let margins = match (self.margin, ancestry.reversal.edge) {
            // Known cells are placed by the box, so it must not move.
            (None, Edge::Plane) if options.model.known.is_some() => 1..=1,
            (None, Edge::Plane) if !self.closest => 1..=widest,
            _ => widest..=widest,
        };
        let known = options.model.read_known()?;
        let named = |margin| {
            let model =
                options.model.apply(ancestry.reversal.model(steps, margin)?, known.as_ref())?;
            Ok((name.clone(), model))
        };
        let models = margins.map(named).collect::<Result<_>>()?;
        Ok(Request { kind: Kind::Reversal, ..Request::new(options, models) })
    }

    /// Checks the outputs. By default a search for the deepest also leaves a chart, and a result
    /// to resume from.
    fn choose_files(&mut self, name: &str, ancestry: &Ancestry) -> Result<()> {
        let output = &mut self.options.output;
        if ancestry.steps.is_none() && output.output.is_empty() && !output.json {
            output.output = output.files(name)?.into_iter().map(|file| file.0).collect();
            let stem = output.output[0].with_extension("");
            output.output.push(stem.with_extension("json"));
            self.chart.get_or_insert_with(|| format!("{}-chart.png", stem.display()).into());
        }
        if let Some(chart) = &self.chart {
            ensure!(
                ImageFormat::of(chart).is_some(),
                "{}: a chart must end in .png or .svg",
                chart.display()
            );
            check_writable(chart)?;
        }
        output.check(name)
    }

    fn search(mut self, name: String, ancestry: &Ancestry) -> Result<Exit> {
        let mut solver = self.options.solver.solver()?;
        let output = self.options.output.clone();
        let mut console = Console::new(&output);
        let is_open_ended =
            ancestry.steps.is_none() || ancestry.reversal.likeness == Likeness::Closest;
        if is_open_ended && solver.time_limit.is_none() {
            solver = solver.time_limit(DEFAULT_TIME_LIMIT);
            console.remark(
                "searching for up to 60 s (see --time-limit); Ctrl-C keeps the best so far",
            );
        }
        let mut subject =
            Subject { name, marks: Vec::new(), rests_on_last_frame: true, meaning: None };
        let mut has_warned = false;
        let outcome = ancestry.solve(&solver, &mut |best, is_new| {
            if is_new
                && let Err(error) = self.save(best, &subject)
                && !std::mem::replace(&mut has_warned, true)
            {
                // The search goes on: the disk may recover, and the result is printed in any case.
                console.remark(&format!("warning: the best so far was not saved: {error}"));
            }
            if !output.quiet {
                console.progress.show(best.elapsed, wording::progress(best), "");
            }
        })?;

        subject.meaning = wording::summary(&outcome, ancestry);
        if outcome.best().is_none() && self.overwrites_resumed() {
            // An empty result must not take the place of the chain that it started from.
            console.progress.clear();
            self.options.output.output.clear();
            return Console::new(&self.options.output)
                .finish(&outcome, &subject)
                .map(|()| exit_code(&outcome, Solutions::One));
        }
        let finished = console.finish(&outcome, &subject);
        finished.and(self.write_chart(&outcome))?;
        Ok(exit_code(&outcome, Solutions::One))
    }

    fn overwrites_resumed(&self) -> bool {
        let resumed = self.resume.as_ref().and_then(|path| path.canonicalize().ok());
        resumed.is_some()
            && self.options.output.output.iter().any(|path| path.canonicalize().ok() == resumed)
    }

    /// Writes the result files, so that a run that is killed loses little.
    fn save(&self, best: &Outcome, subject: &Subject) -> Result<()> {
        let output = &self.options.output;
        for (path, kind) in output.files(&subject.name)? {
            // A pipe would get one result after another.
            let is_stream = path.metadata().is_ok_and(|metadata| !metadata.is_file());
            if kind == FileKind::Json && !is_stream {
                content(kind, best, subject, output)?
                    .map_or(Ok(()), |bytes| write_atomically(&path, &bytes))?;
            }
        }
        Ok(())
    }

    fn write_chart(&self, outcome: &Outcome) -> Result<()> {
        let (Some(path), Some(best)) = (&self.chart, outcome.best()) else { return Ok(()) };
        let format = ImageFormat::of(path).ok_or(Error::Internal("an unchecked chart".into()))?;
        let populations: Vec<_> = best.frames().iter().rev().map(Grid::population).collect();
        let output = &self.options.output;
        write_atomically(
            path,
            &population_chart(
                &populations,
                "Population of the ancestors",
                &output.style(),
                format,
            )?,
        )?;
        output.tell(&[("", path.display().to_string())])
    }
}
