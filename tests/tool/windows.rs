//! Windows programs as files: their names, headers and resources, and running them under Wine.

use crate::workshop::{HELLO, Workshop};

const PROJECT: &str = r#"<CONFIG><ProjectOptions>
    <General><Icon Value="0"/><UseXPManifest Value="True"/></General>
    <VersionInfo><UseVersionInfo Value="True"/><MajorVersionNr Value="2"/><BuildNr Value="7"/></VersionInfo>
    <Units><Unit><Filename Value="app.lpr"/></Unit></Units></ProjectOptions>
    <CompilerOptions><Version Value="11"/><Target><Filename Value="app"/></Target>
    <CodeGeneration><TargetOS Value="win64"/><StackSize Value="2097152"/></CodeGeneration>
    <Linking><Options><Win32><GraphicApplication Value="True"/></Win32></Options></Linking>
    </CompilerOptions></CONFIG>"#;

#[test]
fn a_program_is_the_same_each_time_and_asks_for_protection() {
    let shop = Workshop::with(&[("p.pas", "uses SysUtils; begin WriteLn(IntToStr(1)) end.")]);
    shop.wager("build --target=win64 -g p.pas").succeeds();
    shop.shell("WAGER_CACHE=$PWD/cache $WAGER -Twin64 -g p.pas -oagain.exe").succeeds();
    assert!(shop.read("p.exe") == shop.read("again.exe"));
    let wanted = ["DYNAMIC_BASE", "HIGH_ENTROPY_VA", "NX_COMPAT", "WINDOWS_CUI", ".pdata"];
    shop.shell("llvm-readobj-22 --file-headers --sections p.exe").succeeds().mentions(&wanted);
    let imported = shop.shell("llvm-readobj-22 --coff-imports p.exe | sed -n 's/^ *Name: //p'");
    let part_of_windows =
        ["kernel32.dll", "oleaut32.dll", "ucrtbase.dll", "user32.dll", "ntdll.dll"];
    let libraries = imported.succeeds().stdout;
    assert!(libraries.lines().all(|it| part_of_windows.contains(&it)), "{libraries}");
}

#[test]
fn a_project_gives_its_icon_version_manifest_and_kind() {
    let program = "uses SysUtils; {$R *.res}
        begin
          {$ifdef WINDOWS}
          if IsConsole or (GetFileVersion(ParamStr(0)) <> $20000) then Halt(1);
          Halt(SizeofResource(HInstance, FindResource(HInstance, 'MAINICON', PChar(14))));
          {$endif}
        end.";
    let shop = Workshop::with(&[("app.lpi", PROJECT), ("app.lpr", program)]);
    shop.write("app.ico", b"\0\0\x01\0\x01\0\x10\x10\0\0\x01\0\x20\0\x03\0\0\0\x16\0\0\0abc");
    shop.wager("build app.lpi").succeeds();
    let wanted = ["WINDOWS_GUI", "SizeOfStackReserve: 2097152", "MANIFEST", "VERSIONINFO"];
    shop.shell("llvm-readobj-22 --file-headers --coff-resources app.exe").mentions(&wanted);
    assert_eq!(shop.wager("run app.lpi").status, Some(20));
    shop.wager("build -Tlinux app.lpi").succeeds();
    assert!(shop.read("app").starts_with(b"\x7FELF"));
}

#[test]
fn debug_information_can_lie_in_a_file_of_its_own() {
    let shop =
        Workshop::with(&[("p.pas", "procedure Stop; begin\nRunError(9) end; begin Stop end.")]);
    shop.wager("build --target=win64 -g -Xg p.pas").succeeds();
    assert!(shop.read("p.exe").len() < shop.read("p.dbg").len());
    shop.shell("gdb -batch -ex 'info line Stop' p.exe").mentions(&["Line 1 of"]);
    shop.wager("run --target=win64 -g -Xg p.pas").mentions(&["Stop,  line 2 of p.pas"]);
}

#[test]
fn a_missing_dll_is_named_when_the_program_starts() {
    let shop = Workshop::with(&[("p.pas", "procedure Go; external 'absent'; begin Go end.")]);
    let finished = shop.shell("unset WINEDEBUG; $WAGER run --target=win64 p.pas");
    assert_ne!(finished.status, Some(0));
    finished.mentions(&["absent.dll"]);
}

#[test]
fn wine_leaves_the_users_prefix_alone() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    shop.shell("WINEPREFIX=$PWD/mine $WAGER run --target=win64 p.pas").prints("hello\r\n");
    assert!(!shop.path("mine").exists());
}

#[test]
fn a_new_project_is_built_and_tested_for_windows() {
    let shop = Workshop::with(&[]);
    shop.wager("new tool --kind=library").succeeds();
    shop.shell(
        "cd tool && $WAGER build --target=win64 && $WAGER test --target=win64 --junit=r.xml",
    )
    .succeeds();
    shop.shell("llvm-readobj-22 --coff-exports tool/bin/tool.dll").mentions(&["Name: greet"]);
    assert!(String::from_utf8_lossy(&shop.read("tool/r.xml")).contains("<testcase"));
}

#[test]
fn fpcs_flags_name_the_system_apart_from_the_processor() {
    let options = "#IFDEF WINDOWS\n-dSEEN\n#ENDIF\n";
    let program = "{$ifndef SEEN} {$error not seen} {$endif} begin end.";
    let shop = Workshop::with(&[("p.pas", program), ("p.cfg", options)]);
    shop.wager("-Twin64 -iTOTP").prints("win64 x86_64\n");
    shop.wager("-Twin64 @p.cfg p.pas").succeeds();
    shop.wager("build --target=win64 -Px86_64 -dSEEN p.pas -o again.exe").succeeds();
    assert!(shop.read("p.exe") == shop.read("again.exe"));
    shop.wager("build --target=win64 -Pi386 p.pas").is_refused(&["`Win64` on i386"]);
}

#[test]
fn too_many_global_variables_are_refused() {
    let program = "var A: array[0..3000000000] of Byte; begin A[Random(9)] := 1; Write(A[1]) end.";
    let shop = Workshop::with(&[("p.pas", program)]);
    for target in ["win64", "x86-64"] {
        shop.wager(&format!("build --target={target} p.pas")).is_refused(&["more than 2 GB"]);
    }
}

#[test]
fn the_win32_widgetset_needs_windows() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    shop.wager("build --widgetset=win32 p.pas").is_refused(&["win32", "--target=win64"]);
}
