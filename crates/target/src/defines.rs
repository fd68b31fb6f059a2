//! The conditional symbols that fpc predefines, which library code tests.

use crate::{Cpu, Library, System, Target};

/// A predefined symbol, in upper case. One with a value is also a macro for `{$if}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Define {
    pub name: &'static str,
    pub value: Option<String>,
}

const EVERYWHERE: &str = "WAGER FPC VER3 CONSOLE REGCALL ENDIAN_LITTLE \
    FPC_LITTLE_ENDIAN FPC_HAS_OPERATOR_ENUMERATOR FPC_HAS_CONSTREF FPC_STATICRIPFIXED \
    FPC_VARIANTCOPY_FIXED FPC_DYNARRAYCOPY_FIXED FPC_HAS_MEMBAR FPC_SETBASE_USED \
    FPC_HAS_INTERNAL_ABS_LONG FPC_HAS_UNICODESTRING FPC_RTTI_PACKSET1 FPC_HAS_CPSTRING \
    FPC_HAS_CEXTENDED FPC_HAS_RESSTRINITS FPC_HAS_INTERNAL_ROX FPC_HAS_INTERNAL_SAR \
    FPC_HAS_INTERNAL_BSF FPC_HAS_INTERNAL_BSR INTERNAL_BACKTRACE STR_CONCAT_PROCS \
    FPC_HAS_TYPE_SINGLE FPC_HAS_TYPE_DOUBLE FPC_LINK_STATIC \
    FPC_HAS_FEATURE_SUPPORT FPC_HAS_FEATURE_HEAP FPC_HAS_FEATURE_INITFINAL FPC_HAS_FEATURE_RTTI \
    FPC_HAS_FEATURE_CLASSES FPC_HAS_FEATURE_EXCEPTIONS FPC_HAS_FEATURE_EXITCODE \
    FPC_HAS_FEATURE_ANSISTRINGS FPC_HAS_FEATURE_WIDESTRINGS FPC_HAS_FEATURE_TEXTIO \
    FPC_HAS_FEATURE_CONSOLEIO FPC_HAS_FEATURE_FILEIO FPC_HAS_FEATURE_RANDOM \
    FPC_HAS_FEATURE_VARIANTS FPC_HAS_FEATURE_OBJECTS FPC_HAS_FEATURE_DYNARRAYS \
    FPC_HAS_FEATURE_COMMANDARGS FPC_HAS_FEATURE_STACKCHECK FPC_HAS_FEATURE_SOFTFPU \
    FPC_HAS_FEATURE_RESOURCES FPC_HAS_FEATURE_UNICODESTRINGS";

const HOSTED: &str = "FPC_HAS_WINLIKERESOURCES FPC_HAS_INDIRECT_ENTRY_INFORMATION \
    FPC_HAS_FEATURE_THREADING FPC_HAS_FEATURE_PROCESSES FPC_HAS_FEATURE_DYNLIBS \
    FPC_HAS_FEATURE_OBJECTIVEC1";

impl System {
    fn symbols(self) -> &'static str {
        match self {
            System::Linux => "LINUX UNIX HASUNIX FPC_WIDESTRING_EQUAL_UNICODESTRING",
            System::Windows => {
                "WINDOWS MSWINDOWS WIN64 FPC_WINLIKEWIDESTRING FPC_COMP_IS_INT64 FPC_USE_WIN64_SEH \
                 FPC_USE_TLS_DIRECTORY FPC_HAS_INDIRECT_VAR_ACCESS FPC_NO_GENERIC_STACK_CHECK \
                 FPC_CROSSCOMPILING"
            }
            System::BareMetal => "EMBEDDED FPC_WIDESTRING_EQUAL_UNICODESTRING",
        }
    }
}

impl Target {
    /// Every symbol that is defined before the first line of a source file.
    pub fn defines(&self, library: Library) -> Vec<Define> {
        let groups = [
            EVERYWHERE,
            library.symbols(),
            self.cpu_defines,
            self.system.symbols(),
            if self.is_bare_metal() { "" } else { HOSTED },
            match self.pointer_size {
                8 => "CPU64 CPUINT64 FPC_HAS_INTERNAL_ABS_INT64",
                _ => "CPU32 CPUINT32",
            },
            match self.extended {
                Some(_) => "FPC_HAS_TYPE_EXTENDED",
                None => "FPC_CURRENCY_IS_INT64",
            },
            if self.requires_alignment { "FPC_REQUIRES_PROPER_ALIGNMENT" } else { "" },
            match self.cpu {
                Cpu::X86_64 | Cpu::I386 if library.is_main() => "CPUX86_HAS_BSWAP CPUX86_HAS_BTX",
                Cpu::Aarch64 if library.is_main() => "CPUARM64",
                _ => "",
            },
        ];
        let [version, release, patch] = library.numbers();
        let plain = groups.into_iter().flat_map(str::split_whitespace);
        let valued = [
            ("FPC_VERSION", version),
            ("FPC_RELEASE", release),
            ("FPC_PATCH", patch),
            ("FPC_FULLVERSION", version * 10_000 + release * 100 + patch),
            ("FPC_STACKALIGNMENT", self.stack_align),
            ("WAGER_JUMP_BUFFER_POINTERS", self.jump_buffer_pointers),
        ];
        plain
            .map(|name| Define { name, value: None })
            .chain(valued.map(|(name, value)| Define { name, value: Some(value.to_string()) }))
            .collect()
    }
}
