//! Makes a program that is linked on a new system run on an old one.
//!
//! A linker binds each of glibc's symbols to its newest version, which older systems lack. So
//! the program is linked against stubs: empty libraries that offer what the installed glibc has,
//! in the versions and the files that glibc 2.28 had. The few routines that it did not have yet,
//! and that programs commonly use, become part of the program.

mod shims;
mod stubs;
mod symbols;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use self::shims::{SINGLE_THREADED, START, entry_point, missing_routines, shims};
use self::symbols::{Library, Release, Symbol};

/// The oldest glibc that programs run on.
pub const OLDEST: Release = [2, 28];

pub const LIBC: &str = "libc.so.6";

/// glibc's files, and how the names of the routines start that have since moved from each to libc.
const FILES: [(&str, &[&str]); 8] = [
    ("libm.so.6", &["__isnanf128"]),
    ("libanl.so.1", &["gai_", "getaddrinfo_a"]),
    ("libdl.so.2", &["dl"]),
    ("libresolv.so.2", &["ns_", "__res_", "__dn_"]),
    ("librt.so.1", &["aio_", "lio_", "mq_", "__mq_", "shm_", "timer_"]),
    ("libutil.so.1", &["forkpty", "openpty", "login", "logout", "logwtmp"]),
    (
        "libpthread.so.0",
        &[
            "pthread_",
            "_pthread_",
            "__pthread_",
            "sem_",
            "thrd_",
            "mtx_",
            "cnd_",
            "tss_",
            "call_once",
        ],
    ),
    (LIBC, &[]),
];

/// Whether a library's name, without `lib` and its extension, means a part of glibc.
pub fn is_part(name: &str) -> bool {
    FILES.iter().any(|row| row.0.split('.').next() == Some(&format!("lib{name}")))
}

/// One of the files of the glibc in a folder.
pub fn file(folder: &Path, name: &str) -> Option<PathBuf> {
    // Before Debian 12, the libraries lay in /lib and only their links in /usr/lib.
    let outside = folder.to_string_lossy().replacen("/usr/lib", "/lib", 1);
    [folder, outside.as_ref()].iter().map(|it| it.join(name)).find(|path| path.is_file())
}

/// The stubs for the glibc in a folder, by their file names. There are none if it cannot be read.
pub fn stubs(folder: &Path) -> Option<Vec<(&'static str, Vec<u8>)>> {
    let read = |name| std::fs::read(file(folder, name)?).ok();
    let contents = FILES.map(|row| read(row.0));
    let libraries = contents.each_ref().map(|bytes| Library::read(bytes.as_deref()?));
    let header = &libraries.last()?.as_ref()?.header;
    let mut offered = BTreeMap::<_, Vec<_>>::new();
    for (row, library) in FILES.iter().zip(&libraries) {
        let versions = library.iter().flat_map(|it| it.symbols.chunk_by(|a, b| a.name == b.name));
        for (file, symbol) in versions.filter_map(|versions| choose(row.0, versions)) {
            offered.entry(file).or_default().push(symbol);
        }
    }
    let stub = |&(name, _): &(&'static str, _)| {
        Some((name, stubs::write(name, header, offered.get(name)?)?))
    };
    Some(FILES.iter().filter_map(stub).collect())
}

/// Among the versions of a symbol in a file: the one to link to, and the file that it then lay in.
fn choose<'s>(
    file: &'static str,
    versions: &'s [Symbol],
) -> Option<(&'static str, &'s Symbol<'s>)> {
    let usual = versions.iter().find(|it| it.is_default);
    if let Some(usual) = usual.filter(|it| it.release <= OLDEST) {
        return Some((file, usual));
    }
    let Some(old) =
        versions.iter().filter(|it| it.release <= OLDEST).max_by_key(|it| it.version_order())
    else {
        return Some((file, usual?));
    };
    let starts_so = |start: &&str| old.name.starts_with(start.as_bytes());
    let former = FILES.iter().find(|row| file == LIBC && row.1.iter().any(starts_so));
    Some((former.map_or(file, |row| row.0), old))
}

/// The symbols by which a linked program needs a later glibc, each with its release.
pub fn newer_symbols(program: &[u8]) -> Vec<(String, Release)> {
    let imports = Library::imports(program).into_iter().filter(|it| it.release > OLDEST);
    imports.map(|it| (String::from_utf8_lossy(it.name).into(), it.release)).collect()
}
