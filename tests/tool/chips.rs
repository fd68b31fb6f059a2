//! Programs for the ESP chips. `make test-chips` starts their flash images on models of the chips.

use crate::workshop::{HELLO, Workshop};

const CHIPS: [&str; 2] = ["esp32c3", "esp32"];

/// The total size of the sections whose names are among `names`.
fn section_size(shop: &Workshop, file: &str, names: &[&str]) -> u64 {
    let listing = shop.shell(&format!("size -A {file}")).succeeds().stdout;
    let rows = listing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let sections = rows.filter(|row| row.first().is_some_and(|name| names.contains(name)));
    sections.map(|row| row[1].parse::<u64>().unwrap()).sum()
}

#[test]
fn hello_fits_a_small_chip() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    for chip in CHIPS {
        shop.wager(&format!("build --target={chip} p.pas")).succeeds();
        let code = section_size(&shop, "p", &[".text", ".vectors", ".rodata"]);
        let memory = section_size(&shop, "p", &[".data", ".bss"]);
        assert!((1..=5120).contains(&code) && memory <= 1024, "{chip}: {code} and {memory} bytes");
    }
    shop.wager("build --target=esp32c3 p.pas").succeeds();
    assert!(section_size(&shop, "p", &[".text"]) <= 3000);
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

#[test]
fn the_stack_has_the_size_that_is_asked_for() {
    let text = "procedure Fill; var Room: array[0..20000] of Byte; I: LongInt;
        begin for I := 0 to High(Room) do Room[I] := Random(1); Write(Room[Random(9)]) end;
        begin Fill end.";
    let shop = Workshop::with(&[("p.pas", text)]);
    for chip in CHIPS {
        let run = |size| shop.wager(&format!("run --target={chip} -Cs{size} p.pas")).status;
        assert_eq!((run(24000), run(16000)), (Some(0), Some(202)), "{chip}");
    }
}

#[test]
fn a_bare_carriage_return_ends_a_line_at_once() {
    let shop =
        Workshop::with(&[("p.pas", "var S: string; begin ReadLn(S); Write('got ', S) end.")]);
    for chip in CHIPS {
        // The program itself holds the pipe open, so nothing more can come.
        let pipe = "rm -f keys && mkfifo keys && exec 3<>keys && printf 'abc\\r' >&3";
        let line = format!("{pipe} && timeout 60 $WAGER run --target={chip} p.pas <&3");
        shop.shell(&line).prints("got abc");
    }
}

/// The values of the volatile stores in the code of the procedure `Send`.
fn volatile_stores(text: &str, options: &str) -> String {
    let send = "sed -n '/^define.*Send/,/^}/s/.*store volatile i32 \\([0-9]*\\),.*/\\1/p' p.ll";
    let line = format!("$WAGER build {options} --emit=llvm p.pas && {send} | xargs");
    Workshop::with(&[("p.pas", text)]).shell(&line).succeeds().stdout
}

#[test]
fn each_write_to_a_register_is_in_the_code() {
    let text = "var Port: LongWord absolute $60004004;
        procedure Send(var Target: LongWord); noinline; begin Target := 1; Target := 2; Port := 3 end;
        begin Send(Port) end.";
    for chip in CHIPS {
        assert_eq!(volatile_stores(text, &format!("--target={chip}")), "1 2 3\n");
    }
}

#[test]
fn volatile_keeps_each_access_on_linux_too() {
    let text = "var X: LongWord; R: record A: array[0..1] of LongWord end;
        procedure Send; noinline;
        begin Volatile(X) := 1; Volatile(X) := 2; X := 3; with Volatile(R) do A[Random(2)] := 4 end;
        begin Send end.";
    assert_eq!(volatile_stores(text, "-O2"), "1 2 4\n");
}

#[test]
fn unit_esp_needs_a_chip() {
    let shop = Workshop::with(&[("p.pas", "uses Esp; begin TogglePin(2) end.")]);
    shop.wager("build p.pas").is_refused(&["--target=esp32c3"]);
    for chip in CHIPS {
        shop.wager(&format!("run --target={chip} p.pas")).is_refused(&["wager flash"]);
        shop.wager(&format!("build --target={chip} --emit=obj p.pas")).succeeds();
        for example in ["blink.pas", "blink.py"] {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/blink");
            shop.shell(&format!("$WAGER build --target={chip} -o p '{folder}/{example}'"))
                .succeeds();
        }
        shop.shell("nm p | grep -c ' esp_app_desc$'").prints("1\n");
    }
}

#[test]
fn flash_hands_the_program_to_a_tool_or_names_one() {
    let spy =
        "#!/bin/sh\nfor word; do test -s \"$word\" && word=FILE; printf '%s ' \"$word\"; done";
    let shop = Workshop::with(&[("p.pas", HELLO), ("spy", spy)]);
    shop.shell("mkdir bin && ln -s $(command -v ld.lld-22) bin && chmod +x spy").succeeds();
    let flash = |options: &str| shop.shell(&format!("PATH=$PWD/bin $WAGER flash p.pas {options}"));
    flash("").is_refused(&["--target=esp32c3"]);
    flash("--target=esp32c3").is_refused(&["espflash or esptool", "cargo install espflash"]);
    shop.shell("cp spy bin/espflash").succeeds();
    flash("--target=esp32c3 --port='/dev/a b' --monitor -- --no-stub")
        .prints("flash --chip esp32c3 --port /dev/a b --no-stub --monitor FILE ");
    flash("--target=esp32c3 --tool=esptool").is_refused(&["cannot find esptool"]);
    shop.write("bin/espflash", "#!/bin/sh\nexit 3");
    flash("--target=esp32c3").is_refused(&["espflash failed"]);
}

/// The object is linked with a stand-in for the little that it uses of ESP-IDF.
#[test]
fn an_object_for_esp_idf_gets_a_task_and_waits_for_input() {
    let program = "{$mode objfpc}{$H+} uses SysUtils;
        function Descend(N: LongInt): string; begin Result := Descend(N + 1) + IntToStr(N) end;
        var Line: string; Start: QWord;
        begin
          ReadLn(Line); Start := GetTickCount64; Sleep(1500);
          WriteLn(Format('%s %d', [Line, GetTickCount64 - Start]));
          try Descend(0) except on E: EStackOverflow do WriteLn(E.ClassName) end
        end.";
    let shop =
        Workshop::with(&[("app.pas", program), ("idf.pas", include_str!("idf_stand_in.inc"))]);
    for chip in CHIPS {
        shop.wager(&format!("build --target={chip} --emit=obj app.pas")).succeeds();
        let hide = "llvm-objcopy-22 --keep-global-symbol app_main app.o";
        let rename = "llvm-objcopy-22 --redefine-sym app_main=their_app_main app.o";
        shop.shell(&format!("{hide} && {rename}")).succeeds();
        let printed = "task of 21504 bytes\nabc 1500\nEStackOverflow\ntask deleted\n";
        shop.wager(&format!("run --target={chip} idf.pas")).prints(printed);
    }
}

#[test]
fn a_long_routine_is_judged_by_its_true_frame() {
    let step = |index| format!("A[{}] := A[I] * A[{}] + A[I + 1];\n", index % 7, index % 5);
    let steps: String = (0..400).map(step).collect();
    let text = format!(
        "{{$R+,Q+}} var A: array[0..9] of Int64;
        procedure Work(I: LongInt); noinline; begin {steps} end; begin Work(Random(1)) end."
    );
    let shop = Workshop::with(&[("p.pas", &text)]);
    let status = |level| shop.wager(&format!("run --target=esp32c3 -Cs4096 {level} p.pas")).status;
    assert_eq!((status("-O2"), status("-O0")), (Some(0), Some(202)));
}
