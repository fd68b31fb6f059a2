//! wager in the place of fpc, for fpmake, lazbuild and the checks of the Lazarus IDE.

use crate::workshop::{HELLO, Workshop};

fn fpmake(name: &str, steps: &str) -> String {
    format!(
        "{{$mode objfpc}}{{$H+}} uses cthreads, fpmkunit; var P: TPackage;
         begin P := Installer.AddPackage('{name}'); P.Version := '1.0'; {steps}; Installer.Run end."
    )
}

#[test]
fn fpmake_installs_packages_that_outlive_their_sources() {
    let words = "P.Dependencies.Add('fcl-base'); P.SourcePath.Add('src'); P.IncludePath.Add('inc');
        P.Options.Add('-dLOUD'); P.Targets.AddImplicitUnit('digits.pas');
        with P.Targets.AddUnit('words.pas') do begin
          Mode := cmObjFPC; ResourceStrings := True; Dependencies.AddInclude('word.inc') end";
    let phrases = "P.Dependencies.Add('words'); P.SupportBuildModes := [bmBuildUnit];
        P.Targets.AddUnit('phrases.pas'); P.Targets.AddProgram('speak.pas')";
    let shop = Workshop::with(&[
        ("words/fpmake.pp", &fpmake("words", words)),
        ("words/inc/word.inc", "{$ifdef LOUD} 'HI' {$else} 'hi' {$endif}"),
        (
            "words/src/digits.pas",
            "unit Digits; interface const Size = SizeOf(Integer); implementation end.",
        ),
        ("words/src/words.lfm", "object Form: TForm end"),
        (
            "words/src/words.pas",
            "unit Words; interface uses Digits, Base64; resourcestring Word = {$I word.inc};
             const Size = Digits.Size; implementation {$R *.lfm} end.",
        ),
        ("phrases/fpmake.pp", &fpmake("phrases", phrases)),
        (
            "phrases/phrases.pas",
            "unit Phrases; interface uses Words; const Twice = 2 * Size; implementation end.",
        ),
        ("phrases/speak.pas", "uses Phrases; begin WriteLn(Twice) end."),
        ("p.pas", "uses Words, Phrases; begin WriteLn(Word, Twice) end."),
    ]);
    let install = "export WAGER_CACHE=$PWD/cache; F=$PWD/fpc; $WAGER as-fpc fpc &&
        for package in words phrases; do (cd $package && $F/fpc -v0 fpmake.pp &&
          ./fpmake install --compiler=$F/fpc --globalunitdir=$F --prefix=$F --baseinstalldir=$F
        ) && rm -r $package || exit; done";
    shop.shell(install).succeeds();
    shop.shell("fpc/bin/speak").prints("8\n");
    shop.shell("WAGER_CACHE=cache fpc/fpc -v0 p.pas && ./p").prints("HI8\n");
    shop.shell("WAGER_CACHE=cache $WAGER run '-Fufpc/units/*/*' p.pas").prints("HI8\n");
    shop.shell("cat fpc/units/*/words/words.rsj")
        .mentions(&[r#"{"hash":1225,"name":"words.word","sourcebytes":[72,73],"value":"HI"}"#]);
    shop.shell("truncate -s -9 fpc/units/*/words/digits.ppu && fpc/fpc p.pas")
        .is_refused(&["digits.ppu", "damaged"]);
}

#[test]
fn lazbuild_builds_a_package_and_then_a_project() {
    let output = r#"<SearchPaths><UnitOutputDirectory Value="lib"/></SearchPaths>"#;
    let package = format!(
        r#"<CONFIG><Package Version="5"><Name Value="Parts"/>
        <CompilerOptions><Version Value="11"/>{output}<Other><CustomOptions Value="-dLOUD"/></Other></CompilerOptions>
        <Files><Item><Filename Value="greeting.pas"/><UnitName Value="Greeting"/></Item></Files>
        <UsageOptions><UnitPath Value="$(PkgOutDir)"/></UsageOptions></Package></CONFIG>"#
    );
    let project = r#"<CONFIG><ProjectOptions><Version Value="12"/><RequiredPackages><Item>
        <PackageName Value="Parts"/><DefaultFilename Value="../parts/parts.lpk" Prefer="True"/></Item></RequiredPackages>
        <Units><Unit><Filename Value="app.lpr"/><IsPartOfProject Value="True"/></Unit></Units>
        </ProjectOptions></CONFIG>"#;
    let greeting =
        "unit Greeting; interface const Text = {$ifdef LOUD} 'HI' {$endif}; implementation end.";
    let shop = Workshop::with(&[
        ("parts/parts.lpk", &package),
        ("parts/greeting.pas", greeting),
        ("app/app.lpi", project),
        ("app/app.lpr", "program app; uses Greeting; begin WriteLn(Text) end."),
    ]);
    shop.wager("as-fpc fpc").succeeds();
    for compiler in ["--pcp=$PWD/settings --compiler=$WAGER", "--pcp=$PWD/fpc/lazarus"] {
        shop.shell(&format!("rm -rf app/app parts/lib; lazbuild {compiler} app/app.lpi"))
            .succeeds();
        shop.shell("app/app").prints("HI\n");
        shop.shell("cat parts/lib/greeting.ppu").mentions(&["wager unit file"]);
    }
}

#[test]
fn the_stand_in_shows_the_ide_a_configuration_and_unit_files() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    shop.shell("$WAGER as-fpc \"it's here\"").succeeds().mentions(&["it's here/fpc"]);
    let setup = shop.shell("it*/fpc -va").succeeds();
    setup.mentions(&["Reading options from file /", "it's here/fpc.cfg\n", "-linux/rtl/\n"]);
    assert!(!setup.stdout.contains("/rtl/linux/"), "system.pp would hide system.ppu: {setup:?}");
    shop.shell("ls it*/units/*/rtl").mentions(&["classes.ppu", "system.ppu"]);
    shop.shell("it*/fpc p.pas && ./p").prints("hello\n");
}

#[test]
fn the_stand_in_keeps_what_the_user_wrote() {
    let shop = Workshop::with(&[("bin/fpc", "the real one")]);
    shop.wager("as-fpc bin").is_refused(&["bin is not empty"]);
    assert_eq!(shop.read("bin/fpc"), b"the real one");
    shop.wager("as-fpc new").succeeds();
    shop.write("new/fpc.cfg", "-dMINE");
    shop.wager("as-fpc new").succeeds();
    assert_eq!(shop.read("new/fpc.cfg"), b"-dMINE");
}
