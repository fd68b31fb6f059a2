//! The commands and their long options.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum};
use driver::backend::{Board, Emit};
use driver::flashing::{Connection, Flasher, Tool};
use driver::{Choices, Fault, Goal, Job, Widgetset, is_python};

const FPC_FLAGS: &str = "\
Free Pascal's flags:
  -O0 .. -O3      Optimise; the default is -O0, and -O2 for Python and bare metal
  -Os             Optimise for size
  -g, -gl, -gh    Debug information; with -gh, report leaks
  -FuDIR, -FiDIR  Search DIR for units, or for include files
  -FlDIR          Search DIR for C libraries
  -FEDIR          Write the output to DIR
  -dNAME, -uNAME  Define or undefine a conditional symbol
  -Mobjfpc, -S2h  Choose the language mode and syntax switches
  -Cr, -Co, -Sa   Check ranges, overflow and assertions
  -Xt, -Xs, -Xg   Link statically; strip symbols; put debug information beside the output
  -Sew            Treat warnings as errors
  @FILE           Read flags from FILE

Without a command, `wager [FLAGS] FILE` stands in for fpc.";

/// A native Object Pascal compiler for Free Pascal and Lazarus code.
#[derive(Parser)]
#[command(name = "wager", version, after_help = FPC_FLAGS, args_override_self = true)]
pub struct CommandLine {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program or a Lazarus project to an executable
    #[command(after_help = FPC_FLAGS)]
    Build {
        /// A source file or a project; by default the project in this folder
        file: Option<PathBuf>,
        /// The file to write; by default the source's name, without its extension
        #[arg(short, long)]
        output: Option<PathBuf>,
        /// Write this in place of an executable
        #[arg(long, value_name = "KIND")]
        emit: Option<EmitKind>,
        /// The machine that a bare-metal program is laid out for
        #[arg(long)]
        board: Option<BoardName>,
        #[command(flatten)]
        options: Options,
    },
    /// Compile a program and run it
    #[command(after_help = FPC_FLAGS)]
    Run {
        /// A source file or a project; by default the project in this folder
        file: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
        /// Build and start it again whenever one of its files changes
        #[arg(long)]
        watch: bool,
        /// The program's arguments
        #[arg(last = true)]
        arguments: Vec<OsString>,
    },
    /// Compile a program for an ESP chip, and write it to the chip's flash
    #[command(after_help = FPC_FLAGS)]
    Flash {
        /// A source file or a project; by default the project in this folder
        file: Option<PathBuf>,
        #[command(flatten)]
        chip: ChipOptions,
        #[command(flatten)]
        options: Options,
    },
    /// Find the errors in a program or a unit, and write nothing
    #[command(after_help = FPC_FLAGS)]
    Check {
        /// A source file or a project; by default the project in this folder
        file: Option<PathBuf>,
        /// Also check every routine of the library units that it uses
        #[arg(long)]
        all_bodies: bool,
        #[arg(long, hide = true)]
        board: Option<BoardName>,
        #[command(flatten)]
        options: Options,
    },
    /// Build units of fpcunit cases, and run the cases that they register
    #[command(after_help = FPC_FLAGS)]
    Test {
        /// Units, and a project for its settings; by default those in the project's `tests` folder
        files: Vec<PathBuf>,
        /// Run only the tests whose `Class.Method` name contains this
        #[arg(long, value_name = "TEXT")]
        filter: Option<OsString>,
        /// Also write the results to this file, in JUnit's XML
        #[arg(long, value_name = "FILE")]
        junit: Option<PathBuf>,
        #[command(flatten)]
        options: Options,
    },
    /// Make a Lazarus project with a test, in a new folder
    New {
        name: PathBuf,
        #[arg(long, default_value = "console")]
        kind: crate::new_project::Kind,
    },
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp {
        /// Some editors add this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// List the targets, and what each still needs on this machine
    Targets,
    /// Keep what builds have worked out, for later ones; they start this themselves
    #[command(name = driver::resident::COMMAND, hide = true)]
    Resident,
    /// Make a folder with an `fpc` that runs wager, for the Lazarus IDE and fpmake
    AsFpc {
        folder: PathBuf,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(Args)]
pub struct Options {
    /// The machine to compile for; see `wager targets`
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// The instructions to use: those of every such processor, or all of this machine's
    #[arg(long, value_name = "KIND", default_value = "baseline")]
    cpu: Cpu,
    /// Keep only the root virtual methods that construction and destruction need
    #[arg(long, overrides_with = "no_compact_classes")]
    compact_classes: bool,
    /// Keep all of TObject's virtual methods, also on bare metal
    #[arg(long)]
    no_compact_classes: bool,
    /// The size of a bare-metal program's heap
    #[arg(long, value_name = "BYTES")]
    heap_size: Option<u64>,
    /// The folder of Free Pascal's sources, with `rtl` and `packages` in it
    #[arg(long, value_name = "DIR")]
    fpc_source: Option<PathBuf>,
    /// The folder of Lazarus's sources, with `lcl` in it
    #[arg(long, value_name = "DIR")]
    lazarus_source: Option<PathBuf>,
    /// The build mode of a Lazarus project
    #[arg(long, value_name = "NAME")]
    build_mode: Option<String>,
    /// A further folder under which a project's .lpk packages lie
    #[arg(long, value_name = "DIR")]
    packages: Vec<PathBuf>,
    /// The LCL's toolkit: gtk2, gtk3, qt5, qt6 or nogui
    #[arg(long, alias = "ws", value_name = "NAME")]
    widgetset: Option<String>,
    /// Do not run the commands that a project has before and after its build
    #[arg(long)]
    skip_commands: bool,
    /// How to print errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub message_format: Format,
    /// Print how long each phase took
    #[arg(long)]
    pub timings: bool,
}

#[derive(Args)]
pub struct ChipOptions {
    /// The chip's serial port; by default the tool looks for it
    #[arg(long)]
    port: Option<OsString>,
    /// The rate at which to write
    #[arg(long)]
    baud: Option<u32>,
    /// The tool to write with; by default the first that is installed
    #[arg(long)]
    tool: Option<ToolName>,
    /// Then show what the program prints, and pass it what you type
    #[arg(long)]
    monitor: bool,
    /// The tool's own options
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ToolName {
    Espflash,
    Esptool,
}

impl ChipOptions {
    pub fn flasher(&self, job: &Job) -> Result<Flasher, Fault> {
        let ChipOptions { baud, monitor: monitors, .. } = *self;
        let (port, arguments) = (self.port.clone(), self.arguments.clone());
        let tool = self.tool.map(|name| match name {
            ToolName::Espflash => Tool::Espflash,
            ToolName::Esptool => Tool::Esptool,
        });
        Flasher::find(tool, job.target(), Connection { port, baud, monitors, arguments })
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EmitKind {
    Ir,
    Llvm,
    Asm,
    Obj,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Cpu {
    Baseline,
    Native,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum BoardName {
    Chip,
    Qemu,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Fpc,
    Json,
}

impl From<EmitKind> for Emit {
    fn from(kind: EmitKind) -> Emit {
        match kind {
            EmitKind::Ir => Emit::Ir,
            EmitKind::Llvm => Emit::Llvm,
            EmitKind::Asm => Emit::Assembly,
            EmitKind::Obj => Emit::Object,
        }
    }
}

impl From<BoardName> for Board {
    fn from(name: BoardName) -> Board {
        match name {
            BoardName::Chip => Board::Chip,
            BoardName::Qemu => Board::Qemu,
        }
    }
}

impl Options {
    pub fn job(
        &self,
        goal: Goal,
        file: Option<&Path>,
        output: Option<PathBuf>,
        fpc_flags: &[String],
    ) -> Result<Job, Fault> {
        let (fpc_source, lazarus_source) = (self.fpc_source.clone(), self.lazarus_source.clone());
        let main = crate::inputs::main_file(file)?;
        let widgetset = self.widgetset.as_deref().map(Widgetset::named).transpose()?;
        let mut job = Job { goal, main, widgetset, fpc_source, lazarus_source, ..Job::default() };
        let choices = Choices {
            flags: fpc_flags.to_vec(),
            target: self.target.clone(),
            output,
            build_mode: self.build_mode.clone(),
            package_folders: self.packages.clone(),
            runs_commands: goal == Goal::Build && !self.skip_commands,
            spares_packages: false,
        };
        choices.complete(&mut job)?;
        job.message_format = crate::report::format(self);
        job.compact_classes =
            (self.compact_classes || self.no_compact_classes).then_some(self.compact_classes);
        (job.backend.native_cpu, job.backend.heap_size) = (self.cpu == Cpu::Native, self.heap_size);
        if job.backend.native_cpu && !job.target().is_host() {
            return Err(
                format!("--cpu=native cannot describe the target {}", job.target().name).into()
            );
        }
        if !job.target().is_bare_metal() {
            self.heap_size.map_or(Ok(()), |_| Err(only_bare_metal("--heap-size")))?;
        }
        // Where memory is short, or CPython is the measure, only a flag turns the optimiser off.
        let has = |prefix| fpc_flags.iter().any(|flag| flag.starts_with(prefix));
        if !has("-O") && (job.target().is_bare_metal() || is_python(&job.main) && !has("-g")) {
            job.backend.optimization = 2;
        }
        Ok(job)
    }
}

pub fn only_bare_metal(option: &str) -> String {
    format!("{option} is for the bare-metal targets; choose one with --target")
}
