//! Types, symbols, constants, layout and the typed tree.
