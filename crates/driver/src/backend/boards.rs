//! The machines that bare-metal programs run on: their start-up code, memory maps and emulators.

use target::Cpu;

use super::{Board, Settings};

macro_rules! joined {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("../../../../runtime/boards/", $file))),+)
    };
}

pub struct Machine {
    /// Assembly that calls `app_main`, and gives it a console.
    pub start_up: &'static str,
    layout: &'static str,
}

impl Machine {
    /// `None` for a target with an operating system.
    pub fn of(settings: &Settings) -> Option<Machine> {
        let (start_up, layout) = match (settings.target.cpu, settings.board) {
            _ if !settings.target.bare_metal => return None,
            (Cpu::Xtensa, Board::Chip) => {
                (joined!("xtensa.s", "esp32.s", "esp_description.s"), joined!("esp32.ld"))
            }
            (Cpu::Xtensa, Board::Qemu) => {
                (joined!("xtensa.s", "qemu_xtensa.s"), joined!("qemu_xtensa.ld"))
            }
            (_, Board::Chip) => {
                (joined!("riscv32.s", "esp32c3.s", "esp_description.s"), joined!("esp32c3.ld"))
            }
            (_, Board::Qemu) => {
                (joined!("riscv32.s", "qemu_riscv32.s"), joined!("qemu_riscv32.ld"))
            }
        };
        Some(Machine { start_up, layout })
    }

    pub fn linker_script(&self, heap_size: Option<u64>) -> String {
        let heap_size = heap_size.map_or(0, |size| size.max(1));
        format!("wager_heap_size = {heap_size};\n{}\n{}", self.layout, joined!("sections.ld"))
    }
}

/// What qemu needs to run the executable that is named next.
pub fn emulator_arguments(cpu: Cpu) -> impl Iterator<Item = &'static str> {
    let machine = match cpu {
        Cpu::Xtensa => "-M sim -cpu de233_fpu",
        _ => "-M virt -bios none",
    };
    let console = "-display none -monitor none -serial none -nic none -semihosting -kernel";
    machine.split(' ').chain(console.split(' '))
}
