//! The command that looks for any parent at all.

use std::path::PathBuf;

use clap::Args;

use super::options::Options;
use super::output::file_stem;
use super::search::{Kind, Request};
use crate::error::{Result, ensure};
use crate::format::PatternFile;
use crate::goals;
use crate::life::Edge;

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
