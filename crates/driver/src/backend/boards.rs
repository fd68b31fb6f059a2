//! The machines that bare-metal programs run on: their start-up code, memory maps and emulators.

use target::Cpu;

use super::{Board, Emit, Settings};

/// Room past the stack's end, in which an overflow is raised and handled.
const STACK_RESERVE: u64 = 4096;

macro_rules! joined {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("../../../../runtime/boards/", $file))),+)
    };
}

pub struct Machine {
    /// Assembly that calls `app_main`.
    pub start_up: &'static str,
    layout: &'static str,
}

impl Machine {
    /// `None` for a target with an operating system.
    pub fn of(settings: &Settings) -> Option<Machine> {
        let (start_up, layout) = match (settings.target.cpu, settings.board) {
            _ if !settings.target.is_bare_metal() => return None,
            (Cpu::Xtensa, Board::Chip) => (
                joined!("stack.s", "xtensa.s", "xtensa_interrupts.s", "espressif.s"),
                joined!("esp32.ld"),
            ),
            (Cpu::Xtensa, Board::Qemu) => (
                joined!("stack.s", "xtensa.s", "xtensa_interrupts.s", "qemu_xtensa.s"),
                joined!("qemu_xtensa.ld"),
            ),
            (_, Board::Chip) => {
                (joined!("stack.s", "riscv32.s", "espressif.s"), joined!("esp32c3.ld"))
            }
            (_, Board::Qemu) => {
                (joined!("stack.s", "riscv32.s", "qemu_riscv32.s"), joined!("qemu_riscv32.ld"))
            }
        };
        Some(Machine { start_up, layout })
    }

    pub fn linker_script(&self, settings: &Settings) -> String {
        let heap = settings.heap_size.map_or(0, |size| size.max(1));
        let stack = stack_size(settings) + STACK_RESERVE;
        let sizes = format!("wager_heap_size = {heap};\nwager_stack_size = {stack};");
        [&sizes, self.layout, joined!("sections.ld")].join("\n")
    }
}

fn stack_size(settings: &Settings) -> u64 {
    let usual = if settings.board == Board::Qemu { 1 << 20 } else { 16 << 10 };
    settings.stack_size.map_or(usual, u64::from).next_multiple_of(16)
}

/// What tells System where it runs. There are none under an operating system.
pub fn board_defines(settings: &Settings) -> Vec<(String, Option<String>)> {
    let board = match (settings.emit, settings.board) {
        _ if !settings.target.is_bare_metal() => return Vec::new(),
        (_, Board::Qemu) => "WAGER_BOARD_QEMU",
        (Emit::Object, Board::Chip) => "WAGER_BOARD_IDF",
        (_, Board::Chip) => "WAGER_BOARD_CHIP",
    };
    vec![
        (board.into(), None),
        ("WAGER_STACK_SIZE".into(), Some(stack_size(settings).to_string())),
        ("WAGER_STACK_RESERVE".into(), Some(STACK_RESERVE.to_string())),
    ]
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
