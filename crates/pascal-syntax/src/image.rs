//! What directives say about the file that the program becomes.

use serde::{Deserialize, Serialize};

/// Fields of a PE file's headers. Each that is absent has its usual value.
#[derive(Clone, Copy, Default, Debug, Serialize, Deserialize)]
pub struct ImageHeader {
    /// Windows opens no console for it.
    pub is_graphical: Option<bool>,
    pub base: Option<u64>,
    pub stack_reserve: Option<u32>,
    pub stack_commit: Option<u32>,
    /// Further `Characteristics`.
    pub flags: u16,
    /// Further `DllCharacteristics`.
    pub optional_flags: u16,
    /// A major and a minor number.
    pub version: Option<[u16; 2]>,
    pub system_version: Option<[u16; 2]>,
    pub subsystem_version: Option<[u16; 2]>,
}

impl ImageHeader {
    /// What a base address is a multiple of.
    pub const BASE_STEP: u64 = 0x10000;

    pub fn or(self, earlier: ImageHeader) -> ImageHeader {
        ImageHeader {
            is_graphical: self.is_graphical.or(earlier.is_graphical),
            base: self.base.or(earlier.base),
            stack_reserve: self.stack_reserve.or(earlier.stack_reserve),
            stack_commit: self.stack_commit.or(earlier.stack_commit),
            flags: self.flags | earlier.flags,
            optional_flags: self.optional_flags | earlier.optional_flags,
            version: self.version.or(earlier.version),
            system_version: self.system_version.or(earlier.system_version),
            subsystem_version: self.subsystem_version.or(earlier.subsystem_version),
        }
    }
}

/// Parts of the file's name.
#[derive(Clone, Default, Debug)]
pub struct ImageName {
    /// `{$libprefix}`
    pub prefix: Option<String>,
    /// `{$libsuffix}`, which stands before the extension.
    pub suffix: Option<String>,
    /// `{$extension}`, without a dot.
    pub extension: Option<String>,
}
