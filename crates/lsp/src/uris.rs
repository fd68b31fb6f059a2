//! Between an editor's URIs and the compiler's paths.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use driver::analysis::{RuntimeCopy, real_path};
use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Where a text that has no file is taken to lie.
const NOWHERE: &str = "/nonexistent";

pub fn path_of(uri: &str) -> PathBuf {
    match uri.strip_prefix("file:") {
        Some(rest) => {
            let path = rest.strip_prefix("//").map_or(rest, |it| &it[it.find('/').unwrap_or(0)..]);
            OsString::from_vec(percent_decode_str(path).collect()).into()
        }
        None => {
            Path::new(NOWHERE).join(percent_encode(uri.as_bytes(), NON_ALPHANUMERIC).to_string())
        }
    }
}

#[derive(Default)]
pub struct Uris {
    /// Each root folder as the editor names it, and its real path.
    roots: Vec<(PathBuf, PathBuf)>,
    runtime: RuntimeCopy,
}

impl Uris {
    pub fn roots(&self) -> Vec<PathBuf> {
        self.roots.iter().map(|root| root.1.clone()).collect()
    }

    pub fn change_roots(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.roots.retain(|root| !removed.contains(&root.0));
        for root in added {
            let real = real_path(&root);
            self.roots.extend(self.roots.iter().all(|it| it.1 != real).then_some((root, real)));
        }
    }

    /// The real path.
    pub fn path(&self, uri: &Uri) -> PathBuf {
        self.runtime.inner_path(&real_path(&path_of(&uri.0)))
    }

    /// A root may be reached through a link, and the editor would open its files twice.
    pub fn uri(&self, real: &Path) -> Uri {
        let in_root = self
            .roots
            .iter()
            .find_map(|(named, root)| Some(named.join(real.strip_prefix(root).ok()?)));
        let path = in_root.unwrap_or_else(|| self.runtime.outer_path(real));
        Uri(format!("file://{}", percent_encode(path.as_os_str().as_bytes(), ESCAPED)))
    }
}
