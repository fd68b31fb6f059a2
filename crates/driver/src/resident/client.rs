//! Hands a job to the resident process, and starts one if there is none.

use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::{Command, Stdio};

use super::place::{Place, is_heeded, make_room};
use super::{COMMAND, PATIENCE, Reply, Request};
use crate::{Job, Outcome};

/// `None` if the job is left to the caller. That is also so when the process is busy with another.
pub fn ask(job: &Job) -> Option<Outcome> {
    if [&job.main, &job.output_path()].into_iter().any(|path| is_own_stream(path)) {
        return None;
    }
    let Place { socket, mask } = Place::of(&job.backend.caller)?;
    let mut request =
        serde_json::to_vec(&Request { job, folder: std::env::current_dir().ok()?, mask }).ok()?;
    request.push(b'\n');
    let mut stream = UnixStream::connect(&socket).ok().or_else(|| start(&socket, job))?;
    stream.set_read_timeout(Some(PATIENCE)).and(stream.set_write_timeout(Some(PATIENCE))).ok()?;
    stream.write_all(&request).ok()?;
    for line in BufReader::new(stream).lines() {
        match serde_json::from_str(&line.ok()?).ok()? {
            Reply::Progress(text) => job.backend.progress.begin(&text, 0),
            // Only here can the fault's own message be seen.
            Reply::Ended(outcome) => return Some(outcome).filter(|it| !it.has_internal_error),
        }
    }
    None
}

/// Such a path, as `/dev/stdout` or a link to it, means something else in each process.
fn is_own_stream(path: &Path) -> bool {
    let is_special =
        ["/dev", "/proc"].iter().any(|it| path.starts_with(it)) && !path.starts_with("/dev/shm");
    let is_link_to_one = || {
        std::fs::read_link(path).is_ok_and(|it| it.starts_with("/dev") || it.starts_with("/proc"))
    };
    is_special || is_link_to_one() || path.metadata().is_ok_and(|it| !it.is_file())
}

/// The socket listens before the process runs, so nobody has to wait for it.
fn start(socket: &Path, job: &Job) -> Option<UnixStream> {
    _ = std::fs::remove_file(socket);
    let listener = make_room(socket.parent()?).then(|| UnixListener::bind(socket))?.ok()?;
    let stream = UnixStream::connect(socket).ok()?;
    let variables = job.backend.caller.variables.iter().filter(|it| is_heeded(&it.0));
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.arg(COMMAND).env_clear().envs(variables.cloned()).current_dir("/");
    // Memory that one build frees is soon needed by the next.
    command.env("MIMALLOC_PURGE_DELAY", "60000");
    command.stdin(OwnedFd::from(listener)).stdout(Stdio::null()).stderr(Stdio::null());
    let mut process = command.spawn().ok()?;
    std::thread::Builder::new().spawn(move || process.wait()).ok()?;
    Some(stream)
}
