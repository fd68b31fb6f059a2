//! Building for other machines. `make test-targets` runs the test programs on them.

use target::Target;

use crate::workshop::{HELLO, Workshop};

const SHAPES: &str = "{$mode objfpc}{$H+}
    type TShape = class Name: string; end;
    var Shape: TShape;
    begin
      Shape := TShape.Create;
      Shape.Name := 'disc';
      try raise Shape except on Caught: TShape do WriteLn(Caught.Name, Pi:5:2, High(Int64) div 3:20) end;
      Halt(3)
    end.";

#[test]
fn every_target_runs_a_program_and_emits_its_code() {
    let shop = Workshop::with(&[("p.pas", SHAPES)]);
    for Target { name, .. } in Target::all() {
        let finished = shop.wager(&format!("run -O0 --target={name} p.pas"));
        let expected = (Some(3), "disc 3.14 3074457345618258602\n");
        let printed = finished.stdout.replace("\r\n", "\n");
        assert_eq!((finished.status, &*printed), expected, "{name}: {}", finished.stderr);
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
        let line =
            format!("$WAGER run -O2 --target={name} '{}.pas' | tr -d '\\r'", example.display());
        shop.shell(&line).prints(&expected);
    }
}

#[test]
fn back_traces_name_lines_on_every_target_with_an_operating_system() {
    let shop =
        Workshop::with(&[("p.pas", "procedure Stop; begin\nRunError(9) end; begin Stop end.")]);
    for Target { name, .. } in Target::all().iter().filter(|target| !target.is_bare_metal()) {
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
fn a_noinline_routine_is_called_even_if_it_has_no_effect() {
    let text = "function OneMore(X: Byte): Byte; noinline; begin OneMore := X + 1 end;
        begin WriteLn(OneMore(1)) end.";
    let line = "$WAGER build -O2 --emit=asm p.pas && grep -c -m1 'call.*OneMore' p.s";
    Workshop::with(&[("p.pas", text)]).shell(line).prints("1\n");
}
