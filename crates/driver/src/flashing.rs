//! Writes a program to a chip's flash, with one of Espressif's tools.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use target::{Cpu, Target};

use crate::Caller;
use crate::fault::Fault;

const PARTITIONS_OFFSET: u32 = 0x8000;
const APP_OFFSET: u32 = 0x10000;
/// The first byte of a bootloader, or of any other image.
const IMAGE_MAGIC: u8 = 0xE9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Espflash,
    Esptool,
}

/// In the order of preference: each tool's program, and the command that installs it.
const PROGRAMS: [(Tool, &str, &str); 3] = [
    (Tool::Espflash, "espflash", "`cargo install espflash`"),
    (Tool::Esptool, "esptool", "`pipx install esptool`"),
    (Tool::Esptool, "esptool.py", ""),
];

/// How to reach the chip.
#[derive(Clone, Debug, Default)]
pub struct Connection {
    pub port: Option<OsString>,
    pub baud: Option<u32>,
    /// Show the serial port afterwards.
    pub monitors: bool,
    /// For the tool, as they are.
    pub arguments: Vec<OsString>,
}

pub struct Flasher {
    tool: Tool,
    program: PathBuf,
    target: &'static Target,
    connection: Connection,
}

impl Flasher {
    pub fn find(
        chosen: Option<Tool>,
        target: &'static Target,
        connection: Connection,
    ) -> Result<Flasher, Fault> {
        if connection.monitors && chosen == Some(Tool::Esptool) {
            return Err(String::from("esptool has no monitor; use espflash for --monitor").into());
        }
        let chosen = chosen.or(connection.monitors.then_some(Tool::Espflash));
        let rows = || PROGRAMS.iter().filter(|row| chosen.is_none_or(|it| it == row.0));
        let Some((tool, program)) =
            rows().find_map(|row| Some((row.0, Caller::present().program(row.1)?)))
        else {
            let (names, commands): (Vec<_>, Vec<_>) =
                rows().filter(|row| !row.2.is_empty()).map(|row| (row.1, row.2)).unzip();
            let message = format!("cannot find {}, to write the flash with", names.join(" or "));
            return Err(Fault::from(message).with_hint(format!("run {}", commands.join(" or "))));
        };
        Ok(Flasher { tool, program, target, connection })
    }

    pub fn write(&self, executable: &Path, scratch: &Path) -> Result<(), Fault> {
        match self.tool {
            Tool::Espflash => {
                let mut command = self.connected(&["flash"]);
                command.args(self.connection.monitors.then_some("--monitor")).arg(executable);
                self.run(&mut command)
            }
            Tool::Esptool => self.write_after_bootloader(executable, scratch),
        }
    }

    /// espflash brings a bootloader and a partition table. esptool has neither.
    fn write_after_bootloader(&self, executable: &Path, scratch: &Path) -> Result<(), Fault> {
        let [image, table, probe] =
            ["app.bin", "table.bin", "probe.bin"].map(|it| scratch.join(it));
        let mut conversion = Command::new(&self.program);
        conversion.args(["--chip", self.target.name, "elf2image", "-o"]).arg(&image);
        self.run(conversion.arg(executable))?;
        self.require_bootloader(&probe)?;
        let written =
            fs::metadata(&image).and_then(|it| fs::write(&table, partition_table(it.len())));
        written.map_err(|error| format!("cannot write {}: {error}", table.display()))?;
        let mut command = self.connected(&[]);
        command.arg("write_flash").arg(PARTITIONS_OFFSET.to_string()).arg(&table);
        self.run(command.arg(APP_OFFSET.to_string()).arg(&image))
    }

    fn require_bootloader(&self, probe: &Path) -> Result<(), Fault> {
        let offset = if self.target.cpu == Cpu::Xtensa { "0x1000" } else { "0" };
        // A chip that was put into download mode by hand must stay there.
        let arguments = ["--after", "no_reset", "read_flash", offset, "4"];
        self.run(self.connected(&[]).args(arguments).arg(probe))?;
        if fs::read(probe).is_ok_and(|bytes| bytes.first() == Some(&IMAGE_MAGIC)) {
            return Ok(());
        }
        let fault =
            Fault::from(String::from("the chip has no bootloader, and esptool brings none"));
        Err(fault.with_hint("flash it once with espflash, which does"))
    }

    fn connected(&self, first: &[&str]) -> Command {
        let Connection { port, baud, arguments, .. } = &self.connection;
        let mut command = Command::new(&self.program);
        command.args(first).args(["--chip", self.target.name]);
        command.args(port.iter().flat_map(|port| [OsStr::new("--port"), port]));
        command.args(baud.iter().flat_map(|baud| ["--baud".into(), baud.to_string()]));
        command.args(arguments);
        command
    }

    fn run(&self, command: &mut Command) -> Result<(), Fault> {
        let name = self.program.file_name().unwrap_or_default().display();
        match command.status() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => Err(format!("{name} failed, with {status}").into()),
            Err(error) => Err(format!("cannot run {name}: {error}").into()),
        }
    }
}

/// One entry, for a factory app, which the bootloader then starts whatever else the flash holds.
fn partition_table(image_size: u64) -> Vec<u8> {
    const MAGIC_AND_KIND: [u8; 4] = [0xAA, 0x50, 0, 0];
    const LABEL_AND_FLAGS: &[u8; 20] = b"factory\0\0\0\0\0\0\0\0\0\0\0\0\0";
    const TABLE_SIZE: usize = 0xC00;
    let size = (image_size as u32).next_multiple_of(APP_OFFSET);
    let numbers = [MAGIC_AND_KIND, APP_OFFSET.to_le_bytes(), size.to_le_bytes()].concat();
    let mut table = [&numbers[..], LABEL_AND_FLAGS].concat();
    table.resize(TABLE_SIZE, 0xFF);
    table
}
