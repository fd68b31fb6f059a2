//! Types of every kind under every packing directive. The program prints their sizes, their
//! fields' offsets and their type information.

use std::fmt::Write;

use crate::comparison::compare_with_fpc;
use crate::program::Program;
use crate::random::Random;

const TYPES: usize = 250;

const MODES: [&str; 5] = ["objfpc", "objfpc", "delphi", "delphi", "delphiunicode"];

#[rustfmt::skip]
const DIRECTIVES: [&str; 30] = [
    "A1", "A2", "A4", "A8", "A+", "A-", "ALIGN ON", "ALIGN OFF", "ALIGN 16", "packrecords 2",
    "packrecords 32", "packrecords c", "packrecords c", "packrecords c", "packrecords default",
    "packrecords default", "packrecords default", "packrecords normal", "packenum 1", "packenum 2",
    "Z4", "minenumsize 1", "packset 1", "packset 2", "packset 4", "packset 8", "packset default",
    "bitpacking on", "bitpacking off", "codealign recordmin=4",
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ordinal,
    /// An ordinal of at most 256 values from 0.
    Element,
    Plain,
    Managed,
}

#[derive(Clone)]
struct Type {
    name: String,
    kind: Kind,
    can_be_published: bool,
}

#[rustfmt::skip]
const PREDECLARED: [(Kind, bool, &str); 6] = [
    (Kind::Element, true, "Byte Boolean AnsiChar"),
    (Kind::Ordinal, true, "ShortInt Word SmallInt LongInt LongWord Int64 QWord WideChar"),
    (Kind::Plain, true, "Single Double Extended Currency Comp TDateTime ShortString TObject TClass \
        ByteBool WordBool LongBool QWordBool Boolean16 Boolean32 Boolean64"),
    (Kind::Plain, false, "Pointer PAnsiChar TGuid CExtended"),
    (Kind::Managed, true, "AnsiString UnicodeString WideString UTF8String RawByteString string"),
    (Kind::Managed, true, "Variant OleVariant IUnknown"),
];

#[rustfmt::skip]
const BOUNDS: [i64; 16] = [
    -2147483649, -32769, -129, -128, -1, 0, 0, 1, 7, 31, 127, 255, 256, 65535, 2147483648, 4294967296,
];

struct Generator {
    random: Random,
    types: Vec<Type>,
    classes: Vec<String>,
    objects: Vec<String>,
    interfaces: Vec<String>,
    /// Whether `packed` means `bitpacked`.
    packs_bits: bool,
    /// Whether every set has eight bytes or more, too many for a published property.
    has_wide_sets: bool,
    /// The type that is being declared.
    name: String,
    names: usize,
    bodies: String,
    statements: String,
}

#[test]
fn behave_as_under_fpc() {
    compare_with_fpc(0..1, program);
}

fn program(seed: u64) -> Program {
    let mut random = Random::new(seed);
    let mode = random.pick(&MODES);
    let types = PREDECLARED.iter().flat_map(|&(kind, can_be_published, names)| {
        names.split(' ').map(move |name| Type { name: name.to_owned(), kind, can_be_published })
    });
    let mut generator = Generator {
        random,
        types: types.collect(),
        classes: vec!["TObject".into(), "TInterfacedObject".into()],
        objects: Vec::new(),
        interfaces: Vec::new(),
        packs_bits: false,
        has_wide_sets: false,
        name: String::new(),
        names: 0,
        bodies: String::new(),
        statements: String::new(),
    };
    let mut text = format!("{{$mode {mode}}}{{$M+}}{{$R-}}\nprogram generated;\nuses dumping;\n");
    for Type { name, .. } in &generator.types {
        writeln!(generator.statements, "Dump('{name}', SizeOf({name}), TypeInfo({name}));")
            .unwrap();
    }
    text.extend((0..TYPES).map(|number| generator.declaration(number)));
    text += &format!("{}begin\n{}end.\n", generator.bodies, generator.statements);
    Program::new(text).with_file("dumping.pas", include_str!("dumping.pas"))
}

impl Generator {
    fn declaration(&mut self, number: usize) -> String {
        let directive = self.random.pick(&DIRECTIVES);
        if let Some(state) = directive.strip_prefix("bitpacking ") {
            self.packs_bits = state == "on";
        }
        if let Some(size) = directive.strip_prefix("packset ") {
            self.has_wide_sets = size == "8";
        }
        let name = format!("T{number}");
        self.name = name.clone();
        self.show(format!("Dump('{name}', SizeOf({name}), TypeInfo({name}))"));
        let (definition, kind, can_be_published) = match self.random.below(16) {
            0 => self.enumeration(),
            1 => self.subrange(),
            2 => (format!("set of {}", self.pick(&[Kind::Element]).name), Kind::Plain, false),
            3 => self.small_set(),
            4 | 5 => self.array(),
            6 => self.reference(),
            7 => self.interface(),
            8 => self.object(),
            9 | 10 => self.class(),
            _ => self.record(),
        };
        self.types.push(Type { name: name.clone(), kind, can_be_published });
        // `var` parts the declaration from the next directive, which fpc would read too early.
        let text = format!("{{${directive}}} type {name} = {definition}; var V{name}: {name};");
        // Nothing else lowers the least alignment again.
        match directive.starts_with("codealign") {
            true => format!("{{$push}}{text}{{$pop}} var After{name}: Byte;\n"),
            false => text + "\n",
        }
    }

    fn show(&mut self, statement: String) {
        writeln!(self.statements, "{statement};").unwrap();
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn pick(&mut self, kinds: &[Kind]) -> Type {
        let fits = |ty: &&Type| kinds.contains(&ty.kind);
        // Half of the time one of the first, so that types stay small.
        let count = if self.random.one_in(2) { 30 } else { 90 };
        let fitting: Vec<&Type> = self.types.iter().filter(fits).take(count).collect();
        let recent: Vec<&Type> = self.types.iter().rev().filter(fits).take(4).collect();
        let choices = if self.random.one_in(8) { recent } else { fitting };
        self.random.pick(&choices).clone()
    }

    fn any(&mut self, may_be_managed: bool) -> Type {
        match may_be_managed && self.random.one_in(5) {
            true => self.pick(&[Kind::Managed]),
            false => self.pick(&[Kind::Element, Kind::Ordinal, Kind::Plain]),
        }
    }

    fn enumeration(&mut self) -> (String, Kind, bool) {
        let count = self.random.pick(&[1, 2, 3, 9, 17, 33]);
        let items: Vec<String> = (0..count).map(|_| self.fresh("e")).collect();
        (format!("({})", items.join(", ")), Kind::Element, true)
    }

    fn subrange(&mut self) -> (String, Kind, bool) {
        let (first, second) = (self.random.pick(&BOUNDS), self.random.pick(&BOUNDS));
        let (low, high) = (first.min(second), first.max(second));
        match self.random.below(5) {
            0 => ("'a'..'z'".into(), Kind::Element, true),
            1 => {
                let base = self.pick(&[Kind::Element]).name;
                (format!("Low({base})..High({base})"), Kind::Element, true)
            }
            _ if low >= 0 && high < 256 => (format!("{low}..{high}"), Kind::Element, true),
            _ => (format!("{low}..{high}"), Kind::Ordinal, true),
        }
    }

    fn small_set(&mut self) -> (String, Kind, bool) {
        let low = self.random.pick(&[0, 0, 3, 9, 17, 70]);
        let high = low + self.random.pick(&[0, 4, 7, 14, 22, 40]);
        (format!("set of {low}..{high}"), Kind::Plain, high < 32 && !self.has_wide_sets)
    }

    /// The keyword, and whether it packs bits.
    fn packing(&mut self) -> (&'static str, bool) {
        let word = self.random.pick(&["", "", "", "packed ", "bitpacked "]);
        (word, word == "bitpacked " || word == "packed " && self.packs_bits)
    }

    fn array(&mut self) -> (String, Kind, bool) {
        let (word, packs_bits) = self.packing();
        let element =
            if packs_bits { self.pick(&[Kind::Element, Kind::Ordinal]) } else { self.any(true) };
        let index = self.random.pick(&[
            "0..2",
            "1..1",
            "Boolean",
            "-1..1, 0..1",
            "'a'..'c'",
            "200..201",
            "300..301",
        ]);
        (format!("{word}array[{index}] of {}", element.name), holding(&[element]), false)
    }

    fn reference(&mut self) -> (String, Kind, bool) {
        let target = self.any(true);
        match self.random.below(7) {
            0 => (format!("^{}", target.name).replace("^string", "^Byte"), Kind::Plain, false),
            1 => (format!("class of {}", self.random.pick(&self.classes)), Kind::Plain, true),
            2 => (format!("string[{}]", 1 + self.random.below(9)), Kind::Plain, true),
            3 => (self.routine("", ""), Kind::Plain, false),
            4 => (self.routine("", " of object"), Kind::Plain, true),
            5 => {
                let original = self.random.pick(&["LongInt", "Double", "AnsiChar", "ShortString"]);
                (format!("type {original}"), Kind::Plain, true)
            }
            _ => (format!("array of {}", target.name), Kind::Managed, true),
        }
    }

    fn routine(&mut self, name: &str, context: &str) -> String {
        let parameter = |_| {
            let mode = self.random.pick(&["", "", "const ", "var ", "out ", "constref "]);
            let shape = self.random.pick(&["", "", "", "array of "]);
            format!("{mode}{}: {shape}{}", self.fresh("p"), self.any(true).name)
        };
        let parameters: Vec<String> = (0..3).map(parameter).collect();
        let parameters = parameters[..self.random.below(4)].join("; ");
        let convention = self.random.pick(&["", "", "; cdecl", "; stdcall", "; ms_abi_default"]);
        match self.random.one_in(2) {
            true => format!("procedure {name}({parameters}){context}{convention}"),
            false => {
                let result = self.pick(&[Kind::Element, Kind::Ordinal, Kind::Managed]).name;
                format!("function {name}({parameters}): {result}{context}{convention}")
            }
        }
    }

    fn interface(&mut self) -> (String, Kind, bool) {
        let guid = format!("['{{{:08X}-0000-0000-0000-000000000000}}'] ", self.random.bits() >> 32);
        let mut text = format!("interface {}", self.random.pick(&["", &guid]));
        match self.random.one_in(2) {
            true => self.interfaces.push(self.name.clone()),
            false => {
                let name = self.fresh("M");
                text += &format!("{}; ", self.routine(&name, ""));
            }
        }
        (text + "end", Kind::Managed, true)
    }

    fn fields(&mut self, is_bits: bool, may_be_managed: bool, held: &mut Vec<Type>) -> String {
        let mut text = String::new();
        for _ in 0..self.random.below(4) {
            let (field, ty) = (self.fresh("F"), self.any(may_be_managed && !is_bits));
            let (variable, name) = (format!("V{}", self.name), &ty.name);
            if is_bits && matches!(ty.kind, Kind::Ordinal | Kind::Element) {
                let whole = format!("{variable}, SizeOf({variable})");
                self.show(format!("FillChar({whole}, 0); {variable}.{field} := High({name})"));
                self.show(format!("DumpBits('{field}', {whole})"));
            } else if !is_bits {
                self.show(format!("DumpOffset('{field}', Start, {variable}.{field})"));
            }
            match self.random.one_in(10) && !is_bits && !self.packs_bits {
                true => write!(text, "{field}: record A: Byte; B: {name} end; ").unwrap(),
                false => write!(text, "{field}: {name}; ").unwrap(),
            }
            held.push(ty);
        }
        text
    }

    fn variant_part(&mut self, is_bits: bool, held: &mut Vec<Type>) -> String {
        let tag = format!("{}: ", self.fresh("Tag"));
        let tag = self.random.pick(&["", &tag]).to_owned();
        let mut text = format!("case {tag}{} of ", self.random.pick(&["Byte", "LongInt"]));
        for label in 0..=self.random.below(3) {
            let fields = self.fields(is_bits, false, held);
            let inner = self.random.one_in(5).then(|| self.variant_part(is_bits, held));
            write!(text, "{label}: ({fields}{}); ", inner.unwrap_or_default()).unwrap();
        }
        text
    }

    fn record(&mut self) -> (String, Kind, bool) {
        self.show(format!("Start := @V{}", self.name));
        let ((word, is_bits), mut held) = (self.packing(), Vec::new());
        let fields = self.fields(is_bits, true, &mut held);
        let variants = self.random.one_in(2).then(|| self.variant_part(is_bits, &mut held));
        (format!("{word}record {fields}{}end", variants.unwrap_or_default()), holding(&held), false)
    }

    fn object(&mut self) -> (String, Kind, bool) {
        self.show(format!("Start := @V{}", self.name));
        let (word, mut held) = (self.packing().0, Vec::new());
        let mut text = format!("{word}object");
        if !self.objects.is_empty() && self.random.one_in(2) {
            let parent = self.random.pick(&self.objects);
            held.extend(self.types.iter().find(|ty| ty.name == parent).cloned());
            write!(text, "({parent})").unwrap();
        }
        text += &format!(" {}", self.fields(false, true, &mut held));
        if self.random.one_in(2) {
            write!(text, "procedure {}; virtual; abstract; ", self.fresh("M")).unwrap();
        }
        self.objects.push(self.name.clone());
        (text + "end", holding(&held), false)
    }

    fn class(&mut self) -> (String, Kind, bool) {
        let name = self.name.clone();
        self.show(format!("V{name} := {name}.Create; Start := Pointer(V{name})"));
        let mut heritage = vec![self.random.pick(&self.classes)];
        if heritage[0] == "TInterfacedObject" {
            heritage.extend(self.random.some(&self.interfaces, 2));
        }
        let (word, fields) = (self.packing().0, self.fields(false, true, &mut Vec::new()));
        let count = self.random.below(4);
        let (members, properties): (String, String) = (0..count).map(|_| self.property()).unzip();
        self.classes.push(name);
        let heritage = heritage.join(", ");
        let text =
            format!("{word}class({heritage}) public {fields}{members}published {properties}end");
        (text, Kind::Plain, true)
    }

    /// The members that it needs, and its declaration.
    fn property(&mut self) -> (String, String) {
        let ty = std::iter::repeat_with(|| self.any(true)).find(|ty| ty.can_be_published).unwrap();
        let (name, ty, kind) = (self.fresh("P"), ty.name, ty.kind);
        let index = self.random.pick(&[None, None, Some(-3), Some(70000)]);
        let (index, parameter) =
            index.map_or((String::new(), ""), |index| (format!(" index {index}"), "(I: LongInt)"));
        let getter = format!("Get{name}{parameter}: {ty};");
        let members = match (parameter, self.random.below(3)) {
            ("", 0) => format!("public Get{name}: {ty}; "),
            (_, 1) => format!("function {getter} virtual; abstract; "),
            _ => {
                writeln!(self.bodies, "function {}.{getter} begin end;", self.name).unwrap();
                format!("function {getter} ")
            }
        };
        let flag = format!(" stored Has{name}");
        let stored = self.random.pick(&["", "", " stored False", " stored True", &flag]).to_owned();
        let default = match self.random.below(3) {
            0 if matches!(kind, Kind::Element) => format!(" default High({ty})"),
            1 => " nodefault".to_owned(),
            _ => String::new(),
        };
        (
            format!("public Has{name}: Boolean; {members}"),
            format!("property {name}: {ty}{index} read Get{name}{stored}{default}; "),
        )
    }
}

fn holding(parts: &[Type]) -> Kind {
    if parts.iter().any(|ty| ty.kind == Kind::Managed) { Kind::Managed } else { Kind::Plain }
}
