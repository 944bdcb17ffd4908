//! Model files: TOML, or the search grids of Logic Life Search.

mod arithmetic;
mod document;
mod lls;
mod requirements;
mod value;

use std::path::Path;

use super::fault::{Fault, Parsed};
use super::files::read_bytes;
use super::pattern::{PatternFile, is_rle_header};
use super::text::{decoded, filled_lines, unpacked};
use crate::error::Result;
use crate::life::Picture;
use crate::model::Model;

const MAX_MODEL_BYTES: usize = 2 << 20;

/// Gives the picture in a file that a model names.
type Loader<'a> = &'a dyn Fn(&str) -> Result<Picture>;

impl Model {
    /// Reads a TOML model file or a Logic Life Search grid; `-` is stdin.
    pub fn read(path: impl AsRef<Path>) -> Result<Model> {
        read_model(path.as_ref(), &[])
    }

    /// Reads content that came from `path`.
    pub(crate) fn from_bytes(
        bytes: &[u8],
        path: &Path,
        set: &[(String, i64)],
        load: Loader,
    ) -> Result<Model> {
        parse(bytes, set, load).map_err(|fault| fault.in_file(path))
    }
}

/// Reads a model file, with new values for some of its `params`.
pub fn read_model(path: &Path, set: &[(String, i64)]) -> Result<Model> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let load = |name: &str| Ok(PatternFile::read(folder.join(name))?.picture);
    Model::from_bytes(&read_bytes(path)?, path, set, &load)
}

fn parse(bytes: &[u8], set: &[(String, i64)], load: Loader) -> Parsed<Model> {
    let bytes = unpacked(bytes)?;
    if bytes.len() > MAX_MODEL_BYTES {
        return Err(Fault::new(format!(
            "a model file is past the limit of {} MiB",
            MAX_MODEL_BYTES >> 20
        )));
    }
    let text = decoded(&bytes)?;
    let mut lines = filled_lines(&text)
        .filter_map(|(_, line)| line.split('#').next())
        .filter(|line| !line.is_empty());
    let model = match lines.next() {
        None => Err(Fault::new("there is no model in it")),
        Some(line) if is_rle_header(line) || line.starts_with('!') || line.starts_with("[M2]") => {
            Err(Fault::new(
                "this is a pattern, not a model; try `lifeilp reverse` or `lifeilp simulate`",
            ))
        }
        Some(line) if line.starts_with('{') => {
            Err(Fault::new("this is JSON, not a model file; a result is for `lifeilp verify`"))
        }
        Some(line)
            if line.starts_with('[')
                || line.contains('=')
                || lines.any(|line| line.contains('=')) =>
        {
            document::read(&text, set, load)
        }
        Some(_) if set.is_empty() => lls::read(&text),
        Some(_) => Err(Fault::new("a Logic Life Search grid has no params to set")),
    }?;
    model.validate().map_err(Fault::new)?;
    Ok(model)
}
