//! Where a result goes: the terminal, a pipe, and files.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::Args;

use super::heading::{caption, marks, title};
use super::progress::ProgressLine;
use super::{note, print};
use crate::error::{Error, Result};
use crate::format::files::{check_writable, write_atomically};
use crate::format::to_cells;
use crate::render::json::{self, ResultFile};
use crate::render::picture::{self, ImageFormat, Mark, Playback, Scene, Style, Theme};
use crate::render::report;
use crate::solve::{Event, Outcome};
use crate::verify::Solution;

#[derive(Args, Clone)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Write .png .gif .svg .rle .cells or .json; repeatable [default: out/NAME.{png,gif,rle}]
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Print one JSON object, and write no file unless -o names one
    #[arg(long)]
    pub json: bool,
    /// Show no progress
    #[arg(short, long)]
    pub quiet: bool,
    /// The side of a cell in pictures [default: fits a slide]
    #[arg(long, value_name = "PIXELS")]
    pub cell_size: Option<u32>,
    /// The length of the GIF [default: 180; a reversal or a simulation shows its own frames]
    #[arg(long, value_name = "N")]
    pub frames: Option<usize>,
    /// The time between frames
    #[arg(long, value_name = "MS", default_value_t = picture::DEFAULT_DELAY_MS)]
    pub delay: u32,
    /// The colours of pictures
    #[arg(long, default_value = "light")]
    pub theme: Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Image(ImageFormat),
    Gif,
    Rle,
    Cells,
    Json,
}

impl FileKind {
    fn of(path: &Path) -> Result<FileKind> {
        let extension =
            path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        match (ImageFormat::of(path), extension.as_deref()) {
            (Some(format), _) => Ok(FileKind::Image(format)),
            (_, Some("gif")) => Ok(FileKind::Gif),
            (_, Some("rle")) => Ok(FileKind::Rle),
            (_, Some("cells")) => Ok(FileKind::Cells),
            (_, Some("json")) => Ok(FileKind::Json),
            _ => Err(Error::Invalid(format!(
                "{}: an output must end in .png, .gif, .svg, .rle, .cells or .json",
                path.display()
            ))),
        }
    }
}

/// An input's name without folder and extension.
pub fn file_stem(path: &Path) -> String {
    match path.file_stem().map(|stem| stem.to_string_lossy()) {
        Some(stem) if stem != "-" => stem.into_owned(),
        _ => "stdin".into(),
    }
}

impl OutputOptions {
    pub fn style(&self) -> Style {
        Style { theme: self.theme, cell_size: self.cell_size }
    }

    /// The files to write: those named, or the default ones for a result called `name`.
    pub fn files(&self, name: &str) -> Result<Vec<(PathBuf, FileKind)>> {
        let mut paths = self.output.clone();
        if paths.is_empty() && !self.json {
            let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
            let name: String = name.chars().take(150).map(plain).collect();
            paths.extend(
                ["png", "gif", "rle"]
                    .map(|extension| PathBuf::from(format!("out/{name}.{extension}"))),
            );
        }
        paths.into_iter().map(|path| FileKind::of(&path).map(|kind| (path, kind))).collect()
    }

    /// Finds out before any work whether the output can be made.
    pub fn check(&self, name: &str) -> Result<()> {
        picture::check_options(
            &self.style(),
            self.frames.unwrap_or(picture::DEFAULT_FRAMES),
            self.delay,
        )?;
        self.files(name)?.iter().try_for_each(|(path, _)| check_writable(path))
    }

    /// Writes each file for which `content` has something, and returns the lines that say so.
    /// A file that fails does not keep the others from being written.
    pub fn write_files(
        &self,
        name: &str,
        content: impl Fn(FileKind) -> Result<Option<Vec<u8>>>,
    ) -> Result<Vec<(&'static str, String)>> {
        let (mut written, mut failure) = (Vec::new(), None);
        for (path, kind) in self.files(name)? {
            match content(kind)
                .and_then(|bytes| bytes.map(|bytes| write_atomically(&path, &bytes)).transpose())
            {
                Ok(Some(())) => written.push((
                    if written.is_empty() { "Wrote" } else { "" },
                    path.display().to_string(),
                )),
                Ok(None) => {}
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        failure.map_or(Ok(written), Err)
    }

    /// Whether stdout is for a person. Otherwise it carries only the pattern or the JSON.
    pub fn is_for_reading(&self) -> bool {
        !self.json && std::io::stdout().is_terminal()
    }

    pub fn shows_every_fate(&self) -> bool {
        let is_json = |path: &PathBuf| matches!(FileKind::of(path), Ok(FileKind::Json));
        self.json || self.is_for_reading() || self.output.iter().any(is_json)
    }

    /// Shows labelled lines where they belong.
    pub fn tell(&self, facts: &[(&str, String)]) -> Result<()> {
        if self.is_for_reading() {
            return print(&report::table(facts));
        }
        if !self.json {
            note(&report::table(facts));
        }
        Ok(())
    }
}

/// How a result is named, drawn and explained.
pub struct Subject {
    pub name: String,
    pub marks: Vec<Mark>,
    pub rests_on_last_frame: bool,
    pub meaning: Option<String>,
}

/// Shows a search while it runs, and its result.
pub struct Console<'a> {
    options: &'a OutputOptions,
    pub progress: ProgressLine,
    shown: usize,
    failure: Option<Error>,
}

impl<'a> Console<'a> {
    pub fn new(options: &'a OutputOptions) -> Console<'a> {
        Console { options, progress: ProgressLine::new(), shown: 0, failure: None }
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Progress(progress) if !self.options.quiet => self.progress.update(progress),
            Event::Progress(_) => {}
            Event::Listed(solution) => self.show(solution, true),
        }
    }

    /// A line of progress that stays.
    pub fn remark(&mut self, text: &str) {
        if !self.options.quiet {
            self.progress.clear();
            note(&format!("{text}\n"));
        }
    }

    fn show(&mut self, solution: &Solution, is_one_of_many: bool) {
        self.shown += 1;
        if self.options.json {
            return;
        }
        let rle = report::rle(solution);
        let text = match (self.options.is_for_reading(), is_one_of_many) {
            (false, _) => rle,
            (true, false) => format!("\n{}\n{rle}\n", report::drawing(solution.pattern())),
            (true, true) => {
                let heading = format!("Solution {}: {}", self.shown, solution.fate());
                format!("{heading}\n{}{rle}\n", report::drawing(solution.pattern()))
            }
        };
        self.progress.clear();
        self.failure = self.failure.take().or(print(&text).err());
    }

    /// Prints the result first, so that it is not lost if a file cannot be written.
    pub fn finish(mut self, outcome: &Outcome, subject: &Subject) -> Result<()> {
        self.progress.clear();
        let options = self.options;
        for solution in outcome.solutions.iter().skip(self.shown) {
            self.show(solution, outcome.solutions.len() > 1);
        }
        if options.json {
            self.failure = print(&json::to_text(&ResultFile::new(outcome))).err();
        }
        let mut facts = report::facts(outcome);
        if let Some(meaning) = &subject.meaning {
            facts.insert(1, ("", meaning.clone()));
        }
        let told = options.tell(&facts);
        options.tell(
            &options.write_files(&subject.name, |kind| content(kind, outcome, subject, options))?,
        )?;
        self.failure.map_or(told, Err)
    }
}

/// What a file of this kind holds for the outcome. Without a solution, only JSON has anything.
pub fn content(
    kind: FileKind,
    outcome: &Outcome,
    subject: &Subject,
    options: &OutputOptions,
) -> Result<Option<Vec<u8>>> {
    let Some(best) = outcome.best() else {
        return Ok(
            (kind == FileKind::Json).then(|| json::to_text(&ResultFile::new(outcome)).into())
        );
    };
    let (style, title) = (options.style(), title(subject, &outcome.model));
    let scene = || Scene {
        title: title.clone(),
        marks: marks(subject, &outcome.model),
        caption: caption(outcome, best),
        ..Scene::of(best)
    };
    let each = |text: fn(&Solution) -> String| {
        outcome.solutions.iter().map(text).collect::<Vec<_>>().join("\n")
    };
    Ok(Some(match kind {
        FileKind::Json => json::to_text(&ResultFile::new(outcome)).into(),
        FileKind::Rle => each(report::rle).into(),
        FileKind::Cells => each(|solution| to_cells(solution.pattern())).into(),
        FileKind::Image(format) if outcome.solutions.len() > 1 => {
            picture::contact_sheet(&outcome.solutions, &title, &style, format)?
        }
        FileKind::Image(format) => picture::strip(&scene(), &style, format)?,
        FileKind::Gif => {
            let playback = match options.frames {
                None if subject.rests_on_last_frame => Playback::RestOnLast,
                frames => Playback::Run { frames: frames.unwrap_or(picture::DEFAULT_FRAMES) },
            };
            picture::animation(&scene(), &style, playback, options.delay)?
        }
    }))
}
