//! Compares the tables of names with the library's source.

use super::names::Heading;
use crate::runtime::{Native, NativeType, RootMethod};

const NIL_PYTHON: &str = include_str!("../../../../runtime/nilpython.pas");
const SYSTEM_CLASSES: &str = include_str!("../../../../runtime/system/objects/classes.h.inc");

fn between<'t>(text: &'t str, start: &str, end: &str) -> &'t str {
    let (_, rest) = text.split_once(start).expect("the section starts");
    rest.split_once(end).expect("the section ends").0
}

fn interface() -> &'static str {
    between(NIL_PYTHON, "\ninterface\n", "\nimplementation\n")
}

/// What follows the name in each heading that declares it.
fn declarations<'t>(text: &'t str, name: &str) -> Vec<&'t str> {
    let starts =
        ["function", "procedure", "constructor", "destructor"].map(|kind| format!("{kind} {name}"));
    let found = starts.iter().flat_map(|start| text.match_indices(start.as_str()));
    found
        .map(|(at, start)| &text[at + start.len()..])
        .filter(|rest| rest.starts_with(['(', ':', ';']))
        .collect()
}

/// `var A, B: T` as `var T` twice.
fn parameter_types(group: &str) -> Vec<String> {
    let Some((names, ty)) = group.split_once(':') else { return Vec::new() };
    let is_variable = matches!(names.split_whitespace().next(), Some("var" | "out"));
    let mode = if is_variable { "var " } else { "" };
    vec![format!("{mode}{}", ty.trim()); names.split(',').count()]
}

fn check(text: &str, expected: &Heading) {
    let [rest] = declarations(text, expected.name)[..] else {
        panic!("`{}` has to be declared exactly once", expected.name);
    };
    let list = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let (groups, rest) = list.unwrap_or(("", rest));
    let parameters: Vec<_> = groups.split(';').flat_map(parameter_types).collect();
    let parameters: Vec<_> = parameters.iter().map(String::as_str).collect();
    let result = between(rest, "", ";").trim_start_matches([':', ' ']);
    assert_eq!(&Heading { name: expected.name, parameters: &parameters, result }, expected);
}

#[test]
fn nil_python_declares_each_routine_as_it_is_called() {
    Native::HEADINGS.iter().for_each(|heading| check(interface(), heading));
}

#[test]
fn tobject_declares_each_method_as_it_is_called() {
    let class = between(SYSTEM_CLASSES, " TObject = class\n", " end;");
    RootMethod::HEADINGS.iter().for_each(|heading| check(class, heading));
}

#[test]
fn each_type_is_declared() {
    for name in NativeType::ALL {
        assert!(interface().contains(&format!("\n  {name} = ")), "`{name}` is not declared");
    }
}
