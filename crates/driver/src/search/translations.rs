//! A unit's `.rsj` file, which lists its resource strings. fpmake installs it, and Lazarus and
//! `rstconv` make `.po` files from it.

use model::{Model, Storage, Symbol, UnitId};
use serde_json::json;

use crate::disk::decode;

pub const EXTENSION: &str = "rsj";

/// `None` if the unit has no resource strings.
pub fn table(model: &Model, unit: UnitId) -> Option<String> {
    let mut entries = model[unit].whole_scope().entries();
    entries.sort_by_key(|entry| entry.position);
    let variables = entries.iter().filter_map(|entry| match entry.symbol {
        Symbol::Variable(id) if matches!(model[id].storage, Storage::ResourceString) => Some(id),
        _ => None,
    });
    let row = |variable| {
        let lower::ResourceString { name, text, hash, .. } =
            lower::ResourceString::of(model, variable);
        json!({ "hash": hash, "name": name, "sourcebytes": text, "value": decode(text) })
            .to_string()
    };
    let rows: Vec<_> = variables.map(row).collect();
    (!rows.is_empty())
        .then(|| format!("{{\"version\":1,\"strings\":[\n{}\n]}}\n", rows.join(",\n")))
}
