//! Runs the `lifeilp` program in a scratch folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder that holds copies of the project's `targets` and `models`.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

impl Sandbox {
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(TempDir::new().unwrap());
        for folder in ["targets", "models"] {
            std::fs::create_dir(sandbox.path(folder)).unwrap();
            for entry in
                std::fs::read_dir(project_file(folder)).into_iter().flatten().map(Result::unwrap)
            {
                std::fs::copy(entry.path(), sandbox.path(folder).join(entry.file_name())).unwrap();
            }
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with `arguments`, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifeilp"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // A program that refuses its arguments may be gone before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            code: output.status.code().unwrap(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// Runs with `--json`, expects the exit code, and parses all of stdout.
    pub fn json(&self, arguments: &str, code: i32) -> Value {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.code, code, "lifeilp {arguments}: {}", run.stderr);
        serde_json::from_str(&run.stdout).unwrap()
    }
}
