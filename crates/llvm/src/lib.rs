//! Turns IR into object code.
