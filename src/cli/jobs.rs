//! The commands `split`, `work` and `merge`, and the option `--checkpoint`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;

use super::certify::Proof;
use super::output::{Console, OutputOptions, Subject};
use super::search::{self, Request, exit_code};
use super::{Exit, note, print, stop_on_interrupt, values};
use crate::error::{Result, ensure};
use crate::jobs::{self, Ending, Folder, Job, Label, MAX_JOBS, Survey};
use crate::proof::check_folder;
use crate::render::report::{self, counted, printable};
use crate::solve::{Engine, Event, Outcome, Solver, Status};

const FIRST_JOBS: usize = 64;
const LATER_JOBS: usize = 16;
const MAX_NAMED_JOBS: usize = 8;

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[derive(Args)]
#[command(subcommand_value_name = "SEARCH", subcommand_help_heading = "Searches")]
pub struct Split {
    /// The folder for the jobs. With no search: a job file to split again, or a folder in which
    /// to split the jobs that stopped unfinished
    #[arg(value_name = "DIR")]
    path: PathBuf,
    /// How many jobs to make [default: 64, or 16 of a job]
    #[arg(long, value_name = "N", global = true, help_heading = "Jobs")]
    jobs: Option<usize>,
    /// Have each job write a proof, for `merge --proof`
    #[arg(long, global = true, help_heading = "Jobs")]
    certify: bool,
    #[command(subcommand)]
    search: Option<search::Command>,
}

impl Split {
    pub fn run(self) -> Result<Exit> {
        let Split { path, jobs: count, certify, search } = self;
        ensure!(
            count.is_none_or(|count| (1..=MAX_JOBS).contains(&count)),
            "--jobs must be 1 to {MAX_JOBS}; for more, split the jobs again"
        );
        let (folder, done) = match search {
            Some(search) => {
                split_search(&path, search.request()?, count.unwrap_or(FIRST_JOBS), certify)?
            }
            None => {
                ensure!(!certify, "--certify goes with a search; split jobs keep their kind");
                split_jobs(&path, count.unwrap_or(LATER_JOBS))?
            }
        };
        let (leaves, jobs) = (folder.leaves()?, folder.jobs());
        folder.write_jobs(&leaves)?;
        let [parallel, slurm] = jobs::write_scripts(&folder, &leaves)?;
        let word = |path: &Path| {
            let path = path.to_string_lossy();
            shlex::try_quote(&path).map_or_else(|_| path.to_string(), String::from)
        };
        note(&report::table(&[
            ("Split", done),
            ("Wrote", format!("{} in {}", counted(leaves.len(), "job"), jobs.display())),
            ("Run", format!("sh {}", word(&parallel))),
            ("or", format!("sbatch {}, then lifeilp merge {}", word(&slurm), word(&folder.path))),
        ]));
        Ok(Exit::Verified)
    }
}

fn label(request: &Request, index: usize) -> Label {
    let model = request.models[index].1.clone().into();
    let none = Outcome { status: Status::Infeasible, ..Outcome::unknown(model, "") };
    let Subject { name, rests_on_last_frame, meaning, .. } = request.subject(index, &none);
    let is_custom = request.kind == search::Kind::Custom;
    Label { name, rests_on_last_frame, if_none: meaning.filter(|_| !is_custom) }
}

fn split_search(
    path: &Path,
    request: Request,
    count: usize,
    certify: bool,
) -> Result<(Folder, String)> {
    let options = &request.options;
    ensure!(request.models.len() == 1, "split takes one box: give one --size, not a range");
    ensure!(options.proof.is_none(), "split with --certify, and give --proof to merge");
    ensure!(
        options.output.output.is_empty() && !options.output.json,
        "split has no result yet: give -o and --json to merge"
    );
    ensure!(
        options.export.is_none() && options.checkpoint.is_none(),
        "split takes neither --export nor --checkpoint"
    );
    let solver = options.solver.solver()?.threads(options.solver.threads.unwrap_or(1));
    let (model, existed) = (&request.models[0].1, Folder::exists(path));
    let should_stop = || solver.stop.load(std::sync::atomic::Ordering::Relaxed);
    let folder =
        jobs::split(path, (model, label(&request, 0)), (&solver, certify), count, &should_stop)?;
    let done = match existed {
        true => "done before; the jobs, their options and their results are kept".into(),
        false => report::scope(model),
    };
    Ok((folder, done))
}

fn split_jobs(path: &Path, count: usize) -> Result<(Folder, String)> {
    let chosen = path.is_file().then(|| Job::read(path)).transpose()?;
    let folder = match &chosen {
        Some(_) => Folder::around(folder_of(path))?,
        None => {
            ensure!(
                Folder::exists(path),
                "{} holds no jobs; to make some: lifeilp split DIR SEARCH...",
                path.display()
            );
            Folder::open(path)?
        }
    };
    let survey = Survey::of(&folder)?;
    let entries: Vec<_> = match &chosen {
        Some(chosen) => survey.missing().filter(|entry| entry.job.name == chosen.name).collect(),
        None => survey.missing().filter(|entry| entry.report.is_ok()).collect(),
    };
    let mut split = 0;
    for entry in &entries {
        split += usize::from(jobs::split_again(&folder, &entry.job, count, &|| false)?);
    }
    let done = match (entries.len(), chosen) {
        (0, Some(job)) => format!("nothing: job {} is finished, split or not needed", job.name),
        (0, None) => "nothing: no job has stopped unfinished".into(),
        (all, _) if all == split => counted(split, "unfinished job"),
        (all, _) => format!("{split} of {all}; the others have no cell left to cut by"),
    };
    Ok((folder, done))
}

#[derive(Args)]
pub struct Work {
    /// A job file. Its result is written beside it
    job: PathBuf,
    /// The method of solving [default, here and below: as given to split]
    #[arg(long)]
    engine: Option<Engine>,
    /// Stop after this long, so that the job can be split again
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time_limit: Option<Duration>,
    /// The number of threads
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The memory budget, like 500M
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    memory: Option<usize>,
    /// Say nothing unless there is an error
    #[arg(short, long)]
    quiet: bool,
}

impl Work {
    pub fn run(self) -> Result<Exit> {
        let job = Job::read(&self.job)?;
        let mut solver = job.method.solver().stop_when(stop_on_interrupt());
        solver.engine =
            self.engine.filter(|&engine| engine != Engine::Auto).unwrap_or(solver.engine);
        solver.time_limit = self.time_limit.or(solver.time_limit);
        solver.settings.threads = self.threads.unwrap_or(solver.settings.threads);
        solver.settings.memory = self.memory.unwrap_or(solver.settings.memory);
        solver.validate()?;

        let ending = jobs::work(&job, folder_of(&self.job), &solver)?;
        let mut text = match &ending {
            Ending::Finished(report) => {
                format!("finished in {:.3} s ({})", report.seconds, report.engine)
            }
            Ending::Unfinished(report) => {
                format!(
                    "stopped after {:.3} s; run it for longer, or split it again",
                    report.seconds
                )
            }
            Ending::AlreadyFinished => "finished before".into(),
            Ending::Split => "it has been split; work on its parts".into(),
            Ending::Needless => "not needed: other jobs have listed enough".into(),
        };
        if job.question.leaders_only && !job.was_cut_by_this_build() {
            text += "; another build of lifeilp split it, so this one searches all mirror images";
        }
        if !self.quiet {
            note(&format!("job {}: {}\n", job.name, printable(&text)));
        }
        Ok(if matches!(ending, Ending::Unfinished(_)) { Exit::Unfinished } else { Exit::Verified })
    }
}

#[derive(Args)]
pub struct Merge {
    /// The folder that split or --checkpoint wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print only the files of the jobs that are still missing, each ended by a zero byte
    #[arg(long, conflicts_with_all = ["proof", "output", "json"])]
    missing: bool,
    #[command(flatten)]
    output: OutputOptions,
    /// Gather the jobs' proofs into a certificate
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    proof: Option<PathBuf>,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let folder = Folder::open(&self.folder)?;
        let Label { name, rests_on_last_frame, if_none } = folder.label.clone();
        let survey = Survey::of(&folder)?;
        if self.missing {
            let file = |job: &Job| format!("{}\0", job.file(&folder.jobs(), "job").display());
            let files: String = survey.missing().map(|entry| file(&entry.job)).collect();
            return print(&files).map(|()| Exit::Verified);
        }
        self.output.check(&name)?;
        self.proof.as_deref().map(check_folder).transpose()?;
        let proof = Proof(self.proof.as_deref().map(|path| (path, survey.certify(path))));

        let outcome = &survey.outcome;
        let meaning = if_none.filter(|_| outcome.status == Status::Infeasible);
        let subject = Subject { name, marks: Vec::new(), rests_on_last_frame, meaning };
        Console::new(&self.output).finish(outcome, &subject)?;
        self.output.tell(&progress(&survey))?;
        proof.tell(&self.output)?;
        Ok(exit_code(outcome, folder.root.question.solutions))
    }
}

/// How many jobs are finished, and what keeps the others.
fn progress(survey: &Survey) -> Vec<(&'static str, String)> {
    let (all, missing) = (survey.entries.len(), survey.missing().count());
    let finished = survey.entries.iter().filter(|entry| entry.is_finished).count();
    let others = if finished + missing < all { "; the others are not needed" } else { "" };
    let mut facts = vec![("Jobs", format!("{finished} of {all} finished{others}"))];
    // Jobs that simply have not run are the least news.
    let mut entries: Vec<_> = survey.missing().collect();
    entries.sort_by_key(|entry| !entry.has_run());
    for (index, entry) in entries.iter().enumerate().take(MAX_NAMED_JOBS) {
        let label = if index == 0 { "Missing" } else { "" };
        facts.push((label, format!("job {}: {}", entry.job.name, entry.lack())));
    }
    if missing > MAX_NAMED_JOBS {
        facts.push(("", format!("and {} more", missing - MAX_NAMED_JOBS)));
    }
    facts
}

/// The folder in which `--checkpoint` keeps one model of a request.
pub fn checkpoint_folder(request: &Request, index: usize) -> Option<PathBuf> {
    let (folder, model) = (request.options.checkpoint.as_ref()?, &request.models[index].1);
    Some(match request.models.len() {
        1 => folder.clone(),
        _ => folder.join(format!("{}x{}", model.width, model.height)),
    })
}

/// Solves one model of a request through the jobs in `path`.
pub fn resume(
    path: &Path,
    (request, index): (&Request, usize),
    solver: &Solver,
    console: &mut Console,
) -> Result<Outcome> {
    let (started, model) = (Instant::now(), &request.models[index].1);
    let for_jobs = Solver { time_limit: None, ..solver.clone() }.threads(1);
    let certify = request.options.proof.is_some();
    let count = FIRST_JOBS.max(8 * solver.settings.threads);
    let should_stop = || solver.must_stop(started);
    let label = label(request, index);
    let folder = jobs::split(path, (model, label), (&for_jobs, certify), count, &should_stop)?;
    let solver = solver.after(started.elapsed());
    let survey = jobs::resume(&folder, &solver, |now| console.observe(Event::Progress(now)))?;
    if let missing @ 1.. = survey.missing().count() {
        let all = counted(survey.entries.len(), "job");
        console.remark(&format!("{missing} of {all} left; the same command goes on from here"));
    }
    Ok(survey.outcome)
}
