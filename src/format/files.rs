//! Reading whole files within a limit, and writing them so that nothing is ever half-written.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::fault::Fault;
use crate::error::{Error, Result};

/// The most that a file may hold, before and after decompression.
pub const MAX_BYTES: usize = 64 << 20;
const MAX_LINKS: usize = 40;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The content of a file, or of stdin for `-`.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = match is_stdin(path) {
        true => read_within_limit(io::stdin().lock()),
        false => File::open(path).and_then(read_within_limit),
    };
    bytes.map_err(Error::io(path))?.ok_or_else(|| {
        Fault::new(format!("the file is past the limit of {} MiB", MAX_BYTES >> 20)).in_file(path)
    })
}

/// Everything that `reader` gives, or `None` if that is too much.
pub(super) fn read_within_limit(reader: impl Read) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= MAX_BYTES).then_some(bytes))
}

/// Gives `path` this content, or leaves it as it was. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || match replaceable_file(path)? {
        None => OpenOptions::new().append(true).open(path)?.write_all(bytes),
        Some(file) => {
            fs::create_dir_all(folder_of(&file))?;
            let mut temporary = temporary_in(folder_of(&file))?;
            if let Ok(old) = fs::metadata(&file) {
                temporary.as_file().set_permissions(old.permissions())?;
            }
            temporary.as_file_mut().write_all(bytes)?;
            temporary.as_file().sync_data()?;
            temporary.persist(&file).map(drop).map_err(|failure| failure.error)
        }
    };
    write().map_err(Error::io(path))
}

/// Fails if [`write_atomically`] would, so that no search is run in vain. Leaves nothing behind.
pub fn check_writable(path: &Path) -> Result<()> {
    let check = || {
        let Some(file) = replaceable_file(path)? else { return Ok(()) };
        let existing = folder_of(&file).ancestors().find(|folder| folder.exists());
        temporary_in(existing.unwrap_or(Path::new("."))).map(drop)
    };
    check().map_err(Error::io(path))
}

/// The ordinary file, present or not, that `path` leads to; `None` for a device or a pipe.
fn replaceable_file(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => return Ok(None),
        // A rename would replace even a file that is protected against writing.
        Ok(_) => drop(OpenOptions::new().append(true).open(path)?),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let mut file = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        // Stdout may be redirected to an ordinary file, which the shell holds open.
        if file.starts_with("/proc/self/fd") || file.starts_with("/dev/fd") {
            return Ok(None);
        }
        let Ok(target) = fs::read_link(&file) else { break };
        file = folder_of(&file).join(target);
    }
    Ok(Some(file))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Opened in the ordinary way, since the library's own files are private to their owner.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".lifeilp-").make_in(folder, |path| File::create_new(path))
}
