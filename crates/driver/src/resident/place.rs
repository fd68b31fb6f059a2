//! Where the resident process listens.
//!
//! The socket lies in a folder that only the user can enter. Its name follows from the compiler's file
//! and from all that decides what a process may see and do. So a command in a container, a sandbox or
//! another group gets a process of its own.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};

use crate::Caller;
use crate::disk::children;
use crate::stamp::Stamp;

const RIGHTS: [&str; 7] =
    ["Uid", "Gid", "Groups", "CapEff", "NoNewPrivs", "Seccomp", "Cpus_allowed"];
/// Such a limit is meant for one build.
const LIMITS: [Resource; 4] =
    [Resource::RLIMIT_AS, Resource::RLIMIT_DATA, Resource::RLIMIT_CPU, Resource::RLIMIT_FSIZE];
/// The variables that the process itself heeds.
const VARIABLES: [&str; 3] = ["WAGER_RESIDENT_", "LD_", "RAYON_"];

/// A script that gives each build other variables must not fill the machine with processes.
const MOST_PROCESSES: usize = 8;
/// How long a new process is safe from making way for another.
const GRACE: Duration = Duration::from_secs(10);

pub struct Place {
    pub socket: PathBuf,
    /// The permissions that the caller's new files do not get.
    pub mask: u32,
}

impl Place {
    /// `None` if this process should do its own work.
    pub fn of(caller: &Caller) -> Option<Place> {
        let is_free = |limit| getrlimit(limit).is_ok_and(|(soft, _)| soft == RLIM_INFINITY);
        let is_off = caller
            .variable("WAGER_RESIDENT")
            .is_some_and(|it| ["off", "0", "no", "false"].contains(&it));
        if is_off || caller.variable("LD_PRELOAD").is_some() || !LIMITS.into_iter().all(is_free) {
            return None;
        }
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let field =
            |name: &str| status.lines().find_map(|it| it.strip_prefix(name)?.strip_prefix(':'));
        let view =
            (fs::read_link("/proc/self/ns/mnt").ok()?, Stamp::of(Path::new("/"))?.identity());
        let mut variables: Vec<_> = caller.variables.iter().filter(|it| is_heeded(&it.0)).collect();
        variables.sort();
        let compiler = Stamp::of(Path::new("/proc/self/exe"))?;
        let name = ir::digest(&(compiler, RIGHTS.map(field), view, variables)).to_hex();
        let mask = u32::from_str_radix(field("Umask")?.trim(), 8).ok()?;
        Some(Place { socket: private_folder(caller)?.join(&name[..24]), mask })
    }
}

/// Tells whether one more process may listen in the folder. The oldest may have to end for that,
/// which it does when its socket is gone.
pub fn make_room(folder: &Path) -> bool {
    let with_age = |entry: fs::DirEntry| {
        Some((entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or(GRACE), entry.path()))
    };
    let mut sockets: Vec<_> = children(folder).filter_map(with_age).collect();
    sockets.sort();
    let mut surplus = sockets.iter().skip(MOST_PROCESSES - 1);
    surplus.all(|(age, socket)| *age >= GRACE && fs::remove_file(socket).is_ok())
}

pub fn is_heeded(variable: &str) -> bool {
    VARIABLES.iter().any(|start| variable.starts_with(start))
}

fn private_folder(caller: &Caller) -> Option<PathBuf> {
    let user = nix::unistd::geteuid().as_raw();
    let parents = caller
        .variable("XDG_RUNTIME_DIR")
        .filter(|it| it.starts_with('/'))
        .into_iter()
        .chain(["/tmp"]);
    parents.map(|parent| Path::new(parent).join(format!("wager-{user}"))).find(|folder| {
        _ = DirBuilder::new().mode(0o700).create(folder);
        folder
            .symlink_metadata()
            .is_ok_and(|it| it.is_dir() && it.uid() == user && it.mode() & 0o077 == 0)
    })
}
