//! Turns typed trees into IR.
