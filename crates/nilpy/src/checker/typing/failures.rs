//! The exceptions that CPython is sure to raise, judging by types alone, with its messages. Where
//! only this library may lack the operation, there is none.

use ruff_python_ast as ast;

use crate::types::{Ty, Types};

/// Attributes of CPython's numbers, strings and containers that the library lacks.
const LACKING: [&str; 5] = ["default_factory", "fromhex", "fromkeys", "hex", "mapping"];

pub struct Failure {
    pub kind: &'static str,
    pub message: String,
}

/// Whether all that CPython's type can do is known here.
fn is_familiar(types: &Types, ty: Ty) -> bool {
    match types.required(ty) {
        Ty::Object(class) if types.is_user_class(class) => {
            !types[class].template.is_some_and(|it| types[it].module.is_bundled())
                && !types.is_enum(class)
                && !types.is_named_tuple(ty)
        }
        ty => ty.is_number() || matches!(ty, Ty::None | Ty::Str) || types.container(ty).is_some(),
    }
}

fn is_sequence(types: &Types, ty: Ty) -> bool {
    ty == Ty::Str || matches!(types.container(ty), Some("list" | "tuple"))
}

impl Failure {
    pub fn of_type(message: String) -> Failure {
        Failure { kind: "TypeError", message }
    }

    /// `message` has `{}` for the name of the type.
    pub fn about(types: &Types, ty: Ty, message: &str) -> Option<Failure> {
        is_familiar(types, ty)
            .then(|| Failure::of_type(message.replace("{}", &types.runtime_name(ty))))
    }

    pub fn attribute(types: &Types, ty: Ty, name: &str) -> Option<Failure> {
        if let Ty::Class(class) = ty
            && !name.starts_with('_')
            && types[class].template.is_some()
        {
            let message = format!("type object '{}' has no attribute '{name}'", types[class].name);
            return Some(Failure { kind: "AttributeError", message });
        }
        let message = format!("'{}' object has no attribute '{name}'", types.runtime_name(ty));
        let may_exist = name.starts_with("__") || LACKING.contains(&name) && ty != Ty::None;
        (is_familiar(types, ty) && !may_exist || ty == Ty::OBJECT)
            .then_some(Failure { kind: "AttributeError", message })
    }

    pub fn arithmetic(types: &Types, symbol: &str, left: Ty, right: Ty) -> Failure {
        let [one, other] = [left, right].map(|ty| types.runtime_name(ty));
        Failure::of_type(match symbol {
            "+" | "+=" if is_sequence(types, left) => {
                format!("can only concatenate {one} (not \"{other}\") to {one}")
            }
            "*" | "*=" if is_sequence(types, left) => {
                format!("can't multiply sequence by non-int of type '{other}'")
            }
            "*" | "*=" if is_sequence(types, right) => {
                format!("can't multiply sequence by non-int of type '{one}'")
            }
            "<" | "<=" | ">" | ">=" => {
                format!("'{symbol}' not supported between instances of '{one}' and '{other}'")
            }
            "**" => format!("unsupported operand type(s) for ** or pow(): '{one}' and '{other}'"),
            _ => format!("unsupported operand type(s) for {symbol}: '{one}' and '{other}'"),
        })
    }

    /// Of an operator or an ordering that has been found to have no meaning for its operands.
    pub fn operands(types: &Types, symbol: &str, left: Ty, right: Ty) -> Option<Failure> {
        let (left, right) = (types.required(left), types.required(right));
        let is_alike =
            types.container(left).is_some() && types.container(left) == types.container(right);
        let may_exist = is_alike && !(is_sequence(types, left) && "-*/".contains(symbol))
            || left == Ty::Str && symbol.starts_with('%');
        (is_familiar(types, left) && is_familiar(types, right) && !may_exist)
            .then(|| Failure::arithmetic(types, symbol, left, right))
    }

    /// For a call whose arguments do not suit the parameters. `given` are the keywords, if any.
    pub fn arguments(name: &str, parameters: &ast::Parameters, given: &[Option<&str>]) -> Failure {
        let positional: Vec<_> = parameters.posonlyargs.iter().chain(&parameters.args).collect();
        let count = given.iter().filter(|it| it.is_none()).count();
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let unknown = given
            .iter()
            .flatten()
            .find(|it| !parameters.includes(it) && parameters.kwarg.is_none());
        let missing = positional
            .iter()
            .skip(count)
            .filter(|it| it.default.is_none() && !given.contains(&Some(it.name())));
        let mut missing: Vec<_> = missing.map(|it| format!("'{}'", it.name())).collect();
        let (least, most, lacking) = (
            positional.iter().filter(|it| it.default.is_none()).count(),
            positional.len(),
            missing.len(),
        );
        Failure::of_type(match (unknown, missing.pop()) {
            (Some(keyword), _) => {
                format!("{name}() got an unexpected keyword argument '{keyword}'")
            }
            (_, Some(last)) => {
                let rest = missing.join(", ") + ["", " and ", ", and "][missing.len().min(2)];
                format!(
                    "{name}() missing {lacking} required positional argument{}: {rest}{last}",
                    plural(lacking)
                )
            }
            _ if count > most => {
                let range = if least == most {
                    format!("{most} positional argument{}", plural(most))
                } else {
                    format!("from {least} to {most} positional arguments")
                };
                format!(
                    "{name}() takes {range} but {count} {} given",
                    if count == 1 { "was" } else { "were" }
                )
            }
            _ => format!("{name}() cannot take these arguments"),
        })
    }
}
