//! Tells when a build's inputs have changed. It asks the file system again and again, which also
//! works on shared and remote folders.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::disk::children;
use crate::stamp::Stamp;

/// A new file of one of these kinds may be the one that was missing, or hide another.
const EXTENSIONS: [&str; 15] = [
    "pas", "pp", "p", "inc", "lpr", "dpr", "lpi", "lpk", "lfm", "dfm", "lrs", "res", "rc", "py",
    "npy",
];

pub struct Watch {
    /// A folder comes with the sources in it, so that other files can come and go.
    inputs: BTreeMap<PathBuf, (Option<Stamp>, Vec<OsString>)>,
    is_late: bool,
}

impl Watch {
    /// The inputs are files and folders that a build has read in that time.
    pub fn new(
        inputs: impl IntoIterator<Item = PathBuf>,
        during: RangeInclusive<SystemTime>,
    ) -> Watch {
        let inputs: BTreeMap<_, _> =
            inputs.into_iter().map(|it| (it.clone(), (Stamp::of(&it), sources_in(&it)))).collect();
        let was_saved = |path: &PathBuf| {
            path.metadata().is_ok_and(|it| {
                it.is_file() && it.modified().is_ok_and(|time| during.contains(&time))
            })
        };
        Watch { is_late: inputs.keys().any(was_saved), inputs }
    }

    /// Whether anything has changed since it was last asked.
    pub fn has_changed(&mut self) -> bool {
        let mut has_changed = std::mem::take(&mut self.is_late);
        for (path, (stamp, sources)) in &mut self.inputs {
            if std::mem::replace(stamp, Stamp::of(path)) != *stamp {
                has_changed |=
                    std::mem::replace(sources, sources_in(path)) != *sources || !path.is_dir();
            }
        }
        has_changed
    }
}

fn sources_in(folder: &Path) -> Vec<OsString> {
    let is_source = |name: &OsString| {
        Path::new(name)
            .extension()
            .is_some_and(|it| EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
    };
    let mut names: Vec<_> =
        children(folder).map(|entry| entry.file_name()).filter(is_source).collect();
    names.sort_unstable();
    names
}
