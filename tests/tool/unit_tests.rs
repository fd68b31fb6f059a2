//! `wager test`

use std::process::Command;

use crate::workshop::{WAGER, Workshop};

const CASES: &str = "unit SumTests; {$mode objfpc}
interface
implementation
uses FPCUnit, TestRegistry;
type
  TSums = class(TTestCase)
  published
    procedure Right;
    procedure Wrong;
  end;
procedure TSums.Right; begin AssertEquals(4, 2 + 2) end;
procedure TSums.Wrong; begin AssertEquals(5, 2 + 2) end;
initialization
  RegisterTest(TSums);
end.";

#[test]
fn a_failing_case_fails_the_command() {
    let finished = Workshop::with(&[("sumtests.pas", CASES)]).wager("test sumtests.pas");
    finished.is_refused(&[
        "TSums.Right ... ok",
        "TSums.Wrong ... FAILED",
        "<5>",
        "1 passed, 1 failed",
    ]);
}

#[test]
fn a_filter_chooses_cases() {
    let shop = Workshop::with(&[("Ann's {tests}/sumtests.pas", CASES)]);
    let test = |filter| {
        shop.run(Command::new(WAGER).args([
            "test",
            "Ann's {tests}/sumtests.pas",
            "--filter",
            filter,
        ]))
    };
    test("sums.right").prints("TSums.Right ... ok\n1 passed, 0 failed, 0 ignored\n");
    test("nothing").is_refused(&["no test was run"]);
}

const ODD_CASES: &str = "unit OddTests; {$mode objfpc}
interface
implementation
uses SysUtils, FPCUnit, TestRegistry;
type TOdd = class(TTestCase) published procedure Raises; procedure Skips; procedure Halts; end;
procedure TOdd.Raises; begin raise EConvertError.Create('a<b & \"c\"'#10#0#1#255) end;
procedure TOdd.Skips; begin Ignore('later') end;
procedure TOdd.Halts; begin Halt(3) end;
initialization
  RegisterTest(TOdd);
end.";

#[test]
fn a_junit_report_has_every_kind_of_result() {
    let shop = Workshop::with(&[("sumtests.pas", CASES), ("oddtests.pas", ODD_CASES)]);
    assert_eq!(shop.wager("test sumtests.pas oddtests.pas --junit=out/all.xml").status, Some(3));
    shop.shell("sed 's/ time=\"[0-9.]*\"//' out/all.xml").mentions(&[
        r#"<testsuites tests="5" failures="1" errors="2" skipped="1">"#,
        r#"<testsuite name="TSums" tests="2" failures="1" errors="0" skipped="0">"#,
        r#"<testcase classname="TSums" name="Right"/>"#,
        r#"name="Wrong"><failure type="EAssertionFailedError" message=""#,
        "<error type=\"EConvertError\" message=\"a&lt;b &amp; &quot;c&quot;&#10; \u{FFFD}\u{FFFD}\">",
        r#"name="Skips"><skipped message="later"/>"#,
        r#"name="Halts"><error type="" message="the program ended during this test">"#,
    ]);
    shop.write("sumtests.pas", "unit SumTests; ?");
    shop.wager("test sumtests.pas --junit=out/all.xml").is_refused(&["sumtests.pas:1:"]);
    shop.shell("cat out/all.xml").mentions(&[r#"tests="1" failures="0" errors="1""#]);
}

#[test]
fn tests_get_their_projects_settings() {
    let options = r#"<SearchPaths><OtherUnitFiles Value="src"/></SearchPaths><Other><CustomOptions Value="-dSET"/></Other>"#;
    let shop = Workshop::with(&[
        ("p/app.lpi", &crate::projects::lpi("", options)),
        (
            "p/src/sums.pas",
            "unit Sums; interface {$ifdef SET} const Five = 4; {$endif} implementation end.",
        ),
        ("p/tests/sumtests.pas", &CASES.replace("uses", "uses Sums,").replace("(5,", "(Five,")),
    ]);
    for line in ["test p", "test p/app.lpi p/tests/sumtests.pas"] {
        shop.wager(line).succeeds().mentions(&["2 passed"]);
    }
}

#[test]
fn a_run_that_halts_early_has_failed() {
    let shop = Workshop::with(&[("oddtests.pas", &ODD_CASES.replace("Halt(3)", "Halt(0)"))]);
    let finished = shop.wager("test oddtests.pas --filter=Halts");
    assert_eq!(finished.status, Some(1));
    finished.mentions(&["halted before all tests had run"]);
    shop.wager("test oddtests.pas --junit=oddtests.pas").is_refused(&["would overwrite"]);
}

#[test]
fn a_decorator_that_fails_counts_as_a_test() {
    let unit = "unit Decorated; {$mode objfpc} interface implementation
        uses SysUtils, FPCUnit, TestRegistry, TestDecorator;
        type TCase = class(TTestCase) published procedure Passes; end;
          TBase = class(TTestSetup) procedure OneTimeSetup; override; procedure OneTimeTearDown; override; end;
        procedure TCase.Passes; begin AssertTrue(True) end;
        procedure TBase.OneTimeSetup; begin raise Exception.Create('no database') end;
        procedure TBase.OneTimeTearDown; begin end;
        begin RegisterTest(TCase); RegisterTestDecorator(TBase, TCase) end.";
    let shop = Workshop::with(&[("decorated.pas", unit)]);
    shop.wager("test decorated.pas --junit=all.xml")
        .mentions(&["no database", "1 passed, 1 failed"]);
    shop.shell("cat all.xml").mentions(&[r#"classname="TBase""#, "no database"]);
}
