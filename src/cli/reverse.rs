//! The commands that run the game backwards.

use std::path::PathBuf;

use clap::Args;

use super::options::Options;
use super::output::file_stem;
use super::search::{Kind, Request};
use crate::error::{Result, ensure};
use crate::format::{PatternFile, text_picture};
use crate::goals;
use crate::life::Edge;

#[derive(Args)]
pub struct Reverse {
    /// The target: a pattern file or a PNG; - reads standard input
    #[arg(required_unless_present = "text")]
    file: Option<PathBuf>,
    /// A word to use as the target, in a small pixel font
    #[arg(long, conflicts_with = "file")]
    text: Option<String>,
    /// How many steps to go back
    #[arg(long, value_name = "K", default_value_t = 1)]
    steps: usize,
    /// How far ancestors may reach beyond the target [default: tries 1 up to K + 4]
    #[arg(long, value_name = "M")]
    margin: Option<usize>,
    #[command(flatten)]
    options: Options,
}

impl Reverse {
    pub fn request(self) -> Result<Request> {
        let Reverse { file, text, steps, margin, options } = self;
        let (stem, target) = match &file {
            Some(path) => {
                (file_stem(path), PatternFile::read_with(path, &options.model.reading())?)
            }
            None => {
                let text = text.unwrap_or_default();
                (
                    text.clone(),
                    PatternFile { picture: text_picture(&text)?, rule: None, torus: None },
                )
            }
        };
        let on_torus = options.model.torus(Some(&target)).map(|_| Edge::Torus);
        let edge = options.model.edge.or(on_torus).unwrap_or_default();
        ensure!(
            margin.is_none() || matches!(edge, Edge::Plane | Edge::Free),
            "with edge {edge} the board is the file's own size, so --margin does not apply"
        );
        let margins = match (margin, edge) {
            (None, Edge::Plane) if options.model.known.is_none() => 1..=steps.min(1000) + 4,
            (None, Edge::Plane) => 1..=1,
            _ => margin.unwrap_or(0)..=margin.unwrap_or(0),
        };
        let known = options.model.read_known()?;
        let mut models = Vec::new();
        for margin in margins {
            let model = goals::reversal(&target.picture, steps, edge, margin)?
                .rule(target.rule.unwrap_or_default());
            models.push((
                format!("reverse-{stem}-steps{steps}"),
                options.model.apply(model, known.as_ref())?,
            ));
        }
        let first_margin = (edge == Edge::Plane).then_some(margin.unwrap_or(1));
        Ok(Request { kind: Kind::Reversal { first_margin }, ..Request::new(options, models) })
    }
}

#[derive(Args)]
pub struct Eden {
    /// The pattern; - reads standard input
    file: PathBuf,
    /// The dead cells around the pattern that a parent must also produce
    #[arg(long, value_name = "N", default_value_t = 4)]
    pad: usize,
    #[command(flatten)]
    options: Options,
}

impl Eden {
    pub fn request(self) -> Result<Request> {
        let Eden { file, pad, options } = self;
        ensure!(
            options.model.edge.is_none_or(|edge| edge == Edge::Free),
            "eden always has edge free; use reverse"
        );
        let pattern = PatternFile::read_with(&file, &options.model.reading())?;
        ensure!(
            pattern.torus.is_none() && options.model.torus(None).is_none(),
            "eden asks about the infinite plane, and the rule names a torus; use reverse"
        );
        let model = goals::eden(&pattern.picture, pad)?.rule(pattern.rule.unwrap_or_default());
        let model = options.model.apply(model, options.model.read_known()?.as_ref())?;
        let name = format!("eden-{}-pad{pad}", file_stem(&file));
        Ok(Request { kind: Kind::Eden { pad }, ..Request::new(options, vec![(name, model)]) })
    }
}
