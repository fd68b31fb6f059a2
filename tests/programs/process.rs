//! Runs a command within limits of time and output.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus};
use std::thread::sleep;
use std::time::{Duration, Instant};

const OUTPUT_LIMIT: u64 = 64 << 20;
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

pub fn run(command: &mut Command, time_limit: Duration) -> io::Result<Finished> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.env("LC_ALL", "C.UTF-8").env("TZ", "UTC");
    let mut child = command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    let start = Instant::now();
    let excess = loop {
        if let Some(status) = child.try_wait()? {
            let stderr = String::from_utf8_lossy(&content(stderr)?).into_owned();
            return Ok(Finished { status, stdout: content(stdout)?, stderr });
        }
        if start.elapsed() > time_limit {
            break "timed out";
        }
        if stdout.metadata()?.len() + stderr.metadata()?.len() > OUTPUT_LIMIT {
            break "wrote without end";
        }
        sleep((start.elapsed() / 8).clamp(Duration::from_millis(1), LONGEST_PAUSE));
    };
    child.kill()?;
    child.wait()?;
    Err(io::Error::other(excess))
}

fn content(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
