//! The commands that search a box, each turned into a [`Request`].

use std::path::PathBuf;

use clap::Args;

use super::options::Options;
use super::output::file_stem;
use super::search::{Kind, Request};
use super::values::{self, Sizes};
use crate::error::{Error, Result, ensure};
use crate::format::{PatternFile, read_model};
use crate::goals;
use crate::life::{Edge, Rect};
use crate::model::Model;
use crate::render::picture::Mark;

#[derive(Args)]
pub struct BoxOption {
    /// The box. A range, like 4..10 (4 to 9) or 16x4..8, is searched from small to large
    #[arg(long, value_name = "WxH", value_parser = values::sizes)]
    size: Option<Sizes>,
    /// Short for --size NxN
    #[arg(long, value_name = "N", value_parser = values::sizes, conflicts_with = "size")]
    n: Option<Sizes>,
}

impl BoxOption {
    /// Builds a model for each box. Without a size, a torus in the rule or the known cells give it.
    fn request(
        self,
        options: Options,
        (goal, parameters): (&str, String),
        build: impl Fn(usize, usize) -> Result<Model>,
    ) -> Result<Request> {
        let known = options.model.read_known()?;
        let implied = options.model.torus(known.as_ref());
        let implied =
            implied.or(known.as_ref().map(|file| (file.picture.width(), file.picture.height())));
        let sizes = self.size.or(self.n).map(|sizes| sizes.0).or(implied.map(|size| vec![size]));
        let sizes = sizes
            .ok_or(Error::Invalid("give the box with --size WxH, --n N or --known FILE".into()))?;
        let model = |&(width, height): &(usize, usize)| {
            options.model.apply(build(width, height)?, known.as_ref())
        };
        let models = sizes.iter().map(model).collect::<Result<Vec<_>>>()?;
        let name =
            move |model: &Model| format!("{goal}-{}x{}{parameters}", model.width, model.height);
        Ok(Request::new(options, models.into_iter().map(|model| (name(&model), model)).collect()))
    }
}

#[derive(Args)]
pub struct Mover {
    #[command(flatten)]
    size: BoxOption,
    /// The number of frames, which is one more than the number of steps
    #[arg(long, value_name = "FRAMES")]
    t: usize,
    /// The side of the top-left square that holds frame 0
    #[arg(long, value_name = "N", default_value_t = 5)]
    start: usize,
    /// The row and column, counted from 1, that the last frame must reach
    #[arg(long, value_name = "N", default_value_t = 7)]
    goal: usize,
    #[command(flatten)]
    options: Options,
}

impl Mover {
    pub fn request(self) -> Result<Request> {
        let Mover { size, t, start, goal, options } = self;
        let squares = if (start, goal) == (5, 7) {
            String::new()
        } else {
            format!("-start{start}-goal{goal}")
        };
        let name = ("smallest-mover", format!("-t{t}{squares}"));
        let request = size
            .request(options, name, |width, height| goals::mover(width, height, t, start, goal))?;
        let corner = goal as i32 - 1;
        let beyond = Rect { left: corner, top: corner, right: i32::MAX, bottom: i32::MAX };
        let marks = vec![
            Mark { frame: 0, area: Rect::sized(start, start), label: "start".into() },
            Mark { frame: t - 1, area: beyond, label: "goal".into() },
        ];
        Ok(Request { marks, ..request })
    }
}

#[derive(Args)]
pub struct Oscillator {
    #[command(flatten)]
    size: BoxOption,
    /// The exact period
    #[arg(long, value_name = "P")]
    period: usize,
    /// Accept patterns in which no single cell has the full period
    #[arg(long)]
    allow_trivial: bool,
    #[command(flatten)]
    options: Options,
}

impl Oscillator {
    pub fn request(self) -> Result<Request> {
        let Oscillator { size, period, allow_trivial, options } = self;
        ensure!(period != 1, "a pattern of period 1 does not oscillate; use still-life");
        size.request(options, ("oscillator", format!("-p{period}")), |width, height| {
            Ok(Model { allow_trivial, ..goals::oscillator(width, height, period) })
        })
    }
}

#[derive(Args)]
pub struct Spaceship {
    #[command(flatten)]
    size: BoxOption,
    /// The exact period
    #[arg(long, value_name = "P")]
    period: usize,
    /// How far it moves in one period: right, down
    #[arg(long, value_name = "DX,DY", value_parser = values::shift, allow_hyphen_values = true)]
    shift: (i32, i32),
    /// Only ships that are their own mirror image after half the period
    #[arg(long)]
    glide: bool,
    #[command(flatten)]
    options: Options,
}

impl Spaceship {
    pub fn request(self) -> Result<Request> {
        let Spaceship { size, period, shift, glide, options } = self;
        ensure!(shift != (0, 0), "a pattern with shift 0,0 does not travel; use oscillator");
        let parameters =
            format!("-p{period}-shift{}_{}{}", shift.0, shift.1, if glide { "-glide" } else { "" });
        size.request(options, ("spaceship", parameters), |width, height| {
            Ok(Model { glide, ..goals::spaceship(width, height, period, shift) })
        })
    }
}

#[derive(Args)]
pub struct StillLife {
    #[command(flatten)]
    size: BoxOption,
    #[command(flatten)]
    options: Options,
}

impl StillLife {
    pub fn request(self) -> Result<Request> {
        let name = ("still-life", String::new());
        self.size.request(self.options, name, |width, height| Ok(goals::still_life(width, height)))
    }
}

#[derive(Args)]
pub struct Torus {
    #[command(flatten)]
    size: BoxOption,
    /// The exact period
    #[arg(long, value_name = "P")]
    period: usize,
    /// How far a travelling wave moves in one period: right, down
    #[arg(long, value_name = "DX,DY", value_parser = values::shift, allow_hyphen_values = true, default_value = "0,0")]
    shift: (i32, i32),
    /// Accept patterns in which no single cell has the full period
    #[arg(long)]
    allow_trivial: bool,
    #[command(flatten)]
    options: Options,
}

impl Torus {
    pub fn request(self) -> Result<Request> {
        let Torus { size, period, shift, allow_trivial, options } = self;
        ensure!(
            options.model.edge.is_none_or(|edge| edge == Edge::Torus),
            "a torus has no other --edge"
        );
        let moves =
            if shift == (0, 0) { String::new() } else { format!("-shift{}_{}", shift.0, shift.1) };
        size.request(options, ("torus", format!("-p{period}{moves}")), |width, height| {
            Ok(Model { allow_trivial, ..goals::torus(width, height, period, shift) })
        })
    }
}

#[derive(Args)]
pub struct Gun {
    #[command(flatten)]
    size: BoxOption,
    /// The steps between ships
    #[arg(long, value_name = "P")]
    period: usize,
    /// The spaceship to send out [default: a glider]
    #[arg(long, value_name = "FILE")]
    ship: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Gun {
    pub fn request(self) -> Result<Request> {
        let Gun { size, period, ship, options } = self;
        let ship =
            ship.map(|path| PatternFile::read_with(&path, &options.model.reading())).transpose()?;
        let rule = ship.as_ref().and_then(|file| file.rule).unwrap_or_default();
        size.request(options, ("gun", format!("-p{period}")), |width, height| {
            Ok(goals::gun(width, height, period, ship.as_ref().map(|file| &file.picture))
                .rule(rule))
        })
    }
}

#[derive(Args)]
pub struct Solve {
    /// A TOML model or a Logic Life Search grid; - reads standard input
    file: PathBuf,
    /// Give one of the model's params another value
    #[arg(long, value_name = "NAME=N", value_parser = values::assignment)]
    set: Vec<(String, i64)>,
    #[command(flatten)]
    options: Options,
}

impl Solve {
    pub fn request(self) -> Result<Request> {
        let Solve { file, set, options } = self;
        let model =
            options.model.apply(read_model(&file, &set)?, options.model.read_known()?.as_ref())?;
        let name = set
            .iter()
            .fold(file_stem(&file), |name, (param, value)| format!("{name}-{param}{value}"));
        Ok(Request { kind: Kind::Custom, ..Request::new(options, vec![(name, model)]) })
    }
}
