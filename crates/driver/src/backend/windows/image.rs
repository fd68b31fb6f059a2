//! What a PE file says about itself.

use std::collections::BTreeMap;

use pascal_syntax::ImageHeader;
use serde::{Deserialize, Serialize};

/// As much as fpc reserves.
const STACK_RESERVE: u32 = 16 << 20;
const STACK_COMMIT: u32 = 4096;

/// Where the file says how far in its signature is.
const SIGNATURE_POINTER: usize = 0x3C;

// The offsets of fields from the signature.
const CHARACTERISTICS: usize = 22;
const SYSTEM_VERSION: usize = 64;
const IMAGE_VERSION: usize = 68;
const SUBSYSTEM_VERSION: usize = 72;
const IMAGE_SIZE: usize = 80;
const DLL_CHARACTERISTICS: usize = 94;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Image {
    pub header: ImageHeader,
    /// It has no relocations, so it lies at its base address.
    pub is_fixed: bool,
    /// The numbers that exports must have.
    pub ordinals: BTreeMap<String, u16>,
    /// The content of a `.res` file.
    #[serde(skip)]
    pub resources: Vec<u8>,
}

impl Image {
    /// `stack_size` is that of `-Cs`, which directives override.
    pub(super) fn arguments(&self, stack_size: Option<u32>) -> Vec<String> {
        let ImageHeader { is_graphical, base, stack_reserve, stack_commit, .. } = self.header;
        let subsystem = if is_graphical == Some(true) { "windows" } else { "console" };
        let commit = stack_commit.unwrap_or(STACK_COMMIT);
        let reserve = stack_reserve.or(stack_size).unwrap_or(STACK_RESERVE).max(commit);
        let placing: &[_] = match self.is_fixed {
            true => {
                &["--disable-dynamicbase", "--disable-high-entropy-va", "--disable-reloc-section"]
            }
            false => &["--dynamicbase", "--high-entropy-va"],
        };
        let sizes = [format!("--subsystem={subsystem}"), format!("--stack={reserve},{commit}")];
        let base = base.map(|base| format!("--image-base={base:#x}"));
        placing.iter().map(|&it| it.into()).chain(sizes).chain(base).collect()
    }

    /// Sets the fields of the linked file that need nothing of the linker.
    pub fn stamp(&self, file: &mut [u8]) -> Option<()> {
        let start = number_at(file, SIGNATURE_POINTER)?;
        let (fields, _) = file.get_mut(start..)?.as_chunks_mut::<2>();
        let ImageHeader { flags, optional_flags, .. } = self.header;
        for (offset, added) in [(CHARACTERISTICS, flags), (DLL_CHARACTERISTICS, optional_flags)] {
            let field = fields.get_mut(offset / 2)?;
            *field = (u16::from_le_bytes(*field) | added).to_le_bytes();
        }
        for (offset, version) in [
            (SYSTEM_VERSION, self.header.system_version),
            (IMAGE_VERSION, self.header.version),
            (SUBSYSTEM_VERSION, self.header.subsystem_version),
        ] {
            if let Some(numbers) = version {
                *fields.get_mut(offset / 2..)?.first_chunk_mut()? = numbers.map(u16::to_le_bytes);
            }
        }
        Some(())
    }
}

/// Code reaches 2 GB far, and lld does not check that for this format.
pub fn is_too_large(file: &[u8]) -> bool {
    let size = number_at(file, SIGNATURE_POINTER).and_then(|it| number_at(file, it + IMAGE_SIZE));
    size.is_some_and(|it| i32::try_from(it).is_err())
}

fn number_at(file: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*file.get(offset..)?.first_chunk()?) as usize)
}
