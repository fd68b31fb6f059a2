//! wager in the place of fpc.

use crate::workshop::{HELLO, Workshop};

const GREETING: &str = "unit Greeting; interface const Text = {$I text.inc}; implementation end.";

#[test]
fn a_makefiles_command_builds() {
    let program = "uses Greeting; var S: string; begin S := Text; WriteLn(S, SizeOf(S) < 256, SizeOf(Integer)) end.";
    let text = "{$if defined(LOUD) and not defined(QUIET)} 'HI' {$else} 'hi' {$endif}";
    let shop = Workshop::with(&[
        ("p.pas", program),
        ("lib/a/greeting.pas", GREETING),
        ("inc/text.inc", text),
        ("bin/.keep", ""),
    ]);
    let flags = "-B -l -vewnhi -MObjFPC -Scghi -CX -Cirot -O1 -OoREGVAR -gl -XX -Xs -Tlinux -k--no-undefined \
        '-Fulib/*' -Fiinc -FUunits -FEbin -oapp -dLOUD -dQUIET -uQUIET";
    shop.shell(&format!("$WAGER {flags} p.pas && bin/app")).prints("HITRUE4\n");
}

#[test]
fn messages_take_fpcs_form() {
    let shop = Workshop::with(&[("p.pas", "begin\n  if then\nend.")]);
    let finished = shop.wager("p.pas");
    assert!(
        finished.stdout.starts_with("p.pas(2,6) Error: expected an expression"),
        "{finished:?}"
    );
    finished.is_refused(&["Fatal: "]);
}

#[test]
fn unknown_flags_are_errors() {
    let shop = Workshop::with(&[("p.pas", HELLO)]);
    for flag in ["-Z", "-Sq", "-Cz", "-Fq", "-Mcobol", "-iQ", "-Oz", "-Xz"] {
        shop.wager(&format!("{flag} p.pas")).is_refused(&[flag]);
    }
    shop.wager("-Tdarwin p.pas").is_refused(&["darwin"]);
}

#[test]
fn a_flag_that_would_change_the_program_is_followed_or_refused() {
    let shop =
        Workshop::with(&[("p.pas", "begin {$ifdef FPC_LINK_SMART} Write('smart') {$endif} end.")]);
    for flag in [
        "-pg",
        "-Cb",
        "-Crb",
        "-Caaix",
        "-sh",
        "-XMstart",
        "-XLAa=b",
        "-OaRECORDMAX=4",
        "-tuno",
        "-gc",
    ] {
        shop.wager(&format!("{flag} p.pas")).is_refused(&[flag, "is not supported"]);
    }
    shop.wager("-Tembedded p.pas").is_refused(&["`embedded` on x86_64"]);
    for flag in ["-Cn", "-s", "-E"] {
        shop.shell(&format!("$WAGER {flag} p.pas && test ! -e p")).succeeds();
    }
    shop.wager("run -XXs p.pas").prints("smart");
}

#[test]
fn a_unit_without_its_source_is_explained() {
    let shop = Workshop::with(&[("p.pas", "uses Secret; begin end."), ("lib/secret.ppu", "")]);
    shop.wager("-Fulib p.pas").is_refused(&["lib/secret.ppu", "needs the source"]);
}

#[test]
fn queries_are_answered() {
    let shop = Workshop::with(&[]);
    shop.wager("-iV").prints("3.2.2\n");
    shop.wager("-Pi386 -iWTOTP").prints("3.2.2 linux i386\n");
}

#[test]
fn option_files_hold_flags_and_conditionals() {
    let options = "# a comment\r\n#DEFINE A\r\n#IFDEF A\r\n-Fumy lib\r\n#ELSE\r\n-Z\r\n#ENDIF\r\n@more.cfg\r\n";
    let shop = Workshop::with(&[
        ("p.pas", "uses Greeting; begin WriteLn(Text) end."),
        ("my lib/greeting.pas", GREETING),
        ("linux/text.inc", "'found'"),
        ("main.cfg", options),
        ("more.cfg", "; old line endings\r-Fi$fpcos\r"),
        ("typo.cfg", "-O2\ndDEBUG"),
        ("loop.cfg", "@loop.cfg"),
    ]);
    shop.wager("run @main.cfg p.pas").prints("found\n");
    shop.wager("@typo.cfg p.pas").is_refused(&["typo.cfg:2:", "not a flag"]);
    shop.wager("@loop.cfg p.pas").is_refused(&["loop.cfg", "without end"]);
}

#[test]
fn the_users_flags_do_not_reach_the_library() {
    let program = "uses BaseUnix; begin WriteLn(FpGetPid > 0) end.";
    Workshop::with(&[("p.pas", program)])
        .wager("run -Mdelphi -Sh -uUNIX -Sew p.pas")
        .prints("TRUE\n");
}

/// Each step names only the folder that the one before wrote to, as with fpc's unit files.
#[test]
fn make_builds_a_unit_and_then_a_program() {
    let makefile = "app: p.pas units\n\t$(FPC) -Fuunits -oapp p.pas\n\
        units:\n\tmkdir units\n\tcd lib && $(FPC) -Mobjfpc -dLOUD -Fiinc -FU../units src/all.pas\n";
    let shop = Workshop::with(&[
        ("Makefile", makefile),
        ("p.pas", "uses Greeting; begin WriteLn(Text, SizeOf(Integer)) end."),
        ("lib/src/all.pas", "unit All; interface uses Greeting; implementation end."),
        ("lib/src/greeting.pas", GREETING),
        ("lib/inc/text.inc", "{$ifdef LOUD} SizeOf(Integer) {$endif}"),
    ]);
    shop.shell("MAKEFLAGS= make -s FPC=$WAGER && ./app").prints("42\n");
    shop.write("units/all.wager", "-Z");
    shop.wager("-Fuunits p.pas").is_refused(&["units/all.wager", "build its unit again"]);
}

#[test]
fn lazarus_learns_the_symbols_and_folders() {
    let setup = ["Macro FPC_FULLVERSION set to 30202", "Macro defined: CPUI386", "/rtl/objpas/\n"];
    let shop = Workshop::with(&[("empty.pas", "")]);
    shop.wager("-Pi386 -va").succeeds().mentions(&setup);
    shop.wager("-Pi386 -va empty.pas").mentions(&setup);
}

#[test]
fn the_source_sees_which_processor_was_named() {
    let symbols =
        ["CPUATHLON64", "CPUCOREAVX", "CPUX86_HAS_POPCNT", "CPUX86_HAS_FMA", "FPUSSE64", "FPUAVX"];
    let tests = symbols.map(|it| format!("{{$ifdef {it}}} Write('{it} '); {{$endif}}")).concat();
    let shop = Workshop::with(&[("p.pas", &format!("begin {tests} end."))]);
    shop.wager("run p.pas").prints("CPUATHLON64 FPUSSE64 ");
    shop.wager("run -CpCoreAvx -CfAVX p.pas").prints("CPUCOREAVX CPUX86_HAS_POPCNT FPUAVX ");
    shop.wager("run -CfNOPE p.pas").is_refused(&["-CfNOPE", "SSE64"]);
}

#[test]
fn each_t_after_g_chooses_another_pattern() {
    let text = "procedure Show; var B: Byte; begin Write(B {$ifopt D+}, 'D' {$endif}) end; begin Show end.";
    let shop = Workshop::with(&[("p.pas", text)]);
    for (flags, printed) in
        [("-gt", "85D"), ("-gtt", "170D"), ("-gt -gltt", "239D"), ("-gtt -g-t", "85D")]
    {
        shop.wager(&format!("run -v0 {flags} p.pas")).prints(printed);
    }
}

#[test]
fn files_in_an_iso_heading_are_named_after_their_variables_on_request() {
    let text = "program P(Log); var Log: Text; begin Rewrite(Log); WriteLn(Log, 'noted') end.";
    let shop = Workshop::with(&[("p.pas", text)]);
    shop.wager("run -Miso p.pas").prints("noted\n");
    shop.shell("$WAGER run -Miso -Sr p.pas && echo in file && cat LOG.txt")
        .prints("in file\nnoted\n");
}
