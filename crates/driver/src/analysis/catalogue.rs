//! The units that a program could use, and which of them declare a name.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pascal_check::{FoundUnit, UnitRequest};
use pascal_syntax::words;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use source::index::{Category, Declared, Wording};
use source::{FileId, Names, Sources, Span};

use super::{Unsaved, skimming};
use crate::Job;
use crate::disk::{RUNTIME, runtime_files};
use crate::search::{Files, Search, UNIT_EXTENSIONS};
use crate::stamp::Stamp;

/// How many units are in memory at a time.
const BATCH: usize = 64;

/// Each interface is skimmed once, for as long as its file stays the same.
#[derive(Default)]
pub struct Catalogue(FxHashMap<PathBuf, Arc<Exports>>);

#[derive(Default)]
struct Exports {
    stamp: Option<Stamp>,
    is_unsaved: bool,
    /// As its header spells it.
    unit: String,
    /// The units that it uses, as it spells them.
    used: Vec<String>,
    /// The sorted hashes of its own name, of those that it declares, and of its helpers' members with a
    /// dot before them.
    names: Box<[u64]>,
}

/// A unit of the catalogue.
pub struct Listed {
    pub name: String,
    exports: Arc<Exports>,
}

impl Listed {
    /// A helper's member has a dot before its name.
    pub fn declares(&self, name: &[u8]) -> bool {
        self.exports.names.binary_search(&hash(name)).is_ok()
    }

    /// The units in its interface's clause.
    pub fn used(&self) -> &[String] {
        &self.exports.used
    }
}

fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name.to_ascii_lowercase())
}

/// The files of the units in the order of search, each with its unit's name in lower case.
fn unit_files(search: &Search) -> Vec<(String, PathBuf)> {
    let main = search.main_module().map_or(FileId::NONE, |main| main.0);
    let mut paths = Vec::new();
    for folder in search.unit_folders(main, &[]) {
        let mut own: Vec<_> = match *folder == *Path::new(RUNTIME) {
            true => runtime_files().filter(|it| it.parent() == Some(&folder)).collect(),
            false => {
                search.files.listing(&folder).names.values().map(|it| folder.join(it)).collect()
            }
        };
        own.retain(|path| UNIT_EXTENSIONS.iter().any(|it| crate::project::has_extension(path, it)));
        own.sort();
        paths.extend(own);
    }
    let mut seen = FxHashSet::default();
    let named =
        paths.into_iter().filter_map(|it| Some((it.file_stem()?.to_str()?.to_lowercase(), it)));
    named.filter(|it| seen.insert(it.0.clone())).collect()
}

fn skim(search: &Search, names: &Names, unit: &str) -> Exports {
    let (sources, mut exports) = (search.files.sources, Exports::default());
    let module = search.main_module().map_or(FileId::NONE, |main| main.0);
    let request = UnitRequest { name: unit, path: None, span: Span::NONE, module, paths: &[] };
    let Ok(FoundUnit::Pascal { file, options, .. }) = search.unit(&request) else { return exports };
    let text = sources.bytes(file);
    let header = words::tokens(text).map(|it| &text[it.1]).take_while(|it| *it != b";");
    let header: Vec<_> = header.take(2 * unit.split('.').count()).collect();
    if header.first().is_some_and(|it| it.eq_ignore_ascii_case(b"unit")) {
        exports.unit = String::from_utf8_lossy(&header[1..].concat()).into();
    }
    let (outline, used) =
        skimming::interface((names, sources), file, &options, &|it| search.include(it));
    let is_helper = |it: &&Declared| match it.wording {
        Wording::Quote(heading) if it.category == Category::Class => {
            let text = sources.text(heading);
            words::tokens(text).any(|word| text[word.1].eq_ignore_ascii_case(b"helper"))
        }
        _ => false,
    };
    let helpers: Vec<_> = outline.iter().filter(is_helper).map(|it| it.name).collect();
    let key = |it: &Declared| match helpers.contains(&it.parent) {
        true => Some(hash(&[b".", sources.text(it.name)].concat())),
        false => (it.parent.is_none() || it.category == Category::Item)
            .then(|| hash(sources.text(it.name))),
    };
    exports.names = outline.iter().filter_map(key).chain([hash(unit.as_bytes())]).collect();
    exports.names.sort_unstable();
    exports.used = used.iter().map(|&it| names.text(it).into()).collect();
    exports
}

fn with_search<T>(
    job: &Job,
    unsaved: &Unsaved,
    work: impl FnOnce(&Search, &Names) -> T,
) -> Option<T> {
    let sources = Sources::new();
    let search = Search::new(job, Files::with_unsaved(&sources, unsaved.clone())).ok()?;
    Some(work(&search, &Names::new()))
}

impl Catalogue {
    /// Those within a program's reach, in the order of search.
    pub fn units(&mut self, job: &Job, unsaved: &Unsaved) -> Vec<Listed> {
        let files = with_search(job, unsaved, |search, _| unit_files(search)).unwrap_or_default();
        let holds = |path: &PathBuf| {
            self.0.get(path).is_some_and(|it| it.stamp == Stamp::of(path) && !it.is_unsaved)
                && !unsaved.holds(path)
        };
        let stale: Vec<_> = files.iter().filter(|it| !holds(&it.1)).collect();
        for batch in stale.chunks(BATCH) {
            with_search(job, unsaved, |search, names| {
                for (unit, path) in batch {
                    let (stamp, is_unsaved) = (Stamp::of(path), unsaved.holds(path));
                    self.0.insert(
                        path.clone(),
                        Exports { stamp, is_unsaved, ..skim(search, names, unit) }.into(),
                    );
                }
            });
        }
        let (all, spellings) = (
            files.iter().filter_map(|(unit, path)| Some((unit, self.0.get(path)?))),
            self.usual_spellings(),
        );
        let listed = |(unit, exports): (&String, &Arc<Exports>)| {
            let usual = spellings.get(unit).filter(|_| exports.unit == *unit);
            Listed {
                name: usual.copied().unwrap_or(&exports.unit).into(),
                exports: exports.clone(),
            }
        };
        all.filter(|(unit, it)| it.unit.eq_ignore_ascii_case(unit)).map(listed).collect()
    }

    /// Many headers are in lower case, as in `unit sysutils`, though no one writes them so.
    fn usual_spellings(&self) -> FxHashMap<String, &str> {
        let mut counts = FxHashMap::<&str, usize>::default();
        let used = self.0.values().flat_map(|it| &it.used);
        used.filter(|it| it.contains(char::is_uppercase))
            .for_each(|it| *counts.entry(it).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(spelling, count)| (count, spelling));
        counts.into_iter().map(|(spelling, _)| (spelling.to_lowercase(), spelling)).collect()
    }
}
