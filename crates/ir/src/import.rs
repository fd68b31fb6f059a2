//! What a program takes from a DLL. Two DLLs may have the same name for different things, and the
//! program a third, so such a symbol says where it comes from.

use crate::Symbol;

const ROUTINE: &str = "dll:";
const VARIABLE: &str = "dll-data:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import<'a> {
    /// The file's name.
    pub library: &'a str,
    pub entry: Entry<'a>,
    /// Its address is read from the import table. A routine's is that of a jump through the table.
    pub is_variable: bool,
}

/// How a DLL's export is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry<'a> {
    Name(&'a str),
    Ordinal(u16),
}

impl<'a> Import<'a> {
    /// No file's name holds a `|` or a `?` on Windows.
    pub fn symbol(&self) -> Symbol {
        let (kind, library) = (if self.is_variable { VARIABLE } else { ROUTINE }, self.library);
        Symbol::from(match self.entry {
            Entry::Name(name) => format!("{kind}{library}|{name}"),
            Entry::Ordinal(number) => format!("{kind}{library}?{number}"),
        })
    }

    pub fn of(symbol: &'a Symbol) -> Option<Import<'a>> {
        let variable = symbol.as_str().strip_prefix(VARIABLE);
        let rest = variable.or(symbol.as_str().strip_prefix(ROUTINE))?;
        let (library, entry) = match rest.split_once('|') {
            Some((library, name)) => (library, Entry::Name(name)),
            None => {
                let (library, number) = rest.split_once('?')?;
                (library, Entry::Ordinal(number.parse().ok()?))
            }
        };
        Some(Import { library, entry, is_variable: variable.is_some() })
    }
}
