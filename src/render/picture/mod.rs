//! Pictures: strips of frames, contact sheets, animations and charts.
//!
//! Each is laid out here, drawn by plotters, and encoded with one small palette.

mod animation;
mod board;
mod builders;
mod chart;
mod encode;
mod figure;
mod film;
mod heading;
mod panels;
mod strip;
mod theme;

pub(crate) use animation::animation;
pub use builders::{Animation, Strip};
pub(crate) use chart::population_chart;
pub(crate) use encode::ImageFormat;
pub(crate) use film::Playback;
pub(crate) use strip::{contact_sheet, strip};
pub use theme::Theme;

use crate::error::{Result, ensure};
use crate::life::{Grid, Rect, Rule, Stage};
use crate::verify::Solution;

/// An animation's length and pace, unless the user chooses others.
pub(crate) const DEFAULT_FRAMES: usize = 180;
pub(crate) const DEFAULT_DELAY_MS: u32 = 100;

/// A larger box is shown only near its live cells.
const MAX_UNCROPPED_SIDE: usize = 24;
const MAX_CELL_SIZE: u32 = 64;
const MAX_FRAMES: usize = 10_000;
/// A GIF counts time in hundredths of a second.
const MIN_DELAY_MS: u32 = 10;
const MAX_DELAY_MS: u32 = 60_000;

/// How a picture looks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    pub theme: Theme,
    /// Pixels from one cell to the next. `None` fits the picture to a slide.
    pub cell_size: Option<u32>,
}

impl Style {
    fn check(&self) -> Result<()> {
        let size = self.cell_size.unwrap_or(1);
        ensure!(
            (1..=MAX_CELL_SIZE).contains(&size),
            "the cell size must be 1 to {MAX_CELL_SIZE} pixels, not {size}"
        );
        Ok(())
    }
}

/// An area that is outlined in one frame, and tinted in the others.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub frame: usize,
    pub area: Rect,
    pub label: String,
}

/// What a strip or an animation shows.
#[derive(Clone, Debug)]
pub(crate) struct Scene<'a> {
    /// All of one area.
    pub frames: &'a [Grid],
    pub rule: Rule,
    /// Where it plays on after frame 0.
    pub stage: Stage,
    pub title: String,
    pub caption: String,
    pub marks: Vec<Mark>,
}

impl<'a> Scene<'a> {
    /// A solution's frames, with no title and its fate as the caption.
    pub fn of(solution: &'a Solution) -> Scene<'a> {
        Scene {
            frames: solution.frames(),
            rule: *solution.rule(),
            stage: solution.stage(),
            title: String::new(),
            caption: solution.fate().to_string(),
            marks: Vec::new(),
        }
    }

    /// The part of the frames that is worth showing.
    fn focus(&self) -> Result<Rect> {
        ensure!(!self.frames.is_empty(), "there is no frame to draw");
        let area = self.frames[0].area();
        let live = self.frames.iter().map(|frame| Rect::around(frame.live_cells()));
        let is_small = area.width().max(area.height()) <= MAX_UNCROPPED_SIDE;
        let used = if is_small { area } else { live.fold(Rect::default(), Rect::union) };
        Ok(board::focus(area, used, 3))
    }
}

/// Refuses picture options that are past a limit. It is cheap: call it before solving.
pub(crate) fn check_options(style: &Style, frames: usize, delay_ms: u32) -> Result<()> {
    style.check()?;
    ensure!(
        (1..=MAX_FRAMES).contains(&frames),
        "an animation must have 1 to {MAX_FRAMES} frames, not {frames}"
    );
    ensure!(
        (MIN_DELAY_MS..=MAX_DELAY_MS).contains(&delay_ms),
        "the delay between frames must be {MIN_DELAY_MS} to {MAX_DELAY_MS} ms, not {delay_ms}"
    );
    Ok(())
}
