//! What a PE file says about itself.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Image {
    /// Windows opens no console for it.
    pub is_graphical: bool,
    /// The content of a `.res` file.
    #[serde(skip)]
    pub resources: Vec<u8>,
}

impl Image {
    pub(super) fn arguments(&self) -> Vec<String> {
        let subsystem = if self.is_graphical { "windows" } else { "console" };
        vec!["--subsystem".into(), subsystem.into()]
    }
}
