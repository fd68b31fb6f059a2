//! Every message names a line of the user's.

use super::check;
use crate::workshop::Workshop;

#[test]
fn an_error_in_a_generic_of_the_library_is_put_where_it_is_specialised() {
    let program = "uses Fgl; type R = record A: Byte end;
L = TFPGList<R>;
begin L.Create.IndexOf(Default(R)) end.";
    let finished =
        Workshop::with(&[("p.pas", program)]).wager("build -Mdelphi --message-format=fpc p.pas");
    finished.is_refused(&["p.pas(2,5) Error: there is no operator <>", "fgl.pp("]);
}

#[test]
fn an_error_in_an_instance_points_past_other_generics_to_its_first_use() {
    let program = "type A<T> = class procedure M(X: T); end; B<T> = class F: A<T> end;
procedure A<T>.M(X: T); begin X := X + 1 end;
var V: B<TObject>; W: A<TObject>;
begin end.";
    check("--message-format=fpc", program).is_refused(&["p.pas(2,36) Error", "p.pas(3,8) Hint"]);
}

#[test]
fn an_error_that_no_line_causes_is_put_at_the_start_of_the_program() {
    check("--message-format=fpc -FaAbsent", "begin end.")
        .is_refused(&["p.pas(1,1) Error: cannot find"]);
}

#[test]
fn a_member_that_with_supplies_is_placed_where_it_is_named() {
    let program = "var R: record A: Byte end; S: string; begin with R do
S := A end.";
    check("--message-format=fpc", program).is_refused(&["p.pas(2,6) Error"]);
}

#[test]
fn an_error_in_a_library_unit_names_the_uses_that_leads_to_it() {
    check("--message-format=fpc --target esp32c3", "uses Process; begin end.")
        .is_refused(&["p.pas(1,6) Hint"]);
}
