//! The progress line on stderr.

use std::io::IsTerminal;
use std::time::Duration;

use super::note;
use crate::solve::Progress;

/// Quick searches show no progress at all.
const FIRST_AFTER: Duration = Duration::from_millis(500);

/// On a terminal, one line that is rewritten. In a log, a line for each change, and now and then.
pub struct ProgressLine {
    is_terminal: bool,
    is_showing: bool,
    last_state: String,
    last_at: Duration,
}

impl ProgressLine {
    pub fn new() -> ProgressLine {
        let is_terminal = std::io::stderr().is_terminal();
        ProgressLine {
            is_terminal,
            is_showing: false,
            last_state: String::new(),
            last_at: Duration::ZERO,
        }
    }

    pub fn update(&mut self, progress: &Progress) {
        let mut state = progress.engine.clone();
        for (label, value) in [("best", progress.best), ("bound", progress.bound)] {
            state += &value.map(|value| format!("  {label} {value}")).unwrap_or_default();
        }
        if let Some((best, bound)) = progress.best.zip(progress.bound) {
            state += &format!(
                "  gap {:.0}%",
                100.0 * best.abs_diff(bound) as f64 / best.abs().max(1) as f64
            );
        }
        if progress.listed > 0 {
            state += &format!("  listed {}", progress.listed);
        }
        let done = progress.fraction.map(|done| format!("  about {:.1}% done", 100.0 * done));
        self.show(progress.elapsed, state, &done.unwrap_or_default());
    }

    /// Shows `state`, and a `detail` whose change is not worth a line in a log.
    pub fn show(&mut self, elapsed: Duration, state: String, detail: &str) {
        let pause = match (self.is_terminal, state == self.last_state) {
            (true, _) => Duration::from_millis(100),
            (false, false) => Duration::from_secs(1),
            (false, true) => Duration::from_secs(10).max(elapsed / 10),
        };
        if elapsed < FIRST_AFTER || elapsed.abs_diff(self.last_at) < pause {
            return;
        }
        let line = format!("{:7.1} s  {state}{detail}", elapsed.as_secs_f64());
        note(&if self.is_terminal { format!("\r{line}\x1b[K") } else { line + "\n" });
        (self.is_showing, self.last_state, self.last_at) = (self.is_terminal, state, elapsed);
    }

    /// Makes way for other output.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_showing) {
            note("\r\x1b[K");
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.clear();
    }
}
