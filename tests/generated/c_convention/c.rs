//! The C half: `c_takes_N` is called by Pascal, and `c_calls_N` calls `pascal_takes_N`.

use super::calls::{Call, Value};
use super::types::{Kind, Leaf, Record, Records, Type};

const PRELUDE: &str = "\
void wrong(int call, const char *place);
void spoil(void *bytes, unsigned count);
long long opaque(long long value);
static inline int same_float(float a, float b) {
  union { float real; unsigned bits; } x = {a}, y = {b};
  return x.bits == y.bits;
}
static inline int same_double(double a, double b) {
  union { double real; unsigned long long bits; } x = {a}, y = {b};
  return x.bits == y.bits;
}
";

pub fn source(records: &Records, calls: &[Call], has_va_arg: bool) -> String {
    let mut text = PRELUDE.to_owned();
    text.extend(records.0.iter().enumerate().map(|(index, it)| record(index, it)));
    let sizes = (0..records.0.len()).map(|index| format!("sizeof(R{index}), "));
    text += &format!("const unsigned c_sizes[] = {{{}0}};\n", String::from_iter(sizes));
    text.extend(calls.iter().map(|call| callee(call, has_va_arg)));
    text.extend(calls.iter().filter(|it| !it.is_variadic()).map(caller));
    text
}

fn name(ty: Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.c.into(),
        Type::Record(index) => format!("R{index}"),
    }
}

fn record(index: usize, record: &Record) -> String {
    let fields = record.fields.iter().enumerate().map(|(index, field)| {
        let bounds = field.count.map(|count| format!("[{count}]")).unwrap_or_default();
        format!("{} f{index}{bounds}; ", name(field.ty))
    });
    let keyword = if record.is_union { "union" } else { "struct" };
    let packing = record.packing.map(|it| it.to_string()).unwrap_or_default();
    let fields = String::from_iter(fields);
    format!("#pragma pack({packing})\ntypedef {keyword} {{ {fields}}} R{index};\n")
}

fn declaration(value: &Value) -> String {
    format!("{} {}", name(value.ty), value.name)
}

fn promoted(value: &Value) -> &'static str {
    value.leaves[0].scalar.promoted().c
}

fn heading(call: &Call, routine: &str, rest: &str) -> String {
    let result = call.result.as_ref().map_or("void".into(), |it| name(it.ty));
    let parameters = Vec::from_iter(call.fixed.iter().map(declaration)).join(", ");
    let parameters = if parameters.is_empty() { "void" } else { &parameters };
    format!("{result} {routine}_{}({parameters}{rest})", call.number)
}

/// Without `va_arg` the variable arguments are taken as promoted parameters, as Xtensa passes them.
fn callee(call: &Call, has_va_arg: bool) -> String {
    let (mut rest, mut body) = (String::new(), String::new());
    if let Some(last) = call.fixed.last().filter(|_| call.is_variadic() && has_va_arg) {
        rest += ", ...";
        body += &format!("  __builtin_va_list list;\n  __builtin_va_start(list, {});\n", last.name);
    }
    for value in &call.variable {
        let (ty, name) = (promoted(value), &value.name);
        match has_va_arg {
            true => body += &format!("  {ty} {name} = __builtin_va_arg(list, {ty});\n"),
            false => rest += &format!(", {ty} {name}"),
        }
    }
    body.extend(call.fixed.iter().map(|it| checks(call, it, "C takes")));
    for leaf in call.variable.iter().flat_map(|it| &it.leaves) {
        let leaf = Leaf { path: leaf.path.clone(), scalar: leaf.scalar.promoted(), ..*leaf };
        body += &check(call, &leaf, "C takes");
    }
    let spoiled = call.fixed.iter().filter(|it| it.is_spoiled());
    body.extend(spoiled.map(|it| format!("  spoil(&{0}, sizeof {0});\n", it.name)));
    body.extend(call.result.iter().map(|it| definition(it) + "  return r;\n"));
    format!("{} {{\n{body}}}\n", heading(call, "c_takes", &rest))
}

fn caller(call: &Call) -> String {
    let number = call.number;
    let mut body: String = call.fixed.iter().map(definition).collect();
    let receiver = call.result.as_ref().map(|it| declaration(it) + " = ").unwrap_or_default();
    body += &format!("  {receiver}pascal_takes_{number}({});\n", call.argument_names());
    body.extend(call.result.iter().map(|it| checks(call, it, "C gets")));
    body.extend(
        call.fixed.iter().filter(|it| it.is_spoiled()).map(|it| checks(call, it, "C keeps")),
    );
    format!("{};\nvoid c_calls_{number}(void) {{\n{body}}}\n", heading(call, "pascal_takes", ""))
}

fn definition(value: &Value) -> String {
    let assignment = |leaf: &Leaf| {
        let literal = match leaf.scalar.kind {
            Kind::Real => format!("{}.0", leaf.value),
            Kind::Truth => leaf.value.to_string(),
            Kind::Address => format!("(void *){}U", leaf.value),
            _ => format!("opaque({:#x}ULL)", leaf.with_upper_bits_changed()),
        };
        format!("  {} = {literal};\n", leaf.path)
    };
    format!("  {};\n{}", declaration(value), String::from_iter(value.leaves.iter().map(assignment)))
}

fn checks(call: &Call, value: &Value, place: &str) -> String {
    value.leaves.iter().map(|leaf| check(call, leaf, place)).collect()
}

fn check(call: &Call, Leaf { path, scalar, value }: &Leaf, place: &str) -> String {
    let is_right = match scalar.kind {
        Kind::Real => format!("same_{}({path}, {value}.0)", scalar.c),
        Kind::Address => format!("{path} == (void *){value}U"),
        _ => format!("(unsigned long long){path} == {value:#x}ULL"),
    };
    format!("  if (!({is_right})) wrong({}, \"{place} {path}\");\n", call.number)
}
