//! Shows on a terminal how a long build is getting on.

use std::io::{IsTerminal, Write, stderr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use driver::{Compiler, Job, Outcome, Progress};

/// A build that is over sooner shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Compiles, and leaves the line empty.
pub fn compile(job: &Job, compiler: &mut Compiler) -> Outcome {
    if !stderr().is_terminal() {
        return driver::compile(job, compiler);
    }
    std::thread::scope(|scope| {
        let (_running, end) = mpsc::channel();
        let show = move || show(&job.backend.progress, &end);
        _ = std::thread::Builder::new().spawn_scoped(scope, show);
        driver::compile(job, compiler)
    })
}

fn show(progress: &Progress, end: &Receiver<()>) {
    let start = Instant::now();
    let lasts = |time| end.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    let mut is_running = lasts(DELAY);
    while is_running {
        _ = write!(stderr(), "{CLEAR_LINE}{:3} s  {progress}", start.elapsed().as_secs());
        is_running = lasts(INTERVAL);
        if !is_running {
            _ = write!(stderr(), "{CLEAR_LINE}");
        }
    }
}
