//! Lazarus projects and packages: what is wager's own, and what it refuses.

use crate::workshop::{HELLO, Workshop};

const PROJECT: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<CONFIG>
  <ProjectOptions>
    <PathDelim Value="\"/>
    <General><MainUnit Value="1"/></General>
    <BuildModes Count="2">
      <Item1 Name="Debug" Default="True"/>
      <Item2 Name="Release">
        <CompilerOptions>
          <Version Value="11"/>
          <Target><Filename Value="bin\$(TargetOS)\$NameOnly($Project(InfoFile))-$(BuildMode)"/></Target>
          <SearchPaths><OtherUnitFiles Value="units"/></SearchPaths>
          <Parsing><SyntaxOptions><SyntaxMode Value="Delphi"/></SyntaxOptions></Parsing>
        </CompilerOptions>
      </Item2>
      <SharedMatrixOptions>
        <Item1 Modes="Test,Release" Value="-dADDED"/>
        <Item2 Modes="Release" Targets="*,-#project" Value="-dDEBUG"/>
      </SharedMatrixOptions>
    </BuildModes>
    <RequiredPackages><Item><PackageName Value="Shapes"/></Item></RequiredPackages>
    <Units>
      <Unit><Filename Value="units\local.pas"/></Unit>
      <Unit><Filename Value="Main.lpr"/></Unit>
    </Units>
  </ProjectOptions>
  <CompilerOptions>
    <Version Value="11"/>
    <SearchPaths><OtherUnitFiles Value="$(ProjOutDir);Units"/></SearchPaths>
    <Other><CustomOptions Value="-dDEBUG $(IDEBuildOptions)"/></Other>
  </CompilerOptions>
</CONFIG>"#;

const PACKAGE: &str = r#"<CONFIG><Package>
  <Name Value="Shapes"/>
  <CompilerOptions>
    <Version Value="11"/>
    <SearchPaths><OtherUnitFiles Value="src"/><IncludeFiles Value="inc"/></SearchPaths>
    <Parsing><SyntaxOptions><SyntaxMode Value="TP"/></SyntaxOptions></Parsing>
  </CompilerOptions>
  <RequiredPkgs><Item><PackageName Value="FCL"/></Item><Item><PackageName Value="Shapes"/></Item></RequiredPkgs>
  <UsageOptions><CustomOptions Value="-dHAS_SHAPES"/></UsageOptions>
</Package></CONFIG>"#;

const MAIN: &str = "uses Local, Square; {$R *.res}
begin
  Write(Sides, SizeOf(Integer), PackageInteger);
  {$ifdef DEBUG} Write(' debug'); {$endif}
  {$ifdef FPC_DELPHI} Write(' delphi'); {$endif}
  {$ifdef ADDED} Write(' added'); {$endif}
  {$ifdef HAS_SHAPES} Write(' shapes'); {$endif}
end.";

fn project() -> Workshop {
    Workshop::with(&[
        ("app/app.lpi", PROJECT),
        ("app/main.lpr", MAIN),
        ("app/units/local.pas", "unit Local; interface implementation end."),
        ("vendor/shapes/shapes.lpk", PACKAGE),
        (
            "vendor/shapes/src/square.pas",
            "unit Square; interface {$I sides.inc} implementation end.",
        ),
        (
            "vendor/shapes/inc/sides.inc",
            "const Sides = 4 {$ifdef DEBUG} + 1 {$endif}; PackageInteger = SizeOf(Integer);",
        ),
    ])
}

#[test]
fn a_project_and_its_packages_each_keep_their_options() {
    project()
        .shell("$WAGER build --packages=vendor app/app.lpi && app/main")
        .prints("442 debug shapes");
}

#[test]
fn a_build_mode_replaces_the_options() {
    let line = "$WAGER build --packages=vendor --build-mode=release app/app.lpi && app/bin/linux/app-Release";
    project().shell(line).prints("542 delphi added shapes");
}

#[test]
fn faults_in_a_project_are_named() {
    let shop = project();
    shop.wager("build app/app.lpi").is_refused(&["app.lpi:21:", "package `Shapes`", "--packages"]);
    shop.wager("build --build-mode=Fast app/app.lpi").is_refused(&["`Fast`", "Debug, Release"]);
    shop.wager("build --packages=vendor app/app.lpi -o app/app.lpi")
        .is_refused(&["would overwrite"]);
    shop.write("app/app.lpi", PROJECT.replace("</General>", ""));
    shop.wager("build app/app.lpi").is_refused(&["app.lpi:26:", "malformed XML"]);
    shop.write("app/app.lpi", "<a>".repeat(100_000));
    shop.wager("build app/app.lpi").is_refused(&["is never closed"]);
}

/// A project whose main file is `app.lpr`, with more in its `ProjectOptions` and `CompilerOptions`.
pub fn lpi(project: &str, options: &str) -> String {
    let units = r#"<Units><Unit><Filename Value="app.lpr"/></Unit></Units>"#;
    format!(
        "<CONFIG><ProjectOptions>{units}\n{project}</ProjectOptions>\n\
         <CompilerOptions><Version Value=\"11\"/>\n{options}</CompilerOptions></CONFIG>"
    )
}

fn requiring(name: &str, more: &str) -> String {
    format!(
        r#"<RequiredPackages><Item><PackageName Value="{name}"/>{more}</Item></RequiredPackages>"#
    )
}

#[test]
fn a_setting_that_cannot_be_followed_is_named_at_its_place() {
    for (setting, complaint) in [
        (
            r#"<Linking><Debugging><GenGProfCode Value="True"/></Debugging></Linking>"#,
            "GenGProfCode",
        ),
        (r#"<CodeGeneration><TargetOS Value="darwin"/></CodeGeneration>"#, "`darwin`"),
        (r#"<CodeGeneration><TargetCPU Value="m68k"/></CodeGeneration>"#, "`m68k`"),
        (r#"<CodeGeneration><Subtarget Value="uno"/></CodeGeneration>"#, "Subtarget `uno`"),
        (
            r#"<Parsing><SyntaxOptions><SyntaxMode Value="GPC"/></SyntaxOptions></Parsing>"#,
            "SyntaxMode",
        ),
        (r#"<Other><CustomOptions Value="-dA -Cb"/></Other>"#, "big-endian"),
        (r#"<Other><CompilerPath Value="pas2js"/></Other>"#, "`pas2js`"),
        (r#"<Other><CustomOptions Value="@absent.cfg"/></Other>"#, "absent.cfg"),
        (
            r#"<Other><ExecuteBefore><Command Value="false"/></ExecuteBefore></Other>"#,
            "--skip-commands",
        ),
        (
            r#"<SearchPaths><UnitOutputDirectory Value="$(ProjOutDir)/a"/></SearchPaths>"#,
            "without end",
        ),
    ] {
        let shop = Workshop::with(&[("app.lpi", &lpi("", setting)), ("app.lpr", HELLO)]);
        shop.wager("build --message-format=fpc app.lpi").is_refused(&["app.lpi(4,", complaint]);
        assert!(!shop.path("app").exists());
    }
}

#[test]
fn the_command_line_has_the_last_word() {
    let options = r#"<Target><Filename Value="bin/$(TargetCPU)"/></Target>
        <CodeGeneration><TargetOS Value="win64"/></CodeGeneration>
        <Other><CustomOptions Value="-dOWN"/></Other>"#;
    let main = "begin {$ifdef OWN} Write('own') {$endif}; Write(SizeOf(Pointer)) end.";
    let shop = Workshop::with(&[("p/app.lpi", &lpi("", options)), ("p/app.lpr", main)]);
    shop.wager("run --target=i386 -uOWN p").prints("4");
    shop.shell("$WAGER build -Pi386 p && ls p/bin").prints("i386\n");
    shop.shell("$WAGER build --target=x86-64 p -o here && ./here").prints("own8");
}

#[test]
fn checking_runs_no_command() {
    let options = r#"<Other><ExecuteBefore><Command Value="touch ran"/></ExecuteBefore></Other>"#;
    let shop = Workshop::with(&[("app.lpi", &lpi("", options)), ("app.lpr", HELLO)]);
    shop.shell("$WAGER check && $WAGER build --skip-commands && test ! -e ran").succeeds();
    shop.shell("$WAGER build && test -e ran").succeeds();
}

#[test]
fn a_folders_name_stays_text_in_flags_and_commands() {
    let options = r#"<Other><CustomOptions Value="-Fi$(ProjPath)inc"/>
        <ExecuteBefore><Command Value="cp $(ProjPath)seed $(ProjPath)inc/made.inc"/></ExecuteBefore></Other>"#;
    let shop = Workshop::with(&[]);
    let main = "begin Write({$I made.inc}) end.";
    for (name, text) in
        [("app.lpi", &*lpi("", options)), ("app.lpr", main), ("seed", "7"), ("inc/.keep", "")]
    {
        shop.write(&format!("Ann's $(TargetOS) \"work\"/{name}"), text);
    }
    shop.shell("$WAGER run Ann*").prints("7");
}

#[test]
fn a_required_version_chooses_among_packages() {
    let kit = |major| {
        format!(
            r#"<CONFIG><Package><Name Value="Kit"/><Version Major="{major}"/></Package></CONFIG>"#
        )
    };
    let part = |text| format!("unit Part; interface const Age = '{text}'; implementation end.");
    let shop = Workshop::with(&[
        ("app/app.lpi", &lpi(&requiring("Kit", r#"<MinVersion Major="2" Valid="True"/>"#), "")),
        ("app/app.lpr", "uses Part; begin Write(Age) end."),
        ("all/a/kit.lpk", &kit(1)),
        ("all/a/part.pas", &part("old")),
        ("all/b/kit.lpk", &kit(2)),
        ("all/b/part.pas", &part("new")),
    ]);
    shop.wager("run app --packages=all").prints("new");
    shop.wager("run app --packages=all/a").is_refused(&["must be 2.0.0.0 or later", "is 1.0.0.0"]);
}

#[test]
fn a_package_is_checked_through_the_unit_that_lazarus_would_write() {
    let package = r#"<CONFIG><Package><Name Value="Kit"/><Files>
        <Item><Filename Value="part.pas"/></Item>
        <Item><Filename Value="windowsonly.pas"/><AddToUsesPkgSection Value="False"/></Item>
        </Files></Package></CONFIG>"#;
    let part = "unit Part; interface implementation end.";
    let shop =
        Workshop::with(&[("kit.lpk", package), ("part.pas", part), ("windowsonly.pas", "?")]);
    shop.wager("check kit.lpk").succeeds();
    shop.write("part.pas", part.replace("interface", "interface const A = B;"));
    shop.wager("check kit.lpk").is_refused(&["part.pas:1:"]);
}

#[test]
fn a_stale_form_include_is_renewed_in_memory() {
    let main = "uses Classes, LResources; type TStore = class(TDataModule) end;
        begin {$I app.lrs} Write(TStore.Create(nil).Tag) end.";
    let shop = Workshop::with(&[
        ("app.lpi", &lpi(&requiring("LCLBase", ""), "")),
        ("app.lpr", main),
        ("app.lfm", "object Store: TStore\n  Tag = 5\nend\n"),
        ("app.lrs", "Write('kept'); Halt;"),
    ]);
    shop.shell("touch -d yesterday app.lfm && $WAGER run").prints("kept");
    shop.shell("touch -d 'last week' app.lrs && $WAGER run && cat app.lrs")
        .prints("5Write('kept'); Halt;");
    shop.write("app.lfm", "object Store: TStore\n  Tag 5\nend\n");
    shop.wager("check").is_refused(&["app.lfm:2:"]);
}

#[test]
fn the_version_of_lazarus_is_read_where_each_keeps_it() {
    let options = r#"<Conditionals Value="CustomOptions := '-Sm -dV:=' + Laz_FullVersion;"/>"#;
    for (file, text, number) in [
        ("ide/version.inc", "'2.2.6+dfsg2-2'", "2020600"),
        ("ide/packages/ideconfig/version.inc", "'4.0RC1'", "4000000"),
    ] {
        let shop =
            Workshop::with(&[("app.lpi", &lpi("", options)), ("app.lpr", "begin Write(V) end.")]);
        shop.write("laz/lcl/forms.pp", "");
        shop.write(&format!("laz/{file}"), text);
        shop.wager("run --lazarus-source=laz").prints(number);
    }
}

#[test]
fn packages_are_found_in_the_repository_and_through_lazarus() {
    let workshop = project();
    let links = format!(
        r#"<CONFIG><UserPkgLinks><Item1><Name Value="Shapes"/><Filename Value="{}"/></Item1></UserPkgLinks></CONFIG>"#,
        workshop.path("vendor/shapes/shapes.lpk").display()
    );
    workshop.write("home/.lazarus/packagefiles.xml", links);
    workshop.shell("HOME=$PWD/home $WAGER check app/app.lpi").succeeds();
    workshop.write(".git/HEAD", "");
    workshop.wager("check app/app.lpi").succeeds();
}

#[test]
fn a_project_describes_its_version_its_icon_and_listed_files() {
    let project = r#"<CONFIG><ProjectOptions>
        <General><Icon Value="0"/><Resources Count="1">
          <Resource_0 FileName="note.txt" Type="RCDATA" ResourceName="Note"/></Resources></General>
        <VersionInfo><UseVersionInfo Value="True"/><MajorVersionNr Value="2"/><BuildNr Value="7"/>
          <StringTable ProductName="Café"/></VersionInfo>
        <Units><Unit><Filename Value="app.lpr"/></Unit></Units></ProjectOptions></CONFIG>"#;
    let program = "uses cwstring, FileInfo; {$R *.res}
        function Size(Name, Kind: PChar): Integer;
        begin Result := SizeofResource(HInstance, FindResource(HInstance, Name, Kind)) end;
        begin
          DefaultSystemCodePage := CP_UTF8;
          with TFileVersionInfo.Create(nil) do
          begin
            ReadFileInfo;
            WriteLn(VersionStrings.Values['FileVersion'], ' ', VersionStrings.Values['ProductName']);
          end;
          Write(Size('NOTE', RT_RCDATA), ' ', Size('MAINICON', RT_GROUP_ICON), ' ', Size(PChar(1), RT_ICON));
        end.";
    let shop = Workshop::with(&[("app.lpi", project), ("app.lpr", program), ("note.txt", "hello")]);
    shop.write("app.ico", b"\0\0\x01\0\x01\0\x10\x10\0\0\x01\0\x20\0\x03\0\0\0\x16\0\0\0abc");
    shop.shell("LC_ALL=C.UTF-8 $WAGER run app.lpi").prints("2.0.0.7 Café\n5 20 3");
}
