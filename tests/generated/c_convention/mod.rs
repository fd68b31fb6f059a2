//! On the chips, `cdecl` agrees with a C compiler: each side calls the other through generated
//! signatures, and checks every scalar that it is given.

mod c;
mod calls;
#[path = "../../../crates/llvm/src/xtensa.rs"]
mod literals;
mod pascal;
mod types;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use self::calls::Call;
use self::types::Records;
use crate::process;
use crate::random::Random;
use crate::seeds::{self, TIME_LIMIT, wager};

const CALLS: usize = 40;
const RECORDS: usize = 30;

/// A C compiler for a chip.
struct Partner {
    target: &'static str,
    /// Makes `half.o` from `half.c`, at a level of optimisation.
    compile: fn(&Path, &str) -> Result<(), String>,
    has_records: bool,
    has_va_arg: bool,
}

#[test]
fn esp32c3_agrees_with_clang() {
    Partner { target: "esp32c3", compile: riscv_clang, has_records: true, has_va_arg: true }.test();
}

/// ESP-IDF is built by gcc.
#[test]
fn esp32_agrees_with_gcc() {
    Partner { target: "esp32", compile: xtensa_gcc, has_records: true, has_va_arg: true }.test();
}

/// LLVM's own clang has no rules for Xtensa's structures, and passes them all in memory, against
/// the ABI. It also miscompiles `va_arg`.
#[test]
fn esp32_agrees_with_clang_on_scalars() {
    Partner { target: "esp32", compile: xtensa_clang, has_records: false, has_va_arg: false }
        .test();
}

impl Partner {
    fn test(&self) {
        seeds::for_each(0..2, |seed, folder| self.check(seed, folder));
    }

    fn check(&self, seed: u64, folder: &Path) -> Result<(), String> {
        let random = &mut Random::new(seed);
        let records = Records::new(random, if self.has_records { RECORDS } else { 0 });
        let calls = Vec::from_iter((0..CALLS).map(|number| Call::new(random, &records, number)));
        fs::write(folder.join("half.c"), c::source(&records, &calls, self.has_va_arg)).unwrap();
        fs::write(folder.join("main.pas"), pascal::source(&records, &calls)).unwrap();
        (self.compile)(folder, if seed.is_multiple_of(4) { "-O0" } else { "-O2" })?;
        for level in env::var("WAGER_TEST_LEVELS").unwrap_or("-O0 -O2".into()).split_whitespace() {
            let arguments = ["run", "-v0e", level, "--target", self.target, "main.pas"];
            let printed = run(folder, wager().args(arguments))?;
            if printed != pascal::FINISHED {
                return Err(format!("at {level}:\n{printed:.1000}"));
            }
        }
        Ok(())
    }
}

fn run(folder: &Path, command: &mut Command) -> Result<String, String> {
    let done = process::run(command.current_dir(folder), TIME_LIMIT)
        .map_err(|error| format!("{command:?} {error}"))?;
    let printed = String::from_utf8_lossy(&done.stdout).into_owned();
    match done.status.success() {
        true => Ok(printed),
        false => Err(format!("{command:?}: {}\n{printed:.1000}{:.1000}", done.status, done.stderr)),
    }
}

fn run_line(folder: &Path, line: &str) -> Result<(), String> {
    let words = Vec::from_iter(line.split_whitespace());
    run(folder, Command::new(words[0]).args(&words[1..])).map(drop)
}

fn riscv_clang(folder: &Path, level: &str) -> Result<(), String> {
    let machine = "--target=riscv32-unknown-elf -march=rv32imc -mabi=ilp32";
    run_line(folder, &format!("clang-22 {machine} {level} -ffreestanding -c half.c"))
}

fn xtensa_gcc(folder: &Path, level: &str) -> Result<(), String> {
    let gcc = "xtensa-lx106-elf-gcc";
    run_line(folder, &format!("{gcc} -mabi=windowed {level} -ffreestanding -S half.c"))?;
    mend_assembly(folder, |text| text.lines().map(|it| with_windows_encoded(it) + "\n").collect());
    run_line(folder, &format!("{gcc} -c half.s"))
}

/// Debian's assembler is for the ESP8266, and lacks the instructions of register windows.
fn with_windows_encoded(line: &str) -> String {
    match Vec::from_iter(line.split_whitespace())[..] {
        ["entry", "sp,", frame] => {
            let units = frame.parse::<u32>().unwrap() / 8;
            format!(".byte 0x36, {}, {}", 1 | (units % 16) << 4, units / 16)
        }
        ["call8", routine] => format!("movi a8, {routine}\n.byte 0xE0, 0x08, 0x00"),
        ["retw.n"] => ".byte 0x1D, 0xF0".into(),
        _ => line.into(),
    }
}

fn mend_assembly(folder: &Path, mend: fn(&str) -> String) {
    let file = folder.join("half.s");
    fs::write(&file, mend(&fs::read_to_string(&file).unwrap())).unwrap();
}

fn xtensa_clang(folder: &Path, level: &str) -> Result<(), String> {
    let clang = format!("clang-22 --target=xtensa-unknown-none-elf {level} -ffreestanding");
    let machine = "-mcpu=esp32 -mattr=-mul32high";
    run_line(folder, &format!("{clang} -S -emit-llvm half.c"))?;
    run_line(folder, &format!("llc-22 {machine} {level} -function-sections half.ll"))?;
    mend_assembly(folder, literals::separate_literals);
    run_line(folder, &format!("llvm-mc-22 -triple=xtensa {machine} -filetype=obj half.s -o half.o"))
}
