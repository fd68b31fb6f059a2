//! What differs between targets: sizes, alignment, defines, the LLVM triple and how to link.
//! Each target is one row of a table, and no other crate holds such a figure.

mod defines;
mod library;
mod rows;

pub use defines::Define;
pub use library::Library;
pub use rows::TARGETS;

/// A processor family. All of them are little-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cpu {
    X86_64,
    I386,
    Aarch64,
    Arm32,
    Riscv32,
    Xtensa,
}

impl Cpu {
    pub fn is_x86(self) -> bool {
        matches!(self, Cpu::X86_64 | Cpu::I386)
    }
}

/// What a program runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    BareMetal,
}

impl System {
    /// What the name of a program ends in.
    pub fn program_suffix(self) -> &'static str {
        if self == System::Windows { ".exe" } else { "" }
    }

    /// What the name of a shared library starts and ends in.
    pub fn library_affixes(self) -> (&'static str, &'static str) {
        if self == System::Windows { ("", ".dll") } else { ("lib", ".so") }
    }
}

/// That of object files, and of the programs that they become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectFormat {
    Elf,
    Coff,
}

/// The rules by which the system's C passes arguments and results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    SystemV,
    Microsoft,
    I386,
    Aapcs64,
    AapcsVfp,
    Ilp32,
    Windowed,
}

/// The layout of the x87 80-bit float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExtendedLayout {
    /// `SizeOf(Extended)`.
    pub size: u64,
    pub align: u64,
    /// `SizeOf(CExtended)`, which is C's `long double`.
    pub c_size: u64,
}

/// How objects become an executable.
#[derive(Debug)]
pub enum LinkRecipe {
    Glibc(GlibcRecipe),
    Windows(WindowsRecipe),
    BareMetal(BareMetalRecipe),
}

/// Linking against glibc with lld.
#[derive(Debug)]
pub struct GlibcRecipe {
    /// lld's `-m` argument.
    pub emulation: &'static str,
    /// The dynamic loader's path on the machine that runs the program.
    pub loader: &'static str,
    /// Debian's name for the architecture's library folders.
    pub multiarch: &'static str,
    /// The GNU triple under which Debian installs the cross libraries.
    pub cross_triple: &'static str,
    /// The Debian packages that a cross build needs.
    pub cross_packages: &'static [&'static str],
    /// The user-mode emulator that runs such programs on another host.
    pub emulator: &'static str,
    /// The number by which `__xstat` knows the layout of `struct stat`.
    pub stat_layout: i64,
    /// The numbers of two system calls that old C libraries have no routine for.
    pub getdents64_call: i64,
    pub gettid_call: i64,
}

/// Linking a PE file with lld, which needs no file of Windows for that.
#[derive(Debug)]
pub struct WindowsRecipe {
    /// lld's `-m` argument.
    pub emulation: &'static str,
    /// The number by which COFF knows the processor.
    pub machine: u16,
}

/// Linking for a chip with no operating system.
#[derive(Debug)]
pub struct BareMetalRecipe {
    pub linker: &'static str,
    pub linker_arguments: &'static [&'static str],
    /// The Debian packages that a build needs.
    pub packages: &'static [&'static str],
    pub emulator: &'static str,
}

/// One target.
#[derive(Debug)]
pub struct Target {
    /// The name that `--target` takes.
    pub name: &'static str,
    pub cpu: Cpu,
    pub system: System,
    pub format: ObjectFormat,
    /// That of every routine that does not name another processor's or system's.
    pub convention: Convention,
    /// The value of `{$I %FPCTARGETCPU%}`, and the name of the RTL's folder for the CPU.
    pub fpc_cpu: &'static str,
    /// The value of `{$I %FPCTARGETOS%}`.
    pub fpc_os: &'static str,
    pub pointer_size: u64,
    /// `None` where Extended is Double.
    pub extended: Option<ExtendedLayout>,
    /// The natural alignment of 8-byte scalars in Pascal records.
    pub int64_align: u64,
    /// The same under `{$packrecords c}`.
    pub c_int64_align: u64,
    pub max_record_align: u64,
    pub stack_align: u64,
    /// The size of the buffer that holds the registers for a long jump, in pointers.
    pub jump_buffer_pointers: u64,
    /// Whether unaligned access may fault, so that type data is padded.
    pub requires_alignment: bool,
    pub triple: &'static str,
    /// LLVM's name for the baseline processor.
    pub llvm_cpu: &'static str,
    pub features: &'static str,
    /// LLVM's `target-abi`, where the triple does not imply it.
    pub abi: Option<&'static str>,
    pub link: LinkRecipe,
    /// Space-separated symbols, beyond those that follow from the other fields.
    cpu_defines: &'static str,
}

impl Target {
    /// The target that wager itself runs on.
    pub fn host() -> &'static Target {
        let cpu = match std::env::consts::ARCH {
            "x86" => Cpu::I386,
            "aarch64" => Cpu::Aarch64,
            "arm" => Cpu::Arm32,
            _ => Cpu::X86_64,
        };
        let is_host = |target: &&Target| target.cpu == cpu && target.system == System::Linux;
        TARGETS.iter().find(is_host).expect("every host has a row")
    }

    /// Finds a target by its name. FPC's name for a CPU stands for the first row that has it.
    pub fn by_name(name: &str) -> Option<&'static Target> {
        TARGETS.iter().find(|target| {
            target.name.eq_ignore_ascii_case(name) || target.fpc_cpu.eq_ignore_ascii_case(name)
        })
    }

    pub fn all() -> &'static [Target] {
        &TARGETS
    }

    /// The target with the same processor whose system fpc knows by this name.
    pub fn on_system(&self, name: &str) -> Option<&'static Target> {
        let mut rows = TARGETS.iter().filter(|target| target.cpu == self.cpu);
        rows.find(|target| {
            target.fpc_os.eq_ignore_ascii_case(name)
                || target.is_bare_metal() && name.eq_ignore_ascii_case("freertos")
        })
    }

    pub fn is_bare_metal(&self) -> bool {
        self.system == System::BareMetal
    }

    /// Whether it is the one target that the quick back end and the linker within the process know.
    pub fn is_x86_64_linux(&self) -> bool {
        (self.cpu, self.system) == (Cpu::X86_64, System::Linux)
    }

    pub fn is_windows(&self) -> bool {
        self.system == System::Windows
    }

    /// Whether Comp is an integer, and Currency follows the rules that fpc has for it as an ordinal.
    pub fn has_ordinal_counts(&self) -> bool {
        self.is_windows()
    }

    pub fn is_host(&self) -> bool {
        self == Target::host()
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Target) -> bool {
        self.name == other.name
    }
}

impl Eq for Target {}
