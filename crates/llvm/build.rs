//! Lists the C functions of the installed LLVM, and writes a stub for each: see `src/library.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use object::{Object, ObjectSymbol};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::var("DEP_LLVM_22_LIBDIR")?;
    let library = Path::new(&folder).join("libLLVM.so").canonicalize()?;
    let bytes = fs::read(&library)?;
    let file = object::File::parse(&*bytes)?;
    let defined = file.dynamic_symbols().filter(|symbol| symbol.is_definition());
    let names = defined.filter_map(|symbol| symbol.name().ok()).filter(|it| it.starts_with("LLVM"));
    let names: Vec<_> = names.collect();
    let mut stubs = String::from(".pushsection .text\n");
    for (index, name) in names.iter().enumerate() {
        let jump = format!("jmp qword ptr [rip + {{addresses}} + {}]", 8 * index);
        writeln!(stubs, ".globl {name}\n.hidden {name}\n{name}: {jump}")?;
    }
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("stubs.s"), stubs + ".popsection")?;
    fs::write(Path::new(&out).join("names.rs"), format!("&{names:?}"))?;
    println!("cargo::rustc-env=LLVM_LIBRARY={}", library.display());
    println!("cargo::rerun-if-changed={}", library.display());
    Ok(())
}
