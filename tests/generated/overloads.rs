//! Sets of overloaded routines and operators, called with arguments of every kind. Each prints
//! which one was chosen. Both compilers must find the same calls ambiguous.

use std::fmt::Write;

use crate::comparison::compare_with_fpc;
use crate::program::{DOUBTFUL, Program, quoted};
use crate::random::Random;

const SETS: usize = 100;
const OPERATOR_SETS: usize = 25;
const CALLS: usize = 6;

const MODES: [&str; 6] = [
    "{$mode objfpc}{$H+}",
    "{$mode delphi}",
    "{$mode objfpc}{$H+}",
    "{$mode delphi}",
    "{$mode objfpc}",
    "{$mode delphiunicode}",
];

/// Types that compete for the same arguments, and such arguments beside variables of the types.
struct Family {
    types: &'static [&'static str],
    values: &'static [&'static str],
}

#[rustfmt::skip]
const FAMILIES: [Family; 6] = [
    Family {
        types: &[
            "Byte", "ShortInt", "Word", "SmallInt", "LongWord", "LongInt", "QWord", "Int64",
            "TOwnInteger", "Single", "Double", "Extended", "Currency", "Comp", "TDateTime", "Variant",
            "TWrapped",
        ],
        values: &["0", "1", "-1", "200", "70000", "3000000000", "5000000000", "1.5", "0.1", "(VByte + 1)", "VDigit", "Seven"],
    },
    Family {
        types: &[
            "AnsiChar", "WideChar", "ShortString", "TBrief", "AnsiString", "UTF8String", "RawByteString",
            "TWestern", "UnicodeString", "WideString", "PAnsiChar", "PWideChar", "TLetters", "TWideLetters",
            "TManyLetters", "array of AnsiChar", "array of WideChar", "Pointer", "Variant", "OleVariant",
        ],
        values: &["'a'", "'ab'", "''", "#$20AC", "'ab'#$20AC", "(VAnsiString + 'b')", "nil", "@VLetters"],
    },
    Family {
        types: &[
            "Pointer", "PLongInt", "PByte", "PAnsiChar", "TObject", "TBase", "TDerived", "TClass", "TBaseClass",
            "IUnknown", "IBase", "IDerived", "TGuid", "TAction", "TEvent", "Variant", "Boolean",
        ],
        values: &["nil", "nil", "TBase", "TDerived", "VTBytes", "0"],
    },
    Family {
        types: &[
            "array of Byte", "array of LongInt", "array of Int64", "array of Double", "array of AnsiString",
            "array of AnsiChar", "array of Variant", "array of TShade", "array of const", "TBytes", "TNumbers",
            "TTriple", "TByteSet", "TCharSet", "TShades", "LongInt", "PLongInt", "Variant",
        ],
        values: &[
            "[]", "[1, 2]", "[1, 300]", "[VLongInt]", "[1.5]", "['a']", "['a', 'bc']", "[Dark]", "[1..3]",
            "nil", "1",
        ],
    },
    Family {
        types: &[
            "Boolean", "LongBool", "TShade", "TDim", "AnsiChar", "LongInt", "Int64",
            "AnsiString", "Double", "Variant", "OleVariant", "TWrapped",
        ],
        values: &["True", "Dark", "(VByte = 1)", "ByteBool(VByte)", "1", "'a'"],
    },
    Family {
        types: &["TAction", "TTaker", "TGetter", "TEvent", "Pointer", "LongInt", "Int64", "TWrapped"],
        values: &["&Act", "&Take", "&Seven", "Seven", "&VBase.Act", "nil"],
    },
];

struct Generator {
    random: Random,
    /// What stands before a routine that is passed.
    address: &'static str,
    /// Whether the set may have variable and untyped parameters, and so gets only variables.
    takes_variables: bool,
    declarations: String,
    statements: String,
}

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..2, program);
}

fn program(seed: u64) -> Program {
    let mode = MODES[seed as usize % MODES.len()];
    let mut generator = Generator {
        random: Random::new(seed),
        address: if mode.contains("delphi") { "" } else { "@" },
        takes_variables: false,
        declarations: format!("{mode}\n{}", include_str!("overloads.inc")),
        statements: String::new(),
    };
    let mut types: Vec<&str> = FAMILIES.iter().flat_map(|family| family.types).copied().collect();
    types.sort_unstable();
    types.dedup();
    for ty in types.into_iter().filter(|ty| !ty.starts_with("array")) {
        writeln!(generator.declarations, "var V{ty}: {ty};").unwrap();
    }
    (0..SETS).for_each(|number| generator.write_set(number));
    (0..OPERATOR_SETS).for_each(|number| generator.write_operators(number));
    let Generator { declarations, statements, .. } = generator;
    let start = "VBase := TBase.Create; VTGetter := TGetter(@Seven); VTAction := TAction(@Act);
        VPLongInt := @VTTriple[0]; VPAnsiChar := @VTManyLetters[0]; VPWideChar := @VTWideLetters[0];";
    Program::new(format!("{declarations}begin\n{start}\n{statements}end.\n"))
        .refusing("Can't determine which")
}

impl Generator {
    fn write_set(&mut self, number: usize) {
        let arity = self.random.pick(&[1, 1, 1, 2]);
        let families: Vec<&Family> =
            (0..arity).map(|_| &FAMILIES[self.random.below(FAMILIES.len())]).collect();
        let count = 2 + self.random.below(3);
        let columns: Vec<Vec<&str>> =
            families.iter().map(|family| self.random.some(family.types, count)).collect();
        self.takes_variables = self.random.one_in(4);
        let lists: Vec<String> = (0..count).map(|row| self.parameters(&columns, row)).collect();
        for list in &lists {
            let body = format!("begin Write({}) end;", quoted(list));
            let routine = format!("procedure P{number}({list}); overload; {body} {DOUBTFUL}");
            writeln!(self.declarations, "{routine}").unwrap();
        }
        for _ in 0..CALLS {
            let arguments: Vec<String> = families.iter().map(|it| self.argument(it)).collect();
            let arguments = arguments.join(", ");
            let title = format!("({arguments}) of {}: ", lists.join(" | "));
            self.write_call(&title, &format!("P{number}({arguments})"));
        }
    }

    /// A record with several `+` operators and several implicit conversions.
    fn write_operators(&mut self, number: usize) {
        let family = &FAMILIES[self.random.below(FAMILIES.len())];
        let (types, record) = (self.random.some(family.types, 3), format!("R{number}"));
        let [add, implicit] =
            if self.address.is_empty() { ["Add", "Implicit"] } else { ["+", ":="] };
        let (mut members, mut bodies) = (String::new(), String::new());
        for ty in &types {
            for heading in
                [format!("{add}(Left: {record}; B: {ty})"), format!("{implicit}(B: {ty})")]
            {
                writeln!(members, "class operator {heading}: {record}; {DOUBTFUL}").unwrap();
                let body = format!("begin Write({}) end; {DOUBTFUL}", quoted(&heading));
                writeln!(bodies, "class operator {record}.{heading}: {record}; {body}").unwrap();
            }
        }
        let declaration = format!("type {record} = record Tag: Byte;\n{members}end;");
        writeln!(self.declarations, "{declaration}\n{bodies}var V{record}: {record};").unwrap();
        self.takes_variables = false;
        for sum in ["", "", &format!("V{record} + "), &format!("V{record} + ")] {
            // wager always calls an operand that is a function variable, and fpc only at times.
            let value = format!("{sum}{}", self.argument(family).replace("VTGetter", "VTTaker"));
            let title = format!("{value} of {}: ", types.join(" | "));
            self.write_call(&title, &format!("V{record} := {value}"));
        }
    }

    fn write_call(&mut self, title: &str, call: &str) {
        let (title, call) = (quoted(title), format!("try {call} except Write('raised') end;"));
        writeln!(self.statements, "Write({title}); {call} WriteLn; {DOUBTFUL}").unwrap();
    }

    fn parameters(&mut self, columns: &[Vec<&str>], row: usize) -> String {
        let parameter = |(name, column): (&str, &Vec<&str>)| match self.random.below(40) {
            0..4 if self.takes_variables => format!("const {name}"),
            4..20 if self.takes_variables => format!("var {name}: {}", column[row]),
            20..32 => format!("const {name}: {}", column[row]),
            _ => format!("{name}: {}", column[row]),
        };
        let mut list: Vec<String> = ["A", "B"].into_iter().zip(columns).map(parameter).collect();
        list.extend(self.random.one_in(12).then(|| "Z: Byte = 0".to_owned()));
        list.join("; ")
    }

    fn argument(&mut self, family: &Family) -> String {
        if !self.takes_variables && self.random.one_in(2) {
            return self.random.pick(family.values).replace('&', self.address);
        }
        // For a lone Variant, fpc also ranks the overloads that cannot take it.
        let is_unfit =
            |ty: &str| ty.starts_with("array") || self.takes_variables && ty.ends_with("Variant");
        let named: Vec<_> = family.types.iter().filter(|ty| !is_unfit(ty)).collect();
        format!("V{}", self.random.pick(&named))
    }
}
