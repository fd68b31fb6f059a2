//! How far source text may go. Each limit is well above real code, and low enough that the
//! recursive passes over a syntax tree fit a thread's stack.

/// Statements, expressions, types and routines inside one another.
pub const NESTING: u32 = 2_000;

/// The arms of `else if` chains around one statement. Each makes the tree one level deeper.
pub const ARMS: u32 = 20_000;

/// Operators, calls and selectors in one expression. Each makes its tree one level deeper.
pub const OPERATORS: u32 = 20_000;

/// Include files and macros inside one another.
pub const INSERTION_DEPTH: usize = 64;

/// The text that include files bring into one module.
pub const INCLUDED_BYTES: usize = 64 << 20;

/// The text that macros expand to in one module.
pub const EXPANDED_BYTES: usize = 4 << 20;

/// The syntax errors in one section of a module, after which the rest is not read.
pub const MESSAGES: usize = 200;
