//! Settling which overload a call means, and saying why if none does.

use model::{Model, RoutineId, TypeId};
use source::{Diagnostic, Span};

use crate::context::Context;
use crate::fitting::{Choice, takes_count};
use crate::operand::{Operand, Routines};

impl Context<'_> {
    /// The routine to call, after reporting why if there is none.
    pub(super) fn resolve(
        &mut self,
        routines: &Routines,
        arguments: &[Operand],
        span: Span,
    ) -> Option<RoutineId> {
        let mut fitting = routines.candidates.clone();
        fitting.retain(|routine| takes_count(&self.model[*routine].signature, arguments.len()));
        // With one candidate left, passing the arguments tells best what is wrong with them.
        match (&fitting[..], &routines.candidates[..]) {
            ([only], _) | ([], [only]) => return Some(*only),
            _ if arguments.iter().any(Operand::is_error) => return None,
            _ => {}
        }
        let name = self.model.text(routines.name.spelling);
        let (message, shown) =
            match self.fitter().choose_strictly(&fitting, arguments, self.is_pedantic()) {
                Choice::One(routine) => return Some(routine),
                Choice::Ambiguous(first, second) => {
                    (format!("the call of `{name}` is ambiguous"), vec![first, second])
                }
                Choice::None => {
                    let types: Vec<String> = arguments
                        .iter()
                        .map(|argument| describe_operand(self.model, argument))
                        .collect();
                    (
                        format!("no overload of `{name}` takes ({})", types.join(", ")),
                        routines.candidates.to_vec(),
                    )
                }
            };
        let shown: Vec<String> =
            shown.iter().map(|&routine| self.model.describe_routine(routine)).collect();
        self.reporter.report(
            Diagnostic::error(span, message)
                .with_hint(format!("the candidates are:\n{}", shown.join("\n"))),
        );
        None
    }
}

pub(super) fn describe_operand(model: &Model, operand: &Operand) -> String {
    match operand {
        Operand::Value(value) | Operand::View(value) => model.quoted(value.ty),
        Operand::Property(used) => model.quoted(model[used.property].ty),
        Operand::Type(ty, _) => format!("the type {}", model.quoted(*ty)),
        Operand::LateBound(_) => model.quoted(TypeId::VARIANT),
        Operand::Brackets(..) => "a list in brackets".into(),
        Operand::Choice(choice) => describe_operand(model, &choice.branches[0]),
        Operand::Address(it) if it.is_anonymous(model) => {
            format!("`{}`", model.describe_routine(it.candidates[0]))
        }
        Operand::Routines(_) | Operand::Address(_) | Operand::Intrinsic(..) => "a routine".into(),
        Operand::Unit(..) | Operand::Label(..) => "no value".into(),
    }
}
