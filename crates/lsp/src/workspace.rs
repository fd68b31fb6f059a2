//! The root folders and the open files, the program that each belongs to, and the one analysis.
//!
//! Turning to another program costs little, since the new analysis takes over the layers of the old.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use driver::analysis::{Analysis, Catalogue, Home, Listed, Preferences, Survey, Unsaved};
use driver::{Fault, Job};
use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use source::FileId;

use crate::documents::{Document, Documents};
use crate::uris::Uris;
use crate::view::View;

#[derive(Default)]
pub struct Workspace {
    pub documents: Documents,
    /// Those that are open under a second name, as through a link.
    twins: Vec<(PathBuf, Document)>,
    pub uris: Uris,
    preferences: Preferences,
    survey: Survey,
    is_surveyed: bool,
    /// Those of the open files.
    lodgings: FxHashMap<PathBuf, Lodging>,
    jobs: FxHashMap<Home, (Option<Arc<Job>>, Option<String>)>,
    analysis: Option<Analysis>,
    /// What the analysis is of.
    analysed: Option<Home>,
    /// It is up to date, but for these edited files.
    is_fresh: bool,
    edited: Vec<PathBuf>,
    catalogue: Arc<Mutex<Catalogue>>,
    /// The programs whose units it has been given.
    catalogued: FxHashSet<Home>,
}

/// Where a file has been found to belong.
struct Lodging {
    home: Home,
    /// It is a file of the library, which stays with the program that led to it.
    is_guest: bool,
    /// Why a likelier home, or the user's settings, could not be used.
    fault: Option<String>,
}

impl Workspace {
    /// Relative paths in the settings start from the first root.
    pub fn change_roots(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.uris.change_roots(added, removed);
        _ = self.uris.roots().first().map(std::env::set_current_dir);
        self.notice_disk();
    }

    /// Tells whether anything has changed.
    pub fn prefer(&mut self, preferences: Preferences) -> bool {
        let has_changed =
            std::mem::replace(&mut self.preferences, preferences.clone()) != preferences;
        if has_changed {
            (self.catalogue, self.catalogued, self.lodgings) = Default::default();
            self.notice_disk();
        }
        has_changed
    }

    /// Any file may have come, gone or changed.
    pub fn notice_disk(&mut self) {
        self.documents.0.iter_mut().for_each(|(path, document)| document.follow_disk(path));
        self.is_surveyed = false;
        self.distrust();
    }

    /// The next question looks for each file's program again, and reads the projects and all files.
    pub fn distrust(&mut self) {
        self.lodgings.retain(|_, lodging| lodging.is_guest);
        (self.jobs, self.is_fresh) = Default::default();
    }

    pub fn forget(&mut self) {
        (self.analysis, self.analysed) = (None, None);
    }

    pub fn open(&mut self, item: TextDocumentItem) -> PathBuf {
        let path = self.uris.path(&item.uri);
        let twin = self.documents.0.insert(path.clone(), Document::new(item.clone(), &path));
        self.twins.extend(twin.filter(|it| it.uri != item.uri).map(|it| (path.clone(), it)));
        let is_in_root = self.uris.roots().iter().any(|root| path.starts_with(root));
        self.is_surveyed &= !is_in_root || self.survey.files().contains(&path);
        let is_guest =
            |it: &Analysis| it.files_at(&path).first().is_some_and(|&file| it.is_library(file));
        let host = self.analysed.clone().filter(|_| self.analysis.as_ref().is_some_and(is_guest));
        self.lodgings
            .extend(host.map(|home| (path.clone(), Lodging { home, is_guest: true, fault: None })));
        self.is_fresh = false;
        path
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<PathBuf> {
        self.raise(&params.text_document.text_document_identifier.uri);
        let path = self.documents.path_of(&params.text_document.text_document_identifier.uri)?;
        self.documents
            .0
            .get_mut(&path)?
            .change(params.text_document.version, params.content_changes);
        self.edited.extend((!self.edited.contains(&path)).then(|| path.clone()));
        Some(path)
    }

    pub fn close(&mut self, uri: &Uri) {
        self.twins.retain(|it| it.1.uri != *uri);
        if let Some(path) = self.documents.path_of(uri) {
            self.documents.0.remove(&path);
            self.documents.0.extend(self.twins.extract_if(.., |it| it.0 == path).take(1));
            self.lodgings.remove(&path);
            self.is_fresh = false;
        }
    }

    /// Of the documents of one file, the last that was used counts.
    fn raise(&mut self, uri: &Uri) {
        if let Some((path, twin)) = self.twins.iter_mut().find(|it| it.1.uri == *uri)
            && let Some(front) = self.documents.0.get_mut(path)
        {
            std::mem::swap(front, twin);
            self.is_fresh = false;
        }
    }

    pub fn path(&self, uri: &Uri) -> PathBuf {
        self.documents.path_of(uri).unwrap_or_else(|| self.uris.path(uri))
    }

    pub fn uri(&self, path: &Path) -> Uri {
        self.documents.get(path).map_or_else(|| self.uris.uri(path), |it| it.uri.clone())
    }

    pub fn survey(&mut self) -> &Survey {
        if !std::mem::replace(&mut self.is_surveyed, true) {
            self.survey.walk(&self.uris.roots());
        }
        self.survey.unsaved = self.documents.unsaved();
        &self.survey
    }

    /// As much of it as can be had, and why not all.
    fn job(&mut self, home: &Home) -> &(Option<Arc<Job>>, Option<String>) {
        if !self.jobs.contains_key(home) {
            self.survey();
            let (job, fault) = home.job(&self.survey, &self.preferences);
            self.jobs.insert(home.clone(), (job.map(Arc::new), fault.map(Fault::into_text)));
        }
        &self.jobs[home]
    }

    fn usable_job(&mut self, home: &Home) -> Arc<Job> {
        self.job(home)
            .0
            .clone()
            .unwrap_or_else(|| Job { main: home.top.clone(), ..Job::default() }.into())
    }

    /// The home of an open file, if it has been looked for.
    pub fn known_home(&self, path: &Path) -> Option<&Home> {
        self.lodgings.get(path).map(|it| &it.home)
    }

    pub fn known_fault(&self, path: &Path) -> Option<&String> {
        self.lodgings.get(path)?.fault.as_ref()
    }

    /// Analyses the first likely program that holds the file.
    pub fn home(&mut self, path: &Path) -> Home {
        let known = self.known_home(path).cloned();
        if let Some(home) = known.filter(|it| !self.enter(it).analysis.files_at(path).is_empty()) {
            return home;
        }
        self.survey();
        let (mut candidates, mut fault) =
            (Home::candidates(path, &self.survey, &self.preferences), None);
        let last = candidates.pop().unwrap_or_else(|| Home::of(path));
        let mut holds = |home: &Home| {
            let (job, own_fault) = self.job(home).clone();
            let holds = job.is_some() && !self.enter(home).analysis.files_at(path).is_empty();
            fault = fault.take().or(own_fault.filter(|_| holds || job.is_none()));
            holds
        };
        let home = candidates.into_iter().find(&mut holds).unwrap_or_else(|| {
            holds(&last);
            last
        });
        if self.documents.get(path).is_some() {
            self.lodgings
                .insert(path.into(), Lodging { home: home.clone(), is_guest: false, fault });
        }
        home
    }

    /// Brings the analysis to this program, and up to date.
    pub fn enter(&mut self, home: &Home) -> View<'_> {
        let edited = std::mem::take(&mut self.edited);
        let is_present = self.is_fresh && self.analysed.as_ref() == Some(home);
        let revised = self.analysis.as_mut().filter(|_| is_present).is_some_and(|analysis| {
            edited.iter().all(|path| {
                self.documents.get(path).is_some_and(|it| analysis.revise(path, &it.bytes))
            })
        });
        if !revised {
            self.imagine(home, &self.documents.unsaved());
        }
        self.is_fresh = true;
        self.view()
    }

    /// Analyses a program as it would be with other texts.
    pub fn imagine(&mut self, home: &Home, texts: &Unsaved) -> View<'_> {
        let job = self.usable_job(home);
        self.analysis = Some(Analysis::new(&job, texts, self.analysis.take()));
        (self.analysed, self.is_fresh) = (Some(home.clone()), false);
        self.view()
    }

    fn view(&self) -> View<'_> {
        View::new(self, self.analysis.as_ref().expect("a program was just analysed"))
    }

    /// The analysis that answers for a file, and the file in it.
    pub fn focus(&mut self, uri: &Uri) -> Option<(View<'_>, FileId)> {
        self.raise(uri);
        let path = self.path(uri);
        let home = self.home(&path);
        let view = self.enter(&home);
        let file = *view.analysis.files_at(&path).first()?;
        Some((view, file))
    }

    /// That of the program which was last asked about.
    pub fn at_hand(&mut self) -> Option<View<'_>> {
        let home = self.analysed.clone()?;
        Some(self.enter(&home))
    }

    /// The units within reach of a file's program.
    pub fn units(&mut self, uri: &Uri) -> Vec<Listed> {
        let home = self.home(&self.path(uri));
        let job = self.usable_job(&home);
        self.catalogue.lock().units(&job, &self.documents.unsaved())
    }

    /// Reading all the units takes a second, so another thread does it before anyone asks.
    pub fn fill_catalogue(&mut self) {
        let Some(home) = self.analysed.clone().filter(|it| self.catalogued.insert(it.clone()))
        else {
            return;
        };
        let (job, catalogue) = (self.usable_job(&home), self.catalogue.clone());
        let thread = std::thread::Builder::new().stack_size(driver::STACK_SIZE);
        _ = thread.spawn(move || catalogue.lock().units(&job, &Unsaved::default()));
    }
}
