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
