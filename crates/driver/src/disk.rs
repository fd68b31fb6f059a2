//! Reading files and folders. The embedded runtime appears as one more folder.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rust_embed::Embed;

/// A development build reads these files from the checkout.
#[derive(Embed)]
#[folder = "../../runtime"]
struct Runtime;

/// The folder that stands for the embedded runtime in paths.
pub const RUNTIME: &str = "<runtime>";

/// The largest source or resource file, in bytes.
const LARGEST_FILE: u64 = 256 << 20;

/// The paths of the embedded files.
pub fn runtime_files() -> impl Iterator<Item = PathBuf> {
    Runtime::iter().map(|name| Path::new(RUNTIME).join(&*name))
}

pub fn is_file(path: &Path) -> bool {
    match path.strip_prefix(RUNTIME) {
        Ok(inner) => Runtime::get(&inner.to_string_lossy()).is_some(),
        Err(_) => path.is_file(),
    }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if let Ok(inner) = path.strip_prefix(RUNTIME) {
        let file = Runtime::get(&inner.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
        return Ok(file.data.into_owned());
    }
    let file = fs::File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(LARGEST_FILE) as usize + 1);
    if file.take(LARGEST_FILE).read_to_end(&mut bytes)? as u64 == LARGEST_FILE {
        return Err(io::Error::other(format!("it is larger than {} MB", LARGEST_FILE >> 20)));
    }
    Ok(bytes)
}

pub fn children(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Text in the encoding that its byte order mark names; otherwise UTF-8, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let encoding = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(bytes).0.into_owned()
}
