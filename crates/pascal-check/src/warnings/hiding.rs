//! Methods that hide a virtual one, which they were probably meant to override, and fields that a
//! helper hides.

use model::{Dispatch, RoutineFlags, RoutineId, StructKind, Symbol, TypeId};
use pascal_syntax::Warning;
use pascal_syntax::ast::{self, MemberKind, RoutineFlags as Written};
use source::Name;

use super::milder;
use crate::context::Context;

/// The virtual methods of one name that a descendant could still override.
#[derive(Default)]
struct Overridable {
    methods: Vec<RoutineId>,
    /// Each method that has hidden one, and that one.
    hidden: Vec<(RoutineId, RoutineId)>,
}

impl Overridable {
    fn of(cx: &Context, ty: TypeId, name: Name) -> Overridable {
        let mut state = Overridable::default();
        for owner in Vec::from_iter(cx.model.lineage(ty)).into_iter().rev() {
            let entries = owner.members.get(name);
            for entry in &entries {
                if let Symbol::Routine(method) = entry.symbol {
                    state.add(cx, method, entries.len() > 1);
                }
            }
        }
        state
    }

    /// Methods of one name in one type overload, whether or not they say so.
    fn add(&mut self, cx: &Context, id: RoutineId, has_siblings: bool) {
        let new = &cx.model[id];
        let is_replaced = |old: &mut RoutineId| {
            let old = &cx.model[*old];
            let overloads = has_siblings
                || matches!(new.dispatch, Dispatch::Override(_))
                || (old.declared_flags | new.declared_flags).contains(RoutineFlags::OVERLOAD);
            !overloads || cx.dialect().has_equal_types(&old.signature, &new.signature)
        };
        let replaced = self.methods.extract_if(.., is_replaced).last();
        if !matches!(new.dispatch, Dispatch::Override(_)) {
            self.hidden.extend(replaced.map(|old| (id, old)));
        }
        self.methods.extend(new.is_virtual().then_some(id));
    }
}

/// A later member may make a method an overload, so this waits for the end of the type.
pub fn check(cx: &mut Context, ty: TypeId, syntax: &ast::Structure) {
    if cx.model.parent(ty).is_none() || cx.model.struct_kind(ty) == Some(StructKind::Helper) {
        return;
    }
    for member in &syntax.members {
        if let MemberKind::Method(header) = &member.kind
            && !header.directives.flags.intersects(Written::REINTRODUCE | Written::OVERRIDE)
            && let Some(hidden) = hidden_by(cx, ty, header)
        {
            let remedy = match cx.model.struct_kind(ty) {
                Some(StructKind::Class) => "; say `override` or `reintroduce`",
                Some(StructKind::Object) => "; say `virtual`",
                _ => "",
            };
            let hidden = cx.model.describe_routine(hidden);
            let message = format!("this hides the virtual method `{hidden}`{remedy}");
            let switches = milder(Warning::HiddenMethod, header.switches, syntax.end_switches);
            cx.reporter.warn(switches, Warning::HiddenMethod, header.name.span, message);
        }
    }
}

fn hidden_by(cx: &Context, ty: TypeId, header: &ast::RoutineDecl) -> Option<RoutineId> {
    let (model, name) = (cx.model, header.name);
    let mut hidden = Overridable::of(cx, ty, name.name).hidden.into_iter();
    let (_, old) = hidden.find(|&(new, _)| model[new].span == name.span)?;
    let owner = model[old].owner_type().filter(|&owner| owner != ty)?;
    cx.lookup().can_see(model[old].visibility, owner, ty).then_some(old)
}

/// A helper can come before the fields only if the class was declared forward.
pub fn check_field(cx: &mut Context, class: TypeId, name: ast::Ident) {
    if cx.reporter.wants_warnings()
        && !cx.mode().is_delphi()
        && let Some(&helper) = cx.lookup().helpers_for(class).first()
        && cx.model.structure(helper).is_some_and(|it| it.members.count_of(name.name) > 0)
    {
        let message = format!("the helper {} hides this field", cx.model.quoted(helper));
        cx.reporter.warn(cx.switches, Warning::HiddenField, name.span, message);
    }
}
