//! The files that `{$R}` names, gathered into one table that the runtime or Windows searches.

mod compiled;
mod described;
mod form;
pub mod form_include;
pub mod form_tokens;
mod manifest;
mod merging;
mod script;
mod version;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ir::{Data, Item};
use pascal_check::LoadedModule;
use pascal_syntax::ast::ModuleKind;
use pascal_syntax::{SourcePath, Warning};
use source::{Diagnostic, FileId, Span};
use target::Target;

pub use self::described::{Described, FileKind};
pub use self::manifest::Manifest;
pub use self::version::Version;
use crate::disk::read;
use crate::search::{Search, unreadable};

/// The link name that runtime/system/embedded_resources.inc imports.
const TABLE: &str = "WAGER_RESOURCES";

// Windows's types of resources.
const CURSOR: Label = Label::Number(1);
const BITMAP: Label = Label::Number(2);
const ICON: Label = Label::Number(3);
/// Each block holds sixteen counted UTF-16 texts.
const STRING_BLOCK: Label = Label::Number(6);
/// That of forms too.
const RAW_DATA: Label = Label::Number(10);
const CURSOR_GROUP: Label = Label::Number(12);
const ICON_GROUP: Label = Label::Number(14);
const VERSION: Label = Label::Number(16);
const HTML: Label = Label::Number(23);
const MANIFEST: Label = Label::Number(24);

/// A resource's type or name. Text is in upper case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Text(Vec<u8>),
    Number(u16),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    kind: Label,
    name: Label,
    language: u16,
}

#[derive(Default)]
pub struct Resources {
    contents: BTreeMap<Key, Vec<u8>>,
    files: BTreeSet<PathBuf>,
}

impl Resources {
    /// What the modules' `{$R}` directives name, and the faults in that. Lazarus writes a project's own `.res` anew for
    /// each build, so that one is often absent or stale.
    pub fn of_modules(modules: &[LoadedModule], search: &Search) -> (Resources, Vec<Diagnostic>) {
        let (mut resources, mut faults) = (Resources::default(), Vec::new());
        let own_file = search.job.main.with_extension("res");
        let own_name = own_file.file_name().unwrap_or_default();
        for module in modules {
            for directive in &module.settings.resources {
                let name = file_name(directive, search.files.sources.path(module.file));
                let project = search.job.project.as_ref().filter(|_| {
                    module.kind != ModuleKind::Unit && own_name.eq_ignore_ascii_case(name)
                });
                let folder = &search.owners.settings(search.owners.of(module.file)).current_folder;
                let added = match project.map(|it| &it.resources[..]) {
                    Some(described @ [_, ..]) => resources.add_described(described, directive),
                    _ => resources.add(directive, module.file, project.is_some(), folder, search),
                };
                faults.extend(added.err());
            }
        }
        (resources, faults)
    }

    /// Adds the file that a directive in `module` names. One that `is_optional` may be missing or damaged.
    fn add(
        &mut self,
        directive: &SourcePath,
        module: FileId,
        is_optional: bool,
        current_folder: &Path,
        Search { files, job, .. }: &Search,
    ) -> Result<(), Diagnostic> {
        let span = directive.span;
        let name = file_name(directive, files.sources.path(module));
        let Some(path) = [files.folder_of(span.file), files.folder_of(module), current_folder]
            .iter()
            .find_map(|it| files.find(it, &name))
        else {
            let error = Diagnostic::error(span, format!("cannot find the resource file `{name}`"));
            return if is_optional { Ok(()) } else { Err(error) };
        };
        if !self.files.insert(path.clone()) {
            return Ok(());
        }
        let file = files.load(&path).map_err(|error| unreadable(&path, &error, span))?;
        let bytes = files.sources.bytes(file);
        let is = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        let is_form = ["lfm", "dfm", "xfm"].into_iter().any(is);
        let found = if is_form && !bytes.starts_with(b"\xFF\x0A\x00") {
            let (class, content) = form::compile(file, bytes)?;
            vec![(
                Key { kind: RAW_DATA, name: Label::Text(class.to_ascii_uppercase()), language: 0 },
                content,
            )]
        } else {
            let mut bytes = read(&path).map_err(|error| unreadable(&path, &error, span))?;
            if is("rc") {
                bytes = script::compile(&path, &bytes, span, &job.backend.caller)?;
            }
            let found = compiled::resources(&bytes).or(is_optional.then(Vec::new));
            found.ok_or_else(|| not_compiled(&name, span))?
        };
        self.merge(found, directive)
    }

    /// Adds what a project says that its own `.res` file holds.
    fn add_described(
        &mut self,
        described: &[Described],
        at: &SourcePath,
    ) -> Result<(), Diagnostic> {
        described.iter().try_for_each(|it| self.merge(it.entries(at.span)?, at))
    }

    fn merge(&mut self, mut found: Vec<(Key, Vec<u8>)>, at: &SourcePath) -> Result<(), Diagnostic> {
        merging::renumber_images(&mut found, &self.contents);
        // One that is left out must not take the rest of its file with it.
        let outcomes = found.into_iter().map(|(key, content)| self.insert(key, content, at));
        outcomes.collect::<Vec<_>>().into_iter().collect()
    }

    fn insert(&mut self, key: Key, content: Vec<u8>, at: &SourcePath) -> Result<(), Diagnostic> {
        match self.contents.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert(content),
            Entry::Occupied(entry) if *entry.get() == content => {}
            Entry::Occupied(mut entry) => {
                if entry.key().kind == STRING_BLOCK
                    && let Some(joined) = merging::joined_strings(entry.get(), &content)
                {
                    entry.insert(joined);
                    return Ok(());
                }
                let name = match &entry.key().name {
                    Label::Text(text) => String::from_utf8_lossy(text).into_owned(),
                    Label::Number(number) => number.to_string(),
                };
                let message =
                    format!("the program has a resource `{name}` already; this one is left out");
                let warning = at.switches.warning(Warning::DuplicateResource, at.span, message);
                return warning.map_or(Ok(()), Err);
            }
        }
        Ok(())
    }

    /// As a `.res` file, or no bytes if there are none.
    pub fn file(&self) -> Vec<u8> {
        if self.contents.is_empty() { Vec::new() } else { compiled::file(self.contents.iter()) }
    }

    /// Five words for each resource: its type, name, language, address and size. A nil type ends
    /// them. The texts and contents follow.
    pub fn table(&self, target: &Target) -> Item {
        const WORDS: u64 = 5;
        let word = target.pointer_size;
        let (mut table, mut tail) = (Data::constant(word, word), Data::constant(word, word));
        let tail_start = (self.contents.len() as u64 * WORDS + 1) * word;
        let mut refer = |table: &mut Data, bytes: &[u8]| {
            table.address(TABLE, (tail_start + tail.size()) as i64);
            tail.bytes(bytes).zeros(1).align_to(word);
        };
        for (key, content) in &self.contents {
            for label in [&key.kind, &key.name] {
                match label {
                    Label::Text(text) => refer(&mut table, text),
                    Label::Number(number) => _ = table.word((*number).into()),
                }
            }
            refer(table.word(key.language.into()), content);
            table.word(content.len() as i64);
        }
        table.null().append(&tail);
        Item::data(TABLE, "resources", table)
    }
}

/// The name of the file that a directive in a module means.
pub fn file_name(directive: &SourcePath, module: &Path) -> String {
    let stem = module.file_stem().unwrap_or_default().to_string_lossy();
    let name = directive.text.replacen('*', &stem, 1);
    if Path::new(&name).extension().is_none() { name + ".res" } else { name }
}

fn not_compiled(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{name}` is damaged, or is not a compiled resource file"))
}
