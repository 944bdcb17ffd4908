//! A backstop for the memory budget: CaDiCaL and HiGHS grow as they learn, and take no limit.

use std::sync::Once;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{STOP, note};

/// The bytes of this process that are in memory and not backed by a file. Linux only.
fn in_use() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.split_whitespace().next()?.parse::<usize>().ok()? * 1024)
}

/// Stops the search, as Ctrl-C would, once the process has grown by `budget` bytes.
pub fn stop_beyond(budget: usize) {
    static WATCH: Once = Once::new();
    let watch = move |at_start: usize| {
        while in_use().is_some_and(|now| now.saturating_sub(at_start) < budget) {
            std::thread::sleep(Duration::from_millis(20));
        }
        if in_use().is_some() && !STOP.swap(true, Ordering::Relaxed) {
            note(&format!(
                "stopping: the memory budget of {} MB is used up (see --memory)\n",
                budget >> 20
            ));
        }
    };
    WATCH.call_once(|| drop(in_use().map(|at_start| std::thread::spawn(move || watch(at_start)))));
}
