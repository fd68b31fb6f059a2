//! What the back end is asked to make.

use std::ffi::OsString;
use std::path::PathBuf;

use target::Target;

use crate::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emit {
    #[default]
    Executable,
    Ir,
    Llvm,
    Assembly,
    Object,
}

/// The machine that a bare-metal program is laid out for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Board {
    #[default]
    Chip,
    Qemu,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub target: &'static Target,
    /// 0 to 3.
    pub optimization: u8,
    /// Use every instruction that this machine has.
    pub native_cpu: bool,
    pub debug_dialect: ir::Dialect,
    pub emit: Emit,
    /// If a shared library is made, the name by which programs that link to it will load it.
    pub library_name: Option<OsString>,
    /// The names that the dynamic loader can find in the output.
    pub exports: Vec<String>,
    pub board: Board,
    /// A bare-metal program's heap, in bytes. By default it takes all the free memory.
    pub heap_size: Option<u64>,
    /// Leave the symbol table out of an executable.
    pub strip: bool,
    /// Libraries as `external` and `{$linklib}` name them: `m`, `libm`, `libm.so.6` or a path.
    pub libraries: Vec<String>,
    pub library_folders: Vec<PathBuf>,
    /// Object files and archives that the program names with `{$link}`.
    pub objects: Vec<PathBuf>,
    /// Passed to the linker as they are.
    pub linker_arguments: Vec<String>,
    /// Where generated code is kept for later builds.
    pub cache: Option<PathBuf>,
    pub progress: Progress,
}

impl Settings {
    /// An unoptimised executable, with the user's cache.
    pub fn new(target: &'static Target) -> Settings {
        Settings {
            target,
            optimization: 0,
            native_cpu: false,
            debug_dialect: ir::Dialect::default(),
            emit: Emit::default(),
            library_name: None,
            exports: Vec::new(),
            board: Board::default(),
            heap_size: None,
            strip: false,
            libraries: Vec::new(),
            library_folders: Vec::new(),
            objects: Vec::new(),
            linker_arguments: Vec::new(),
            cache: default_cache(),
            progress: Progress::default(),
        }
    }

    pub(super) fn llvm_options(&self) -> llvm::Options {
        let Settings { target, optimization, native_cpu, .. } = *self;
        llvm::Options {
            is_relocatable: self.library_name.is_some(),
            target,
            optimization,
            native_cpu,
        }
    }
}

fn default_cache() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
    variable("WAGER_CACHE")
        .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("wager")))
        .or_else(|| Some(variable("HOME")?.join(".cache/wager")))
}
