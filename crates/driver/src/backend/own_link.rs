//! Links within the process, for the programs that [`link`] can make.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use link::{Binding, Inputs, Object, SharedLibrary, Symbols};
use rustc_hash::FxHashMap;
use target::{GlibcRecipe, LinkRecipe};

use super::hosted::{library_argument, stem};
use super::toolchain::{self, Sysroot};
use super::{Settings, glibc};
use crate::stamp::Stamp;

/// The shared libraries that were read, by their paths and the names that they were asked for by.
/// glibc's file stands for all of its stubs.
#[derive(Default)]
pub struct Libraries(FxHashMap<(PathBuf, String), Known>);

type Known = (Stamp, Vec<Arc<SharedLibrary>>);

/// How to link, unless the options alone call for the system's linker.
pub fn recipe(settings: &Settings) -> Option<&'static GlibcRecipe> {
    let LinkRecipe::Glibc(recipe) = &settings.target.link else { return None };
    let is_plain = settings.library_name.is_none()
        && !(settings.is_static || settings.writes_map)
        && settings.objects.is_empty()
        && settings.linker_arguments.is_empty();
    (settings.target.is_x86_64_linux() && is_plain).then_some(recipe)
}

pub fn link(
    objects: &[&Object],
    settings: &Settings,
    symbols: &Symbols,
    known: &mut Libraries,
) -> Option<Vec<u8>> {
    let recipe = recipe(settings)?;
    let libraries = known.of_program(settings, recipe, symbols)?;
    let libraries: Vec<_> =
        libraries.iter().map(|(it, is_required)| (&**it, *is_required)).collect();
    let (mut shims, _) = x64::generate(&glibc::missing_routines(settings.target, recipe), symbols);
    let definitions = shims.atoms.iter_mut().flat_map(|atom| &mut atom.definitions);
    definitions
        .filter(|it| it.binding == Binding::Hidden)
        .for_each(|it| it.binding = Binding::Fallback);
    let (entry, start) = glibc::entry_point(symbols);
    let exports = settings.exports.iter().map(String::as_str).chain([glibc::SINGLE_THREADED]);
    link::executable(&Inputs {
        symbols,
        objects: &[objects, &[&shims, &start]].concat(),
        libraries: &libraries,
        entry,
        exports: &exports.map(|name| symbols.intern(name)).collect::<Vec<_>>(),
        loader: settings.loader.as_deref().unwrap_or(recipe.loader),
        strips_symbols: settings.strip && !settings.separates_debug_info,
    })
}

impl Libraries {
    /// In the order of search, each with whether the program names it.
    fn of_program(
        &mut self,
        settings: &Settings,
        recipe: &GlibcRecipe,
        symbols: &Symbols,
    ) -> Option<Vec<(Arc<SharedLibrary>, bool)>> {
        let (target, root) = (settings.target, settings.system_root.as_deref());
        let Sysroot { libc, libgcc } = toolchain::sysroot(target, recipe, root).ok()?;
        let usual = ["/usr/local/lib", "/usr/lib"]
            .map(PathBuf::from)
            .into_iter()
            .filter(|_| root.is_none() && target.is_host());
        let folders: Vec<_> = settings
            .library_folders
            .iter()
            .cloned()
            .chain([libc.clone(), libgcc])
            .chain(usual)
            .collect();
        let mut all: Vec<(Arc<SharedLibrary>, bool)> = Vec::new();
        for name in settings.libraries.iter().filter(|name| !glibc::is_part(stem(name))) {
            let (path, own_name) = find(&library_argument(name, false), &folders)?;
            let library = self.file(&path, &own_name, symbols)?;
            if all.iter().all(|it| it.0.name != library.name) {
                all.push((library, true));
            }
        }
        let stubs = self.read(&glibc::file(&libc, glibc::LIBC)?, "", || {
            let stubs = glibc::stubs(&libc)?.into_iter();
            stubs.map(|(name, bytes)| SharedLibrary::read(name, &bytes, symbols)).collect()
        })?;
        let name = Path::new(recipe.loader).file_name()?.to_str()?;
        let loader = [libc.join(name), recipe.loader.into()].into_iter().find(|it| it.exists());
        let loader = loader.and_then(|path| self.file(&path, name, symbols));
        all.extend(stubs.into_iter().chain(loader).map(|library| (library, false)));
        Some(all)
    }

    fn file(&mut self, path: &Path, name: &str, symbols: &Symbols) -> Option<Arc<SharedLibrary>> {
        self.read(path, name, || {
            Some(vec![SharedLibrary::read(name, &std::fs::read(path).ok()?, symbols)?])
        })?
        .pop()
    }

    fn read(
        &mut self,
        path: &Path,
        name: &str,
        read: impl FnOnce() -> Option<Vec<SharedLibrary>>,
    ) -> Option<Vec<Arc<SharedLibrary>>> {
        let (stamp, key) = (Stamp::of(path)?, (path.to_owned(), name.to_owned()));
        if self.0.get(&key).is_none_or(|known| known.0 != stamp) {
            self.0.insert(key.clone(), (stamp, read()?.into_iter().map(Arc::new).collect()));
        }
        Some(self.0[&key].1.clone())
    }
}

/// The file that a linker's argument means, and the name to load it by if it gives itself none. An
/// archive is found too, as it hides the shared libraries in later folders.
fn find(argument: &OsStr, folders: &[PathBuf]) -> Option<(PathBuf, String)> {
    let text = str::from_utf8(argument.as_bytes()).ok()?;
    let names = match (text.strip_prefix("-l:"), text.strip_prefix("-l")) {
        (Some(name), _) => vec![name.into()],
        (_, Some(stem)) => vec![format!("lib{stem}.so"), format!("lib{stem}.a")],
        _ => return Some((text.into(), text.into())),
    };
    let mut paths =
        folders.iter().flat_map(|folder| names.iter().map(|it| (folder.join(it), it.clone())));
    paths.find(|(path, _)| path.exists())
}
