//! What has a meaning, but is refused by fpc. These rules change no code.

mod arguments;
mod members;
mod operations;
mod values;

use source::Span;
pub use values::has_effect;

use crate::context::Context;

impl Context<'_> {
    pub fn restrict(&mut self, span: Span, complaint: Option<&str>) {
        if let Some(complaint) = complaint {
            self.error(span, complaint);
        }
    }
}
