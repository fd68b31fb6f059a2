//! Building for other machines. `make test-targets` runs the test programs on them.

use target::Target;

use crate::workshop::{HELLO, Workshop};

const CHIPS: [&str; 2] = ["esp32c3", "esp32"];

const SHAPES: &str = "{$mode objfpc}{$H+}
    type TShape = class Name: string; end;
    var Shape: TShape;
    begin
      Shape := TShape.Create;
      Shape.Name := 'disc';
      try raise Shape except on Caught: TShape do WriteLn(Caught.Name, Pi:5:2, High(Int64) div 3:20) end;
      Halt(3)
    end.";

/// The total size of the sections whose names are among `names`.
fn section_size(shop: &Workshop, file: &str, names: &[&str]) -> u64 {
    let listing = shop.shell(&format!("size -A {file}")).succeeds().stdout;
    let rows = listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let sections = rows.filter(|row| row.first().is_some_and(|name| names.contains(name)));
    sections.map(|row| row[1].parse::<u64>().unwrap()).sum()
}

#[test]
fn every_target_runs_a_program_and_emits_its_code() {
    let shop = Workshop::with(&[("p.pas", SHAPES)]);
    for Target { name, .. } in Target::all() {
        let finished = shop.wager(&format!("run -O0 --target={name} p.pas"));
        let expected = (Some(3), "disc 3.14 3074457345618258602\n");
        assert_eq!((finished.status, &*finished.stdout), expected, "{name}: {}", finished.stderr);
        for kind in ["asm", "obj"] {
            shop.wager(&format!("build -O0 --target={name} --emit={kind} p.pas")).succeeds();
        }
        assert!(String::from_utf8_lossy(&shop.read("p.s")).contains("\nmain:"), "{name}");
        shop.shell("nm p.o | grep -c ' T main$'").prints("1\n");
    }
}

#[test]
fn python_and_pascal_share_classes_on_every_target() {
    let example = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mixed/twin_classes");
    let expected = std::fs::read_to_string(example.with_extension("out")).unwrap();
    let shop = Workshop::with(&[]);
    for Target { name, .. } in Target::all() {
        let line = format!("$WAGER run -O2 --target={name} '{}.pas'", example.display());
        shop.shell(&line).prints(&expected);
    }
}

#[test]
fn back_traces_name_lines_on_every_linux_target() {
    let shop =
        Workshop::with(&[("p.pas", "procedure Stop; begin\nRunError(9) end; begin Stop end.")]);
    for Target { name, .. } in Target::all().iter().filter(|target| !target.bare_metal) {
        shop.wager(&format!("run -g --target={name} p.pas")).mentions(&["Stop,  line 2 of p.pas"]);
    }
}

#[test]
fn only_this_machine_has_a_native_processor() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    shop.wager("run -O1 --cpu=native p.pas").prints("hello\n");
    shop.wager("build --cpu=native --target=esp32 p.pas").is_refused(&["--cpu=native", "esp32"]);
}

#[test]
fn a_missing_tool_names_its_package() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    shop.shell("mkdir bin && ln -s $(command -v ld.lld-22) bin").succeeds();
    let without_tools = |line: &str| shop.shell(&format!("PATH=$PWD/bin $WAGER {line}"));
    without_tools("run --target=aarch64 p.pas").is_refused(&["emulator", "qemu-user"]);
    without_tools("run --target=esp32c3 p.pas").is_refused(&["emulator", "qemu-system-misc"]);
    without_tools("build --target=esp32 p.pas").is_refused(&["linker", "binutils-xtensa-lx106"]);
    without_tools("targets").succeeds().mentions(&["needs: apt-get install qemu-user"]);
}

#[test]
fn assembler_for_another_processor_is_refused() {
    let shop = Workshop::with(&[("p.pas", "begin\n  asm nop end\nend.")]);
    for name in ["aarch64", "arm32", "esp32c3", "esp32"] {
        shop.wager(&format!("build --target={name} p.pas")).is_refused(&["p.pas:2:", "assembler"]);
    }
}

#[test]
fn hello_fits_a_small_chip() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    for chip in CHIPS {
        shop.wager(&format!("build --target={chip} p.pas")).succeeds();
        let code = section_size(&shop, "p", &[".text", ".vectors", ".rodata"]);
        let memory = section_size(&shop, "p", &[".data", ".bss"]);
        assert!((1..=8192).contains(&code) && memory <= 1024, "{chip}: {code} and {memory} bytes");
    }
}

#[test]
fn the_heap_has_the_size_that_is_asked_for() {
    let shop = Workshop::with(&[("p.pas", "var P: Pointer; begin GetMem(P, 5000); P := P end.")]);
    for chip in CHIPS {
        let run = |size| shop.wager(&format!("run -v0 --target={chip} --heap-size={size} p.pas"));
        assert_eq!((run(6000).status, run(4000).status), (Some(0), Some(203)), "{chip}");
        shop.wager(&format!("build --target={chip} --heap-size=1000000 p.pas"))
            .is_refused(&["do not fit"]);
    }
    shop.wager("build --heap-size=6000 p.pas").is_refused(&["bare-metal"]);
    shop.wager("build --board=qemu p.pas").is_refused(&["bare-metal"]);
}

#[test]
fn an_object_for_esp_idf_needs_only_the_c_library() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    for chip in CHIPS {
        shop.wager(&format!("build --target={chip} --emit=obj p.pas")).succeeds();
        shop.shell("nm p.o | grep -c ' T app_main$'").prints("1\n");
        let imports = shop.shell("nm --undefined-only --just-symbols p.o").succeeds().stdout;
        let is_known = |name: &str| {
            ["malloc", "read", "write"].contains(&name)
                || ["mem", "__"].iter().any(|start| name.starts_with(start))
        };
        assert!(imports.lines().all(is_known), "{chip}: {imports}");
    }
}

#[test]
fn class_data_stays_out_of_ram_and_compact_classes_shrink_it() {
    const CLASSES: u64 = 40;
    const DROPPED_SLOTS: u64 = 8;
    let each = |text: &str| -> String {
        (0..CLASSES).map(|index| text.replace('#', &index.to_string())).collect()
    };
    let (types, uses) = (each("T# = class end;"), each("WriteLn(T#.ClassName);"));
    let program = format!("{{$mode objfpc}} type {types} begin {uses} end.");
    let shop = Workshop::with(&[("p.pas", &program)]);
    let sizes = |option: &str| {
        shop.wager(&format!("build -O0 --target=esp32c3 {option} p.pas")).succeeds();
        (section_size(&shop, "p", &[".rodata"]), section_size(&shop, "p", &[".data"]))
    };
    let (full, compact) = (sizes("--no-compact-classes"), sizes(""));
    assert!(full.0 >= compact.0 + CLASSES * DROPPED_SLOTS * 4, "{full:?} and {compact:?}");
    assert_eq!(full.1, compact.1);
}
