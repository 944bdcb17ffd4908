//! Runs a pattern forwards.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::output::{FileKind, OutputOptions, file_stem};
use super::values::{self, RuleOnBoard};
use super::{Exit, print, stop_on_interrupt};
use crate::error::{Error, Result, ensure};
use crate::format::{PatternFile, ReadOptions, to_cells, to_rle};
use crate::life::{Edge, Fate, Grid, LiveCells, Rect, Rule, Stage};
use crate::render::json::{self, SolutionObject};
use crate::render::picture::{self, Playback, Scene};
use crate::render::play::play;
use crate::render::report::{self, counted};

const MAX_STEPS: usize = 100_000;
/// Cells times frames.
const MAX_VOLUME: usize = 400_000_000;

#[derive(Args)]
pub struct Simulate {
    /// The pattern; - reads standard input
    file: PathBuf,
    /// How many steps to run
    #[arg(long, value_name = "K", default_value_t = 100)]
    steps: usize,
    /// The rule [default: the file's, or Life]
    #[arg(long, value_parser = values::rule)]
    rule: Option<RuleOnBoard>,
    /// With clipped or torus, the board is the file's own size [default: the file's torus, or plane]
    #[arg(long)]
    edge: Option<Edge>,
    /// Show it live in the terminal, --delay apart, and write no file
    #[arg(long, conflicts_with_all = ["json", "output"])]
    play: bool,
    #[command(flatten)]
    output: OutputOptions,
}

impl Simulate {
    fn stage(&self, file: &PatternFile, rule: &Rule) -> Result<Stage> {
        let named = self.rule.and_then(|rule| rule.1);
        let board = named.map_or(file.picture.area(), |(width, height)| {
            Rect::sized(width.min(1 << 30), height.min(1 << 30))
        });
        ensure!(
            named.is_none() || self.edge.is_none_or(|edge| edge == Edge::Torus),
            "--edge contradicts the torus in --rule"
        );
        let edge = self.edge.or(named.or(file.torus).map(|_| Edge::Torus)).unwrap_or_default();
        if matches!(edge, Edge::Plane | Edge::Free) {
            return rule.check_for_plane().map(|()| Stage::Plane);
        }
        ensure!(!board.is_empty(), "the file has no cells, so it gives no board for edge {edge}");
        ensure!(
            board.cell_count() <= MAX_VOLUME,
            "the board is past the limit of {MAX_VOLUME} cells"
        );
        let fits = board.union(file.picture.live_cells().bounds()) == board;
        ensure!(fits, "the pattern does not fit on a {}x{} torus", board.width(), board.height());
        Ok(if edge == Edge::Torus { Stage::Torus(board) } else { Stage::Clipped(board) })
    }

    /// Every frame, on the least area that holds them all and the file's own.
    fn frames(
        &self,
        start: &LiveCells,
        rule: &Rule,
        stage: Stage,
        mut area: Rect,
    ) -> Result<Vec<Grid>> {
        let mut history = Vec::new();
        for cells in start.evolution(rule, stage).take(self.steps + 1) {
            area = area.union(cells.bounds());
            ensure!(
                area.cell_count().saturating_mul(self.steps + 1) <= MAX_VOLUME,
                "{} frames of {}x{} or more are past the limit of {MAX_VOLUME} cells",
                self.steps + 1,
                area.width(),
                area.height()
            );
            history.push(cells);
        }
        Ok(history.iter().map(|cells| Grid::from_cells(area, cells)).collect())
    }

    pub fn run(self) -> Result<Exit> {
        let (steps, output) = (self.steps, &self.output);
        ensure!(steps <= MAX_STEPS, "{steps} steps are past the limit of {MAX_STEPS}");
        let reading = ReadOptions { rule: self.rule.map(|rule| rule.0), ..ReadOptions::default() };
        let file = PatternFile::read_with(&self.file, &reading)?;
        ensure!(
            !file.picture.has_open_cells(),
            "{} has open cells (?), so it cannot be run",
            self.file.display()
        );
        let rule = reading.rule.or(file.rule).unwrap_or_default();
        let (stage, start) = (self.stage(&file, &rule)?, file.picture.live_cells());
        if self.play {
            ensure!(std::io::stdout().is_terminal(), "--play needs a terminal; try -o FILE.gif");
            let delay = Duration::from_millis(output.delay.into());
            play(&start, &rule, stage, steps, delay, &stop_on_interrupt())
                .map_err(Error::io("standard output"))?;
            return Ok(Exit::Verified);
        }
        let name = format!("simulate-{}-steps{steps}", file_stem(&self.file));
        output.check(&name)?;

        let frames =
            self.frames(&start, &rule, stage, stage.board().unwrap_or(file.picture.area()))?;
        let (last, fate) = (&frames[steps], Fate::of(&start, &rule, stage, steps));
        let object = || json::to_text(&SolutionObject::new(&frames, &rule, stage, fate));
        let rle = to_rle(last, &rule, stage);
        print(&match (output.json, output.is_for_reading()) {
            (true, _) => object(),
            (false, true) => format!("\n{}\n{rle}\n", report::drawing(last)),
            (false, false) => rle.clone(),
        })?;
        let result = format!(
            "{} after {}, rule {rule}",
            counted(last.population(), "live cell"),
            counted(steps, "step")
        );
        output.tell(&[("Result", result), ("Fate", fate.to_string())])?;

        let scene = Scene {
            frames: &frames,
            rule,
            stage,
            title: format!("{}, {}", file_stem(&self.file), counted(steps, "step")),
            caption: fate.to_string(),
            marks: Vec::new(),
        };
        let playback = Playback::Run { frames: output.frames.unwrap_or((steps + 1).min(2000)) };
        let content = |kind| match kind {
            FileKind::Json => Ok(object().into()),
            FileKind::Rle => Ok(rle.clone().into()),
            FileKind::Cells => Ok(to_cells(last).into()),
            FileKind::Image(format) => picture::strip(&scene, &output.style(), format),
            FileKind::Gif => picture::animation(&scene, &output.style(), playback, output.delay),
        };
        output.tell(&output.write_files(&name, |kind| content(kind).map(Some))?)?;
        Ok(Exit::Verified)
    }
}
