//! wager's `.ppu` files. fpmake installs a unit by copying its `.ppu` and nothing else, so one
//! holds all that the unit is compiled from: its flags, its source, and the files that this names.
//!
//! After the first line come the flags, one on a line, and an empty line. Then comes each file: a
//! line with its size and its whole path, and its bytes.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use super::signposts::{replace, settings_from};
use crate::UnitSettings;

pub const EXTENSION: &str = "ppu";
const FIRST_LINE: &[u8] = b"wager unit file 1\n";

pub struct UnitFile<'a> {
    pub flags: Vec<&'a str>,
    /// The unit's own source comes first.
    pub files: Vec<(&'a Path, &'a [u8])>,
}

/// Whether wager wrote the file, rather than fpc.
pub fn is_ours(path: &Path) -> bool {
    let mut start = [0; FIRST_LINE.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == FIRST_LINE
}

impl<'a> UnitFile<'a> {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = FIRST_LINE.to_vec();
        bytes.extend(self.flags.iter().chain(&[""]).flat_map(|flag| flag.bytes().chain([b'\n'])));
        for (path, content) in &self.files {
            let size = format!("{} ", content.len());
            bytes.extend([size.as_bytes(), path.as_os_str().as_bytes(), b"\n", content].concat());
        }
        bytes
    }

    fn decode(bytes: &'a [u8]) -> Option<UnitFile<'a>> {
        let (mut rest, mut unit) =
            (bytes.strip_prefix(FIRST_LINE)?, UnitFile { flags: Vec::new(), files: Vec::new() });
        while let flag @ [_, ..] = take_until(&mut rest, b'\n')? {
            unit.flags.push(str::from_utf8(flag).ok()?);
        }
        while !rest.is_empty() || unit.files.is_empty() {
            let size: usize = str::from_utf8(take_until(&mut rest, b' ')?).ok()?.parse().ok()?;
            let path = Path::new(OsStr::from_bytes(take_until(&mut rest, b'\n')?));
            unit.files.push((path, rest.split_off(..size)?));
        }
        Some(unit)
    }
}

fn take_until<'a>(rest: &mut &'a [u8], end: u8) -> Option<&'a [u8]> {
    let length = rest.iter().position(|&byte| byte == end)?;
    rest.split_off(..=length).map(|taken| &taken[..length])
}

/// Puts a unit's files into the cache, laid out as they once were, and gives the settings that
/// compile it from there.
pub fn unpack(bytes: &[u8], cache: Option<&Path>) -> io::Result<UnitSettings> {
    let unit = UnitFile::decode(bytes).ok_or(io::Error::other("it is damaged"))?;
    let cache =
        cache.ok_or(io::Error::other("there is no cache to unpack it in; set WAGER_CACHE"))?;
    let root = cache.join("units").join(&blake3::hash(bytes).to_hex()[..32]);
    for (path, content) in &unit.files {
        let copy = within(&root, path);
        if !std::fs::read(&copy).is_ok_and(|present| present == *content) {
            std::fs::create_dir_all(copy.parent().unwrap_or(&root))?;
            replace(&copy, content)?;
        }
    }
    let mut settings = settings_from(unit.flags.into_iter()).map_err(io::Error::other)?;
    settings.unit_folders =
        within(&root, unit.files[0].0).parent().map(PathBuf::from).into_iter().collect();
    settings.include_folders.iter_mut().for_each(|folder| *folder = within(&root, folder));
    Ok(settings)
}

/// Where a path leads if `root` stands for `/`. It never leads out.
fn within(root: &Path, path: &Path) -> PathBuf {
    let mut inner = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => inner.push(name),
            Component::ParentDir => _ = inner.pop(),
            _ => {}
        }
    }
    root.join(inner)
}
