//! `TNode<T> = class;`. An instance that is asked for before the full declaration is itself only
//! forward, and is completed when that comes.

use std::mem::{Discriminant, discriminant};
use std::sync::{Arc, OnceLock};

use model::{Symbol, TypeId};
use parking_lot::Mutex;
use pascal_syntax::ast::{self, Constraint, StructureKind};
use source::Diagnostic;
use source::index::Relation;

use super::{Syntax, bind};
use crate::context::Context;
use crate::environment::Frame;

/// What a generic keeps if it is declared forward.
#[derive(Default)]
pub(super) struct Forward {
    pub full: OnceLock<Syntax>,
    /// The arguments of the instances that were asked for before that.
    pub waiting: Mutex<Vec<Box<[TypeId]>>>,
}

pub(super) fn forward_kind(syntax: &Syntax) -> Option<StructureKind> {
    match syntax {
        Syntax::Type(declaration) => match declaration.ty.kind {
            ast::TypeKind::Forward(kind) => Some(kind),
            _ => None,
        },
        Syntax::Routine(_) => None,
    }
}

impl Context<'_> {
    /// Whether the declaration is the full one of a generic that was declared forward.
    pub(super) fn completes_forward(&mut self, declaration: &Arc<ast::TypeDecl>) -> bool {
        let Some(index) = self.awaited_generic(declaration) else { return false };
        let (generic, name) = (self.generic(index), declaration.name);
        let (earlier, parameters) = (generic.syntax().name(), generic.syntax().parameters());
        self.recorder.kinship(name.span, Relation::Completes, earlier.span);
        if let Some(other) = self.differing_parameter(parameters, &declaration.type_parameters) {
            let error =
                Diagnostic::error(other.span, "this parameter is declared forward otherwise");
            self.reporter.report(error.with_label(earlier.span, "declared here"));
        }
        let _ = generic.forward.full.set(Syntax::Type(declaration.clone()));
        self.make_prototype(index);
        self.declaring.forward_types.retain(|(_, forward)| forward.span != earlier.span);
        let _ = generic.visible_count.set(self.env.frozen().visible_count);
        let waiting = std::mem::take(&mut *generic.forward.waiting.lock());
        waiting.iter().for_each(|arguments| self.complete_instance(index, arguments));
        true
    }

    fn awaited_generic(&self, declaration: &ast::TypeDecl) -> Option<u32> {
        let ast::TypeKind::Structure(structure) = &declaration.ty.kind else { return None };
        let entries = self.lookup().with_scope(|scope| scope.get(declaration.name.name));
        entries.iter().find_map(|entry| {
            let Symbol::Generic(generic) = entry.symbol else { return None };
            let syntax = self.generic(generic).syntax();
            let is_awaited = forward_kind(syntax) == Some(structure.kind)
                && syntax.parameters().len() == declaration.type_parameters.len()
                && self.checker.memory.generics.declared.layer(generic) == self.layer;
            is_awaited.then_some(generic)
        })
    }

    /// The first of `repeated` that has another name or other constraints than was `declared`.
    pub(super) fn differing_parameter(
        &mut self,
        declared: &[ast::TypeParameter],
        repeated: &[ast::TypeParameter],
    ) -> Option<ast::Ident> {
        let bindings = bind(self.model, declared, &self.placeholders(declared));
        self.within(Frame::Names(bindings), |cx| {
            let (_, other) = declared.iter().zip(repeated).find(|(old, new)| {
                let (wanted, found) = (cx.demands(old), cx.demands(new));
                old.name.name != new.name.name
                    || wanted.len() != found.len()
                    || wanted.iter().any(|demand| !found.contains(demand))
            })?;
            Some(other.name)
        })
    }

    /// A parameter's constraints, in a form that can be compared.
    fn demands(
        &mut self,
        parameter: &ast::TypeParameter,
    ) -> Vec<(Discriminant<Constraint>, Option<TypeId>)> {
        let demand = |constraint: &Constraint| {
            let ty = match constraint {
                Constraint::Type(ty) | Constraint::Constant(ty) => {
                    self.attempt(|cx| cx.resolve_type(ty))
                }
                _ => None,
            };
            (discriminant(constraint), ty)
        };
        parameter.constraints.iter().map(demand).collect()
    }
}
