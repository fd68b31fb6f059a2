//! `wager run --watch`: builds and starts a program again whenever one of its files changes.

use std::ffi::OsString;
use std::io::{Write, stderr};
use std::path::PathBuf;
use std::process::{Child, ExitCode};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use driver::{Fault, Job, Watch};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::report;
use crate::running::{self, Builder, SIGNAL_STATUS};

const INTERVAL: Duration = Duration::from_millis(50);
/// How long a program may take to end when it is asked to.
const GRACE: Duration = Duration::from_secs(2);

/// It ends when it is told to, or if not even the first job can be described.
pub fn run(
    describe: &dyn Fn() -> Result<Job, Fault>,
    mut builder: Builder,
    arguments: &[OsString],
) -> Result<ExitCode, Fault> {
    let (folder, ending) = (running::temporary_folder()?, Ending::expect()?);
    let (mut job, mut inputs) = (Ok(describe()?), Vec::new());
    let mut program: Option<Running> = None;
    loop {
        // What a project's own commands write, before and after, calls for no further build.
        let (start, mut end) = (SystemTime::now(), None);
        match job {
            Ok(mut job) => {
                job.lists_inputs = true;
                let built = builder.build_to_run(folder.path(), &mut job)?;
                end = built.commands_start;
                let described = job.project.iter().flat_map(|project| &project.files);
                inputs = described
                    .chain([&job.main])
                    .cloned()
                    .chain(built.inputs)
                    .collect::<Vec<PathBuf>>();
                match built.program {
                    Ok(path) => {
                        drop(program.take());
                        program = Some(Running(running::start(&job, &path, arguments)?));
                    }
                    Err(_) => say("the build failed; waiting for a change"),
                }
            }
            Err(fault) => _ = report::fault(fault, builder.options, false),
        }
        let watch = Watch::new(inputs.clone(), start..=end.unwrap_or_else(SystemTime::now));
        if let Some(status) = wait(watch, &mut program, &ending) {
            return Ok(status);
        }
        say("building again");
        job = describe();
    }
}

/// Waits for a change, and then for the editor to finish saving. Gives a status if it is to end.
fn wait(mut watch: Watch, program: &mut Option<Running>, ending: &Ending) -> Option<ExitCode> {
    let mut has_changed = false;
    while ending.status().is_none() {
        let start = Instant::now();
        if std::mem::replace(&mut has_changed, watch.has_changed()) && !has_changed {
            return None;
        }
        if let Some(status) = program.as_mut().and_then(|it| it.0.try_wait().ok()?) {
            say(&format!(
                "the program ended with status {}; waiting for a change",
                running::status_of(status)
            ));
            *program = None;
        }
        // Looking at a large project takes time, which should stay a small share.
        sleep(INTERVAL.max(start.elapsed() * 20));
    }
    ending.status()
}

fn say(text: &str) {
    _ = writeln!(stderr(), "wager: {text}");
}

/// A program that is stopped when this goes.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let (start, child) = (Instant::now(), &mut self.0);
        let is_running = |child: &mut Child| matches!(child.try_wait(), Ok(None));
        if is_running(child) {
            _ = kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM);
        }
        while is_running(child) && start.elapsed() < GRACE {
            sleep(INTERVAL / 10);
        }
        _ = child.kill().and_then(|()| child.wait());
    }
}

/// The signal that has asked the command to end, so that it can take the program along.
struct Ending(Arc<AtomicUsize>);

impl Ending {
    /// A second signal ends it at once, even within a build.
    fn expect() -> Result<Ending, String> {
        let (number, has_come) = (Arc::<AtomicUsize>::default(), Arc::default());
        let register = |signal: i32| {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&has_come))?;
            signal_hook::flag::register(signal, Arc::clone(&has_come))?;
            signal_hook::flag::register_usize(signal, number.clone(), signal as usize).map(drop)
        };
        let signals = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP].map(|it| it as i32);
        signals
            .into_iter()
            .try_for_each(register)
            .map_err(|error| format!("cannot handle signals: {error}"))?;
        Ok(Ending(number))
    }

    fn status(&self) -> Option<ExitCode> {
        let number = self.0.load(Ordering::Relaxed) as i32;
        (number != 0).then(|| ExitCode::from((SIGNAL_STATUS + number) as u8))
    }
}
