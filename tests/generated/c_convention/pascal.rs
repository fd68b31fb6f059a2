//! The Pascal half, which makes every call and prints each value that arrived wrong.

use super::calls::{Call, Value};
use super::types::{Kind, Leaf, Record, Records, Scalar, Type};

/// All that a right program prints.
pub const FINISHED: &str = "finished\n";

const PRELUDE: &str = "\
{$mode objfpc}{$R-}
{$L half.o}
var
  CSizes: array[Word] of LongWord; external name 'c_sizes';
procedure Wrong(Call: LongInt; Place: PChar); cdecl; public name 'wrong';
begin
  WriteLn('call ', Call, ': ', Place);
end;
procedure Spoil(var Bytes; Count: LongWord); cdecl; noinline; public name 'spoil';
begin
  FillChar(Bytes, Count, $EE);
end;
var
  Hidden: Int64;
function Opaque(Value: Int64): Int64; cdecl; public name 'opaque';
begin
  Hidden := Value;
  Result := Volatile(Hidden);
end;
";

pub fn source(records: &Records, calls: &[Call]) -> String {
    let mut text = PRELUDE.to_owned();
    text.extend(records.0.iter().enumerate().map(|(index, it)| record(index, it)));
    let mut main = String::from_iter((0..records.0.len()).map(|index| {
        format!("  if SizeOf(R{index}) <> CSizes[{index}] then WriteLn('size of R{index}');\n")
    }));
    for call in calls {
        text += &caller(call);
        main += &format!("  pascal_calls_{};\n", call.number);
        if !call.is_variadic() {
            text += &callee(call);
            main += &format!("  c_calls_{};\n", call.number);
        }
    }
    format!("{text}begin\n{main}  WriteLn('{}');\nend.\n", FINISHED.trim_end())
}

fn name(ty: Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.pascal.into(),
        Type::Record(index) => format!("R{index}"),
    }
}

fn record(index: usize, record: &Record) -> String {
    let fields = record.fields.iter().enumerate().map(|(index, field)| {
        let array = field.count.map(|count| format!("array[0..{}] of ", count - 1));
        let text = format!("f{index}: {}{}", array.unwrap_or_default(), name(field.ty));
        if record.is_union { format!("{index}: ({text}); ") } else { text + "; " }
    });
    let (packing, keyword) = match record.packing {
        Some(1) => ("C".into(), "packed record"),
        Some(most) => (most.to_string(), "record"),
        None => ("C".into(), "record"),
    };
    let variants = if record.is_union { "case Byte of " } else { "" };
    let fields = String::from_iter(fields);
    format!("{{$packrecords {packing}}}\ntype R{index} = {keyword} {variants}{fields}end;\n")
}

fn declaration(value: &Value) -> String {
    format!("{}: {}", value.name, name(value.ty))
}

fn variables<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    values.map(|it| format!("var {};\n", declaration(it))).collect()
}

fn heading(call: &Call, routine: &str, rest: &str) -> String {
    let parameter =
        |it: &Value| format!("{}{}", if it.is_constant { "const " } else { "" }, declaration(it));
    let parameters = Vec::from_iter(call.fixed.iter().map(parameter)).join("; ");
    let heading = format!("{routine}_{}({parameters}{rest})", call.number);
    match &call.result {
        Some(result) => format!("function {heading}: {}; cdecl;", name(result.ty)),
        None => format!("procedure {heading}; cdecl;"),
    }
}

/// Variable arguments are declared in both of Pascal's ways, in turn.
fn caller(call: &Call) -> String {
    let (number, names) = (call.number, call.argument_names());
    let (import, arguments) = match call.variable.first() {
        None => (heading(call, "c_takes", ""), names),
        Some(_) if number % 2 == 0 => (heading(call, "c_takes", "") + " varargs;", names),
        Some(first) => (
            heading(call, "c_takes", "; Rest: array of const"),
            names.replacen(&first.name, &format!("[{}", first.name), 1) + "]",
        ),
    };
    let mut body: String = call.arguments().map(assignments).collect();
    let receiver = if call.result.is_some() { "r := " } else { "" };
    body += &format!("  {receiver}c_takes_{number}({arguments});\n");
    body.extend(call.result.iter().map(|it| checks(call, it, "Pascal gets")));
    let spoiled = call.fixed.iter().filter(|it| it.is_spoiled());
    body.extend(spoiled.map(|it| checks(call, it, "Pascal keeps")));
    let variables = variables(call.arguments().chain(&call.result));
    format!("{import} external;\nprocedure pascal_calls_{number};\n{variables}begin\n{body}end;\n")
}

fn callee(call: &Call) -> String {
    let number = call.number;
    let mut body: String = call.fixed.iter().map(|it| checks(call, it, "Pascal takes")).collect();
    let spoiled = call.fixed.iter().filter(|it| it.is_spoiled());
    body.extend(spoiled.map(|it| format!("  Spoil({0}, SizeOf({0}));\n", it.name)));
    body.extend(call.result.iter().map(|it| assignments(it) + "  Result := r;\n"));
    format!(
        "procedure c_calls_{number}; cdecl; external;\n\
         {} public name 'pascal_takes_{number}';\n{}begin\n{body}end;\n",
        heading(call, "pascal_takes", ""),
        variables(call.result.iter()),
    )
}

/// The integer type of the same size and sign. A cast between the two changes no bit.
fn integer(scalar: Scalar) -> String {
    format!("{}Int{}", if scalar.kind == Kind::Signed { "" } else { "U" }, 8 * scalar.size)
}

fn assignments(value: &Value) -> String {
    let assignment = |leaf: &Leaf| match leaf.scalar.kind {
        Kind::Real => format!("  {} := {}.0;\n", leaf.path, leaf.value),
        _ => {
            let (ty, bits) = (integer(leaf.scalar), leaf.with_upper_bits_changed());
            format!("  {ty}({}) := {ty}(Opaque({bits}));\n", leaf.path)
        }
    };
    value.leaves.iter().map(assignment).collect()
}

fn checks(call: &Call, value: &Value, place: &str) -> String {
    let check = |Leaf { path, scalar, value }: &Leaf| {
        let is_wrong = match scalar.kind {
            Kind::Real => format!("{path} <> {}({value}.0)", scalar.pascal),
            _ => format!("Int64({}({path})) <> {value}", integer(*scalar)),
        };
        format!("  if {is_wrong} then Wrong({}, '{place} {path}');\n", call.number)
    };
    value.leaves.iter().map(check).collect()
}
