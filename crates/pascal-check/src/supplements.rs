//! Supplements: bundled units that add to a library unit what Delphi's has for closures.
//!
//! A module that has closures gets the supplement of each library unit that it uses. Its names are
//! the last that are searched. Its class `TNameSupplement` descends from the library's `TName`, and
//! adds no fields and no slots. Those methods are tried for a call that has an anonymous routine, or
//! that none of the library's takes. So a supplement never changes what a valid program means.

use model::{Entry, RoutineId, Symbol, TypeId};
use source::Name;

use crate::context::Context;
use crate::expressions::retyped;
use crate::lookup::Lookup;
use crate::operand::{Operand, Routines, Subject};

/// Whether a supplement declares it. `{$if declared}` denies that, as it does under fpc.
pub fn declares(lookup: Lookup, name: Name, entry: &Entry) -> bool {
    let units = lookup.env.module.imports.supplements();
    units.flat_map(|unit| lookup.unit_entries(unit, name)).any(|it| it.span == entry.span)
}

/// Adds the supplement's overloads, if the call needs them.
pub fn widen(cx: &mut Context, routines: &mut Routines, arguments: &[Operand]) {
    let (model, span) = (cx.model, routines.name.span);
    let Some(owner) = model[routines.candidates[0]].owner_type() else { return };
    let Some(supplement) = cx.env.module.imports.supplement_of(model[owner].path.unit) else {
        return;
    };
    let Some(name) = model[owner].path.name else { return };
    let name = model.names.intern_folded(&format!("{}Supplement", model.text(name)));
    let Some(entry) = model[supplement].scope.first(name) else { return };
    let takes_them =
        |cx: &Context, it: &RoutineId| cx.fitter().accepts(&model[*it].signature, arguments);
    let is_anonymous = |it: &Operand| matches!(it, Operand::Address(it) if it.is_anonymous(model));
    if !arguments.iter().any(is_anonymous)
        && routines.candidates.iter().any(|it| takes_them(cx, it))
    {
        return;
    }
    let symbol = match entry.symbol {
        Symbol::Generic(generic) => cx.specialize(generic, &model[owner].path.arguments, span),
        plain => Some(plain),
    };
    let Some(Symbol::Type(class)) = symbol else { return };
    let members =
        model.structure(class).map(|it| it.members.get(routines.name.name)).unwrap_or_default();
    let added = members.iter().filter_map(|entry| match entry.symbol {
        Symbol::Routine(routine) => Some(routine),
        _ => None,
    });
    if added.clone().any(|it| takes_them(cx, &it)) {
        routines.candidates.clear();
    }
    routines.candidates.extend(added);
    if !members.is_empty() {
        view_as(cx, &mut routines.subject, class);
    }
}

fn view_as(cx: &Context, subject: &mut Subject, class: TypeId) {
    if let Subject::Value(instance) | Subject::Implicit(instance) | Subject::Inherited(instance) =
        subject
        && cx.model.is_class(instance.ty)
    {
        *instance = retyped(instance.clone(), class);
    }
}
