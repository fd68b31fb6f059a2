//! What differs between targets, one table row each.
