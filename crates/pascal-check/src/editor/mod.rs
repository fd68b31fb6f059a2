//! What the front end does for an editor.
//!
//! While source is checked, a `Recorder` takes [`Notes`]: what each name means, and what is in scope
//! where. They are findings, so they are remembered with their layer. Every question of an editor is
//! then answered from the notes, with nothing checked again. See [`Desk`].

mod desk;
pub(crate) mod leftovers;
mod notes;
mod recorder;
mod revision;
pub(crate) mod selections;
mod sight;

pub use desk::Desk;
pub(crate) use notes::Notebook;
pub use notes::{Notes, SectionPlan};
pub(crate) use recorder::{Recorder, end_of_gap, is_repetition, record_vantage};
pub use revision::Revisable;
pub use sight::{Offer, Sight};
