//! A compiler that remembers. Each job takes over what the earlier ones left that still holds, and its
//! output is byte for byte what a new compiler would make.

use std::path::Path;
use std::time::{Duration, SystemTime};

use model::{ClassMode, Model};
use rayon::ThreadPool;
use target::Library;

use crate::compilation::{Attempt, Compilation};
use crate::pieces::PiecesByKind;
use crate::project::Command;
use crate::search::Trail;
use crate::stamp::Stamp;
use crate::{Job, Outcome, backend, resident};

/// Enough for the recursive passes at the limits of nesting. Only the part in use takes memory.
pub const STACK_SIZE: usize = 256 << 20;
const MOST_SESSIONS: usize = 3;
/// For how many compilations a unit is kept unused.
pub(crate) const PATIENCE: u64 = 64;

/// The times of files come from a clock that only ticks now and then.
const FILE_CLOCK_LAG: Duration = Duration::from_millis(10);

/// Carries out a job in the resident process if it can, and then runs the project's commands.
pub fn compile(job: &Job, compiler: &mut Compiler) -> Outcome {
    let mut outcome = resident::ask(job).unwrap_or_else(|| compiler.compile(job));
    let commands =
        job.project.iter().filter(|_| outcome.is_built).flat_map(|project| &project.after);
    outcome.commands_start = commands.clone().next().map(|_| SystemTime::now() - FILE_CLOCK_LAG);
    if let Err(fault) = { commands }.try_for_each(Command::run) {
        outcome.add_fault(fault, job.message_format);
    }
    outcome
}

/// Whatever reads or frees source must run on these. Where memory is capped, there is only one.
pub fn compiler_threads() -> Result<ThreadPool, rayon::ThreadPoolBuildError> {
    let start =
        |count| rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_SIZE).build();
    start(0).or_else(|_| start(1))
}

#[derive(Default)]
pub struct Compiler {
    /// Started for the first job.
    threads: Option<ThreadPool>,
    /// The last one used comes last.
    sessions: Vec<Session>,
}

/// All that is remembered for one target.
pub(crate) struct Session {
    purpose: Purpose,
    pub model: Model,
    pub pascal: pascal_check::Memory,
    pub pieces: PiecesByKind,
    pub backend: backend::Memory,
    pub trail: Trail,
    needs_sweep: bool,
}

#[derive(PartialEq)]
struct Purpose {
    target: &'static str,
    library: Library,
    class_mode: ClassMode,
    /// So that a cache that is new, or was deleted, starts from nothing.
    cache: Option<((u64, u64), Option<SystemTime>)>,
}

impl Compiler {
    /// Relative paths start from the process's working folder.
    pub fn compile(&mut self, job: &Job) -> Outcome {
        match self.threads.take().map_or_else(compiler_threads, Ok) {
            Ok(threads) => self.threads.insert(threads).install(|| run(job, &mut self.sessions)),
            Err(error) => Outcome::refused(
                format!("cannot start a thread: {error}").into(),
                job.message_format,
            ),
        }
    }

    /// Frees what the last job has made useless. The next job would do it, but here nobody waits.
    pub fn tidy(&mut self) {
        let Compiler { threads, sessions } = self;
        threads
            .iter()
            .for_each(|threads| threads.install(|| sessions.iter_mut().for_each(Session::sweep)));
    }
}

impl Drop for Compiler {
    /// Freeing a syntax tree takes as much stack as reading it did.
    fn drop(&mut self) {
        let Compiler { threads, sessions } = self;
        threads.iter().for_each(|threads| threads.install(|| sessions.clear()));
    }
}

fn run(job: &Job, sessions: &mut Vec<Session>) -> Outcome {
    let purpose = || Purpose {
        target: job.target().name,
        library: job.library(),
        class_mode: job.class_mode(),
        cache: job.backend.cache.as_deref().and_then(birth),
    };
    let wanted = purpose();
    let known = sessions.iter().position(|it| it.purpose == wanted).map(|it| sessions.remove(it));
    let mut session = known.unwrap_or_else(|| Session::new(job, wanted));
    loop {
        session.sweep();
        session.needs_sweep = true;
        match Compilation::attempt(job, &mut session) {
            Attempt::Outdated => {}
            Attempt::OtherSystem => session = Session::new(job, purpose()),
            Attempt::Ended(outcome) => {
                // After a fault, half of anything may be missing.
                sessions.extend((!outcome.has_internal_error).then_some(session));
                sessions.drain(..sessions.len().saturating_sub(MOST_SESSIONS));
                return outcome;
            }
        }
    }
}

/// What tells a folder from an earlier one of the same name.
fn birth(folder: &Path) -> Option<((u64, u64), Option<SystemTime>)> {
    std::fs::create_dir_all(folder).ok()?;
    Some((Stamp::of(folder)?.identity(), folder.metadata().ok()?.created().ok()))
}

impl Session {
    fn new(job: &Job, purpose: Purpose) -> Session {
        let model = Model::new(job.target(), purpose.library, job.class_mode());
        let (pieces, backend, trail, needs_sweep) = Default::default();
        Session {
            purpose,
            pascal: pascal_check::Memory::new(&model),
            model,
            pieces,
            backend,
            trail,
            needs_sweep,
        }
    }

    /// The model comes last, as the others ask it what is still live.
    fn sweep(&mut self) {
        if !std::mem::take(&mut self.needs_sweep) {
            return;
        }
        self.pascal.retire_idle(&self.model, PATIENCE);
        self.pieces.retire_idle(&self.model);
        self.model.layers.retire_passing();
        self.pieces.sweep(&self.model);
        self.pascal.sweep(&self.model);
        self.backend.sweep();
        self.model.sweep();
    }
}
