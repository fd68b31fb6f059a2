//! The versions of Free Pascal's library that wager compiles. One of them decides a program's
//! predefined symbols, System's interface and the layouts that the library reads.

use std::fmt;

/// In the order of age.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Library {
    #[default]
    V3_2_2,
    /// The branch fixes_3_2, on its way to 3.2.4.
    V3_2_3,
    V3_2_4,
    /// The branch main.
    V3_3_1,
}

impl Library {
    pub const ALL: [Library; 4] =
        [Library::V3_2_2, Library::V3_2_3, Library::V3_2_4, Library::V3_3_1];

    /// Finds one by a text such as `3.2.4` or `3.2.4-rc1`.
    pub fn by_version(text: &str) -> Option<Library> {
        let numbers = text.split(|it: char| !it.is_ascii_digit() && it != '.').next()?;
        Library::ALL.into_iter().find(|it| it.to_string() == numbers)
    }

    /// The version, the release and the patch.
    pub fn numbers(self) -> [u64; 3] {
        match self {
            Library::V3_2_2 => [3, 2, 2],
            Library::V3_2_3 => [3, 2, 3],
            Library::V3_2_4 => [3, 2, 4],
            Library::V3_3_1 => [3, 3, 1],
        }
    }

    /// Whether it has the layouts of the branch main, and not those of 3.2.
    pub fn is_main(self) -> bool {
        self >= Library::V3_3_1
    }

    /// The symbols that its compiler defines on every target, and an older or newer one does not.
    pub(crate) fn symbols(self) -> &'static str {
        match self {
            Library::V3_2_2 => "VER3_2 VER3_2_2",
            Library::V3_2_3 => "VER3_2 VER3_2_3",
            Library::V3_2_4 => "VER3_2 VER3_2_4",
            Library::V3_3_1 => {
                "VER3_3 VER3_3_1 FPC_HAS_ANSICHAR_CHAR FPC_ALIGNED_THREADVARTABLES \
                 FPC_INITFINAL_HASUNITNAME FPC_HAS_FEATURE_MONITOR"
            }
        }
    }
}

impl fmt::Display for Library {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [version, release, patch] = self.numbers();
        write!(formatter, "{version}.{release}.{patch}")
    }
}
