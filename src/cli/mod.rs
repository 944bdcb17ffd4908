//! The command line.

mod certify;
mod eden;
mod goals;
mod heading;
mod jobs;
mod memory;
mod options;
mod output;
mod progress;
mod reverse;
mod search;
mod simulate;
mod values;
mod verify;

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Error, Result};
use crate::render::report::printable;

/// Synthesizes Game of Life patterns, checks every answer by simulation, and says what was proven
#[derive(Parser)]
#[command(
    name = "lifeilp",
    version,
    max_term_width = 100,
    after_help = "\
Example:
  lifeilp smallest-mover --n 12 --t 10

Exit codes: 0 a verified result, 1 a file could not be read or written, 2 bad usage or input,
3 proven that none exists, 4 stopped early, 70 a bug."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Search(Box<search::Command>),
    /// Run a pattern forwards: as pictures, as JSON, or live in the terminal
    #[command(after_help = "Example:\n  lifeilp simulate glider.rle --steps 40 --play")]
    Simulate(simulate::Simulate),
    /// Check a stored result or a certificate again
    #[command(after_help = "Examples:\n  lifeilp verify result.json\n  lifeilp verify proof/")]
    Verify(verify::Verify),
    /// Cut a search into jobs for many cores or machines
    #[command(
        after_help = "Example:\n  lifeilp split run --jobs 64 oscillator --size 8x8 --period 3"
    )]
    Split(Box<jobs::Split>),
    /// Solve one job of a split search
    #[command(after_help = "Example:\n  lifeilp work run/jobs/07.job")]
    Work(jobs::Work),
    /// Combine the results of a split search, and say what is still missing
    #[command(after_help = "Example:\n  lifeilp merge run")]
    Merge(jobs::Merge),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  lifeilp completions bash > ~/.local/share/bash-completion/completions/lifeilp"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Verified = 0,
    FileError = 1,
    BadInput = 2,
    /// Proven that none exists; for `verify`, rejected.
    Refuted = 3,
    Unfinished = 4,
    Bug = 70,
}

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C sets the flag that is returned, and a second one ends the program.
fn stop_on_interrupt() -> Arc<AtomicBool> {
    // This fails only if a handler is already set, and that one is the same.
    let _ = ctrlc::set_handler(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            leave(Exit::Unfinished);
        }
    });
    STOP.clone()
}

/// Writes to stdout. A reader that has gone away, as `head` does, stops the search quietly.
fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            STOP.store(true, Ordering::Relaxed);
            Ok(())
        }
        other => other.map_err(Error::io("standard output")),
    }
}

/// Writes to stderr, where a failure has nowhere to be reported.
fn note(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// Ends the process without running C++ destructors under an engine that has not stopped yet.
fn leave(exit: Exit) -> ! {
    // SAFETY: `_exit` has no preconditions, and all output has been flushed.
    unsafe { libc::_exit(exit as i32) }
}

fn run() -> Result<Exit> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if matches!(error.kind(), ErrorKind::ValueValidation) => {
            let message = error.to_string();
            let first_line = message.lines().next().unwrap_or_default();
            return Err(Error::Invalid(first_line.trim_start_matches("error: ").into()));
        }
        Err(error) => error.exit(),
    };
    match cli.command {
        Command::Search(command) => command.run(),
        Command::Simulate(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Split(command) => command.run(),
        Command::Work(command) => command.run(),
        Command::Merge(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lifeilp", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| Exit::Verified)
        }
    }
}

/// Runs the command line, and ends the process.
pub fn main() -> ! {
    leave(match std::panic::catch_unwind(run) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => {
            note(&format!("error: {}\n", printable(&error.to_string())));
            match error {
                Error::Io { .. } => Exit::FileError,
                Error::Parse { .. } | Error::Invalid(_) => Exit::BadInput,
                Error::Internal(_) => Exit::Bug,
            }
        }
        Err(_) => Exit::Bug,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_consistent_and_shows_an_example() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(
                help.contains(&format!("lifeilp {}", command.get_name())),
                "{}",
                command.get_name()
            );
        }
    }
}
