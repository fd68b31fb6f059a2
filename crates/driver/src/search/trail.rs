//! What a build has read, in order. Loading units keeps only one core busy, so in the next build
//! another reads the same files and folders ahead of it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Files;

pub(super) enum Step {
    File(PathBuf),
    Folder(PathBuf),
}

#[derive(Default)]
pub struct Trail {
    main: PathBuf,
    steps: Vec<Step>,
}

impl Trail {
    /// Does the work, which reads through `files`, and becomes its trail.
    pub fn follow<T>(&mut self, main: &Path, files: &Files, work: impl FnOnce() -> T) -> T {
        let (main, is_over) = (files.working_folder.join(main), AtomicBool::new(false));
        let steps = if self.main == main { &self.steps[..] } else { &[] };
        let outcome = rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let wanted = steps.iter().take_while(|_| !is_over.load(Ordering::Relaxed));
                wanted.for_each(|step| files.read_ahead(step));
            });
            let outcome = work();
            is_over.store(true, Ordering::Relaxed);
            outcome
        });
        *self = Trail { main, steps: files.take_steps() };
        outcome
    }
}
