//! What has a meaning, but is refused by fpc. These rules change no code, so only the user's
//! source is held to them.

mod arguments;
mod members;
mod operations;
mod values;

use source::Span;
pub use values::has_effect;

use crate::context::Context;

impl Context<'_> {
    pub fn restrict(&mut self, span: Span, complaint: Option<&str>) {
        if let Some(complaint) = complaint.filter(|_| self.is_users_code()) {
            self.error(span, complaint);
        }
    }
}
