//! The libraries that a program loads, and the versions of symbols that it wants of each.

use object::elf;

use crate::Inputs;
use crate::selection::Import;
use crate::symbol_table::Strings;

pub const UNVERSIONED: u16 = 1;

/// For each library of the link.
pub struct Needs<'a>(Vec<Option<Needed<'a>>>);

/// Names are offsets among the dynamic ones.
struct Needed<'a> {
    name: u32,
    /// Each with its number and its name.
    versions: Vec<(&'a str, u16, u32)>,
}

impl<'a> Needs<'a> {
    pub fn of(inputs: &Inputs, imports: &[Import], names: &mut Strings) -> Needs<'a> {
        let needed = inputs.libraries.iter().enumerate().map(|(index, (library, is_required))| {
            let is_needed = *is_required || imports.iter().any(|it| it.library == index);
            is_needed.then(|| Needed { name: names.add(&library.name), versions: Vec::new() })
        });
        Needs(needed.collect())
    }

    /// The number by which symbols name a version.
    pub fn version(&mut self, library: usize, text: Option<&'a str>, names: &mut Strings) -> u16 {
        let count: usize = self.0.iter().flatten().map(|it| it.versions.len()).sum();
        let Some((text, Needed { versions, .. })) = text.zip(self.0[library].as_mut()) else {
            return UNVERSIONED;
        };
        let known = versions.iter().find(|it| it.0 == text).map(|it| it.1);
        known.unwrap_or_else(|| {
            versions.push_mut((text, UNVERSIONED + 1 + count as u16, names.add(text))).1
        })
    }

    pub fn names(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flatten().map(|it| it.name)
    }

    /// How many of the libraries any version is wanted of.
    pub fn versioned_count(&self) -> usize {
        self.0.iter().flatten().filter(|it| !it.versions.is_empty()).count()
    }

    pub fn version_table(&self) -> Vec<u8> {
        const ENTRY_SIZE: u32 = 16;
        let mut fields = Vec::new();
        let libraries = self.0.iter().flatten().filter(|it| !it.versions.is_empty());
        for (library, later) in libraries.zip((0..self.versioned_count()).rev()) {
            let count = library.versions.len() as u32;
            let next = if later > 0 { ENTRY_SIZE * (count + 1) } else { 0 };
            fields.extend([
                u32::from(elf::VER_NEED_CURRENT) | count << 16,
                library.name,
                ENTRY_SIZE,
                next,
            ]);
            for (&(text, number, name), later) in library.versions.iter().zip((0..count).rev()) {
                fields.extend([
                    elf::hash(text.as_bytes()),
                    u32::from(number) << 16,
                    name,
                    ENTRY_SIZE * later.min(1),
                ]);
            }
        }
        fields.into_iter().flat_map(u32::to_le_bytes).collect()
    }
}
