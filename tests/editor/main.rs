//! `wager lsp` as an editor meets it. In the text that names a place, `‸` is the cursor.

mod completion;
mod diagnostics;
mod editor;
mod finding;
mod fixes;
mod homes;
mod modern;
mod positions;
mod protocol;
mod python;
mod rename;
mod typing;
