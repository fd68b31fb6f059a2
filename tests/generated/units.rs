//! Graphs of units with cycles. Each tells when it starts and ends, and what the names that several
//! of them declare mean in it.

use std::fmt::Write;

use crate::comparison::compare_with_fpc;
use crate::program::Program;
use crate::random::Random;

const UNITS: usize = 9;

/// Declares a generic class, which tells when each of its instances starts and ends.
const COMMON: &str = "unit common; {$mode objfpc}{$H+}
interface
type
  TPlain = class end;
  generic TBox<T> = class
    class constructor Start;
    class destructor Stop;
    class function Size: Integer;
  end;
const Shared = 'common';
function Chosen(Value: Int64): string; overload;
implementation
class constructor TBox.Start; begin WriteLn('start box ', SizeOf(T)) end;
class destructor TBox.Stop; begin WriteLn('stop box ', SizeOf(T)); Flush(Output) end;
class function TBox.Size: Integer; begin Result := SizeOf(T) end;
function Chosen(Value: Int64): string; begin Result := 'common' end;
end.
";

/// What a unit may declare, in its interface and in its implementation. `#` is its number.
const PARTS: [(&str, &str); 7] = [
    ("const Shared = 'u#';", ""),
    ("", "const Shared = 'hidden u#';"),
    (
        "type THelper# = class helper for TPlain class function ClassName: string; end;",
        "class function THelper#.ClassName: string; begin Result := 'helper u#' end;",
    ),
    (
        "type TOwn# = class class constructor Start; class destructor Stop; end;",
        "class constructor TOwn#.Start; begin WriteLn('start class u#') end;
class destructor TOwn#.Stop; begin WriteLn('stop class u#'); Flush(Output) end;",
    ),
    (
        "",
        "type TInner# = class class constructor Start; end;
class constructor TInner#.Start; begin WriteLn('start hidden class u#') end;",
    ),
    (
        "function Chosen(Value: <I>): string; <overload>",
        "function Chosen(Value: <I>): string; begin Result := 'u#' end;",
    ),
    (
        "type TKey# = array[0..#] of Byte; TBox# = specialize TBox<TKey#>;",
        "function BoxSize: Integer; begin Result := TBox#.Size end;",
    ),
];

const REPORT: &str = "Shared, ' ', TPlain.ClassName, ' ', Chosen(Byte(1))";

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..4, program);
}

fn program(seed: u64) -> Program {
    let mut random = Random::new(seed);
    let all: Vec<usize> = (0..UNITS).collect();
    let count = 1 + random.below(3);
    let uses = uses_clause(&["common"], &random.some(&all, count));
    let main = format!("{{$mode objfpc}}{{$H+}} {uses} begin WriteLn('main ', {REPORT}) end.\n");
    let program = Program::new(main).with_file("common.pas", COMMON);
    all.iter().fold(program, |program, &number| {
        program.with_file(&format!("u{number}.pas"), unit(number, &mut random))
    })
}

fn uses_clause(first: &[&str], numbers: &[usize]) -> String {
    let names = first.iter().map(|name| name.to_string());
    let names: Vec<String> = names.chain(numbers.iter().map(|it| format!("u{it}"))).collect();
    if names.is_empty() { String::new() } else { format!("uses {};", names.join(", ")) }
}

/// An interface uses only later units, so that every cycle passes through an implementation.
fn unit(number: usize, random: &mut Random) -> String {
    let later: Vec<usize> = (number + 1..UNITS).collect();
    let [public_count, private_count] = [(); 2].map(|_| random.below(4));
    let public = random.some(&later, public_count);
    let others: Vec<usize> =
        (0..UNITS).filter(|it| *it != number && !public.contains(it)).collect();
    let mut interface = uses_clause(&["common"], &public);
    let mut implementation = uses_clause(&[], &random.some(&others, private_count));
    let hidden = random.below(2);
    for (_, (declaration, body)) in PARTS.iter().enumerate().filter(|it| it.0 != hidden) {
        if random.one_in(3) {
            write!(interface, "\n{declaration}").unwrap();
            write!(implementation, "\n{body}").unwrap();
        }
    }
    let text = format!(
        "unit u#; {{$mode objfpc}}{{$H+}}\ninterface {interface}\nimplementation {implementation}
initialization WriteLn('start u# ', {REPORT});\nfinalization WriteLn('stop u#'); Flush(Output);\nend.\n"
    );
    text.replace('#', &number.to_string())
        .replace("<I>", random.pick(&["Byte", "Word", "LongInt", "Int64"]))
        .replace("<overload>", random.pick(&["overload;", "overload;", ""]))
}
