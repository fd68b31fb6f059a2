//! Programs and units: finding them, taking them from the parser, and the order in which they start.

pub(crate) mod conditionals;
mod frontend;
mod host;
mod inputs;
mod known;
mod link_names;
mod loader;
mod loading;
mod reading;
mod sources;
mod start_up;

pub(crate) use known::KnownUnits;
pub(crate) use link_names::LinkNames;
pub use loader::*;
pub use loading::Loaded;
pub(crate) use sources::{BodySource, BodySources};
pub use start_up::LoadedModule;
pub(crate) use start_up::{StartUp, TypeStage};
