//! Routines whose parameters, result and globals are often one variable. Each writes through some of
//! those names and shows the others, which tells what was copied and when.

use std::fmt::Write;

use crate::comparison::compare_with_fpc;
use crate::program::Program;
use crate::random::Random;

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..1, program);
}

const ROUTINES: usize = 16;
const MODES: [&str; 6] = ["", "const ", "const ", "constref ", "var ", "out "];

/// In the statements, `$` is the variable and `#` a number from 1 to 9. Managed values come from
/// pools that outlive the call, since a `const` parameter holds no reference.
#[derive(Clone, Copy)]
struct Kind {
    definition: &'static str,
    /// Each gives some part a value. Together they give every part one.
    stores: &'static [&'static str],
    /// Arguments for `Write`.
    shown: &'static str,
}

const fn kind(
    definition: &'static str,
    stores: &'static [&'static str],
    shown: &'static str,
) -> Kind {
    Kind { definition, stores, shown }
}

const TWO_FIELDS: &[&str] = &["$.A := #", "$.B := #"];
const TWO_ELEMENTS: &[&str] = &["$[0] := #", "$[1] := #"];
const TEXT_AND_NUMBER: &[&str] = &["$.A := Texts[#]", "$.B := #"];

const KINDS: &[Kind] = &[
    kind("Byte", &["$ := #"], "$"),
    kind("Int64", &["$ := #"], "$"),
    kind("Extended", &["$ := #"], "$:0:0"),
    kind("Currency", &["$ := #"], "$:0:0"),
    kind("AnsiString", &["$ := Texts[#]"], "$"),
    kind("UnicodeString", &["$ := 'wide#'"], "$"),
    kind("ShortString", &["$ := 'short#'", "$[2] := '#'"], "$"),
    kind("string[3]", &["$ := 's#'"], "$"),
    kind(
        "Variant",
        &["$ := #"],
        "TVarData($).VType, TVarData($).VByte * Ord(TVarData($).VType > 0)",
    ),
    kind("IUnknown", &["$ := Objects[#]"], "NumberOf($)"),
    kind("array of Byte", &["$ := Lists[#]"], "Length($)"),
    kind("set of 0..15", &["$ := [#]", "Include($, #)"], "Members($)"),
    kind("set of Byte", &["$ := [#]", "Include($, #)"], "Members($)"),
    kind("procedure of object", &["TMethod($).Code := Pointer(#)"], "PtrUInt(TMethod($).Code)"),
    kind("array[0..1] of Byte", TWO_ELEMENTS, "$[0], $[1]"),
    kind("array[0..1] of Int64", TWO_ELEMENTS, "$[0], $[1]"),
    kind("array[0..1] of string", &["$[0] := Texts[#]", "$[1] := Texts[#]"], "$[0], $[1]"),
    kind("record A, B: Byte end", TWO_FIELDS, "$.A, $.B"),
    kind("record A, B: LongInt end", TWO_FIELDS, "$.A, $.B"),
    kind("record A: LongInt; C: Single; B: LongInt end", TWO_FIELDS, "$.A, $.B"),
    kind("record A, B: Int64 end", TWO_FIELDS, "$.A, $.B"),
    kind("record A, B: Double end", TWO_FIELDS, "$.A:0:0, $.B:0:0"),
    kind("record A, C, B: Int64 end", TWO_FIELDS, "$.A, $.B"),
    kind("record A: Extended end", &["$.A := #"], "$.A:0:0"),
    kind("packed record A: Byte; B: LongInt end", TWO_FIELDS, "$.A, $.B"),
    kind("packed record A: Word; B: Byte end", TWO_FIELDS, "$.A, $.B"),
    kind("bitpacked record A, B: 0..31 end", TWO_FIELDS, "$.A, $.B"),
    kind("record case Byte of 0: (A, B: Int64); 1: (C: Double) end", TWO_FIELDS, "$.A, $.B"),
    kind("record A: string[6]; B: Byte end", TEXT_AND_NUMBER, "$.A, $.B"),
    kind("record A: string; B: Byte end", TEXT_AND_NUMBER, "$.A, $.B"),
    kind("record A: string; C, B: Int64 end", TEXT_AND_NUMBER, "$.A, $.B"),
    kind("object A, B: Byte end", TWO_FIELDS, "$.A, $.B"),
    kind("object A: string; B: Byte end", TEXT_AND_NUMBER, "$.A, $.B"),
];

const PRELUDE: &str = "\
{$mode objfpc}{$H+}
uses Variants;
type TBytes = set of Byte;
var
  Texts: array[1..9] of string;
  Lists: array[1..9] of array of Byte;
  Objects: array[1..9] of IUnknown;

function NumberOf(const Sought: IUnknown): Integer;
begin
  Result := 9;
  while (Result > 0) and (Objects[Result] <> Sought) do Dec(Result);
end;

function Members(Bytes: TBytes): string;
var Member: Byte;
begin
  Result := '';
  for Member in Bytes do Result := Result + Chr(48 + Member);
end;

procedure FillPools;
var I: Integer;
begin
  for I := 1 to 9 do begin
    Texts[I] := 'text' + Chr(48 + I);
    SetLength(Lists[I], I);
    Objects[I] := TInterfacedObject.Create;
  end;
end;
";

fn program(seed: u64) -> Program {
    let (mut random, mut text) = (Random::new(seed), PRELUDE.to_owned());
    for number in 0..ROUTINES {
        let kind = random.pick(KINDS);
        text += &Case { random: &mut random, kind, number }.text();
    }
    let calls: String = (0..ROUTINES).map(|number| format!("  Run{number};\n")).collect();
    Program::new(format!("{text}begin\n  FillPools;\n{calls}end.\n"))
}

/// A type, a routine that takes it, and a caller.
struct Case<'r> {
    random: &'r mut Random,
    kind: Kind,
    number: usize,
}

impl Case<'_> {
    fn text(mut self) -> String {
        let (number, definition) = (self.number, self.kind.definition);
        let modes: Vec<_> =
            (0..2 + self.random.below(6)).map(|_| self.random.pick(&MODES)).collect();
        let has_result = self.random.one_in(2);
        let (routine, caller) =
            (self.routine(&modes, has_result), self.caller(modes.len(), has_result));
        format!("\ntype T{number} = {definition};\nvar G{number}: T{number};\n{routine}{caller}")
    }

    fn routine(&mut self, modes: &[&str], has_result: bool) -> String {
        let number = self.number;
        let mut names: Vec<_> = (0..modes.len()).map(|index| format!("P{index}")).collect();
        let parameters =
            modes.iter().zip(&names).map(|(mode, name)| format!("{mode}{name}: T{number}"));
        let parameters = parameters.collect::<Vec<_>>().join("; ");
        let writable = names.iter().zip(modes).filter(|(_, mode)| !mode.starts_with("const"));
        let mut writable: Vec<_> = writable.map(|(name, _)| name.clone()).collect();
        let mut text = match has_result {
            true => format!(
                "function F{number}({parameters}): T{number};\nbegin\n{}",
                self.filling("Result")
            ),
            false => format!("procedure F{number}({parameters});\nbegin\n"),
        };
        for list in [&mut names, &mut writable] {
            list.push(format!("G{number}"));
            list.extend(has_result.then(|| "Result".to_owned()));
        }
        for _ in 0..3 {
            let (target, store) = (self.random.pick(&writable), self.random.pick(self.kind.stores));
            text += &match self.random.one_in(3) {
                true => format!("  {target} := {};\n", self.random.pick(&names)),
                false => self.statement(store, &target),
            };
            text += &self.showing(&names);
        }
        text + "end;\n"
    }

    fn caller(&mut self, count: usize, has_result: bool) -> String {
        let number = self.number;
        let names = [format!("G{number}"), "Local".into(), "Holder.Field".into()];
        let mut text = format!(
            "procedure Run{number};\nvar Local: T{number}; Holder: record Field: T{number} end;\nbegin\n"
        );
        names.iter().for_each(|name| text += &self.filling(name));
        let choices = self.random.some(&names, 2);
        let arguments: Vec<_> = (0..count).map(|_| self.random.pick(&choices)).collect();
        let target = if has_result { self.random.pick(&names) + " := " } else { String::new() };
        _ = writeln!(text, "  {target}F{number}({});", arguments.join(", "));
        text + &self.showing(&names) + "end;\n"
    }

    fn statement(&mut self, store: &str, name: &str) -> String {
        let value = (1 + self.random.below(9)).to_string();
        format!("  {};\n", store.replace('$', name).replace('#', &value))
    }

    fn filling(&mut self, name: &str) -> String {
        self.kind.stores.iter().map(|store| self.statement(store, name)).collect()
    }

    fn showing(&self, names: &[String]) -> String {
        let shown = names
            .iter()
            .map(|name| format!(", ' {name}=', {}", self.kind.shown.replace('$', name)));
        format!("  WriteLn('F{}'{});\n", self.number, shown.collect::<String>())
    }
}
