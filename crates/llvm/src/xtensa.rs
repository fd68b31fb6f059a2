//! LLVM's Xtensa object writer misplaces literals, so its assembly is mended and assembled again.
//!
//! A literal in the section of the `l32r` that loads it is silently mis-encoded. Each function's
//! literals therefore move to a section of their own, just before the function's.

use std::fmt::Write;

pub fn separate_literals(assembly: &str) -> String {
    let mut mended = String::with_capacity(assembly.len());
    let mut pool = 0;
    for line in assembly.lines() {
        let directive = line.trim_start();
        let literal = directive.strip_prefix(".literal ").and_then(|it| it.split_once(','));
        if let Some((label, value)) = literal {
            let section = format!(".pushsection .literal.{pool},\"ax\",@progbits\n.p2align 2");
            _ = writeln!(mended, "{section}\n{label}: .long {}\n.popsection", quoted(value.trim()));
        } else if directive.starts_with(".literal_position") {
            pool += 1;
        } else if directive.starts_with(".section\t.rodata,") {
            // Jump tables that shared a section would keep each other's functions in the program.
            _ = writeln!(mended, ".section .rodata.tables.{pool},\"a\",@progbits");
        } else if !directive.starts_with(".cfi_") {
            _ = writeln!(mended, "{line}");
        }
    }
    mended
}

/// A literal is a number, or a symbol and perhaps an offset. LLVM forgets to quote the symbol.
fn quoted(value: &str) -> String {
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    if is_number(value) {
        return value.into();
    }
    let offset = value.rfind(['+', '-']).filter(|&start| is_number(&value[start..]));
    let (symbol, offset) = value.split_at(offset.unwrap_or(value.len()));
    format!("\"{symbol}\"{offset}")
}
