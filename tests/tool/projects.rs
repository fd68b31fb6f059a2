//! Lazarus projects and packages.

use crate::workshop::Workshop;

const PROJECT: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<CONFIG>
  <ProjectOptions>
    <PathDelim Value="\"/>
    <General><MainUnit Value="1"/></General>
    <BuildModes Count="2">
      <Item1 Name="Debug" Default="True"/>
      <Item2 Name="Release">
        <CompilerOptions>
          <Target><Filename Value="bin\$(TargetOS)\$NameOnly($(ProjFile))-$(BuildMode)"/></Target>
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
    <SearchPaths><OtherUnitFiles Value="$(ProjOutDir);Units"/></SearchPaths>
    <Other><CustomOptions Value="-dDEBUG $(IDEBuildOptions)"/></Other>
  </CompilerOptions>
</CONFIG>"#;

const PACKAGE: &str = r#"<CONFIG><Package>
  <Name Value="Shapes"/>
  <CompilerOptions>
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
    shop.wager("build app/app.lpi").is_refused(&["package `Shapes`", "--packages"]);
    shop.wager("build --build-mode=Fast app/app.lpi").is_refused(&["`Fast`", "Debug, Release"]);
    shop.wager("build --packages=vendor app/app.lpi -o app/app.lpi")
        .is_refused(&["would overwrite"]);
    shop.write("app/app.lpi", PROJECT.replace("</General>", ""));
    shop.wager("build app/app.lpi").is_refused(&["app.lpi:25:", "malformed XML"]);
    shop.write("app/app.lpi", "<a>".repeat(100_000));
    shop.wager("build app/app.lpi").is_refused(&["nested more than"]);
}

#[test]
fn conditionals_choose_flags_and_folders() {
    let script = "// For each system
        if (TargetOS = 'win64') or defined(Absent) then CustomOptions := '-dWRONG'
        else if FPC_FULLVERSION >= 30200 then begin
          CustomOptions += '-dRIGHT'; UnitPath := 'for/' + TargetOS;
        end;";
    let options = format!(r#"<CompilerOptions><Conditionals Value="{script}"/></CompilerOptions>"#);
    let units = r#"<Units><Unit><Filename Value="main.lpr"/></Unit></Units>"#;
    let project = format!("<CONFIG><ProjectOptions>{units}</ProjectOptions>{options}</CONFIG>");
    let main =
        "uses Local; begin {$ifdef WRONG} Write(0); {$endif} {$ifdef RIGHT} Write(1) {$endif} end.";
    let local = ("for/linux/local.pas", "unit Local; interface implementation end.");
    let workshop = Workshop::with(&[("app.lpi", &project), ("main.lpr", main), local]);
    workshop.wager("run app.lpi").prints("1");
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
