//! What has a meaning, but is refused by fpc. These rules change no code.

mod arguments;
mod members;
mod operations;
mod values;

pub use members::{restrict_code_address, restrict_type_subject};
pub use operations::{is_built_in_function, is_idle_call, restrict_comparison, restrict_place};
pub use values::{has_effect, restrict_discarded};
