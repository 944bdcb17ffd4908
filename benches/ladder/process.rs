//! Times a whole process.

use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// One run of a program.
pub struct Run {
    pub seconds: f64,
    /// On one thread, well below `seconds` if the machine was busy with something else.
    pub cpu_seconds: f64,
    /// The peak resident memory of the largest process.
    pub megabytes: f64,
    /// The exit code and all of stdout, unless the run was cut off.
    pub result: Option<(i32, String)>,
}

/// Runs `command` on `input`, and kills it and its children after `cap` seconds.
pub fn run(command: &mut Command, input: &str, cap: f64) -> io::Result<Run> {
    let (mut stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(Stdio::null()).process_group(0);
    let start = Instant::now();
    let id = command.spawn()?.id() as libc::pid_t;
    let (finished, watch) = mpsc::channel::<()>();
    let watchdog = std::thread::spawn(move || {
        let timeout = watch.recv_timeout(Duration::from_secs_f64(cap.max(0.0)));
        // SAFETY: takes no pointer; the group is the one that was just started.
        timeout == Err(RecvTimeoutError::Timeout) && unsafe { libc::killpg(id, libc::SIGKILL) } == 0
    });
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live locals. Only `wait4` gives one child's peak memory.
    if unsafe { libc::wait4(id, &mut status, 0, &mut usage) } != id {
        return Err(io::Error::last_os_error());
    }
    let seconds = start.elapsed().as_secs_f64();
    drop(finished);
    let was_cut_off = watchdog.join().expect("the watchdog does not panic");
    let mut output = String::new();
    stdout.rewind()?;
    stdout.read_to_string(&mut output)?;
    let code = if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { -1 };
    let unit = if cfg!(target_os = "macos") { 1e6 } else { 1e6 / 1024.0 };
    let megabytes = usage.ru_maxrss as f64 / unit;
    let times = [usage.ru_utime, usage.ru_stime];
    let cpu_seconds = times.iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum();
    Ok(Run { seconds, cpu_seconds, megabytes, result: (!was_cut_off).then_some((code, output)) })
}
