//! Answers to `{$if}`. A question may concern declarations that the parser still holds; those are
//! declared on trial, in scopes that are then thrown away.

use std::sync::Arc;

use model::{Constant, Entry, Expr, Model, Scope, StructKind, Symbol, TypeId};
use pascal_syntax::ast::{self, Declaration, Ident, MemberKind};
use pascal_syntax::{Answer, OpenScope, Question};
use source::Name;

use crate::context::Context;
use crate::environment::{Frame, RoutineFrame};
use crate::lookup::type_of_symbol;
use crate::reporting::Pass;

pub fn answer(
    module: &Context,
    question: Question,
    path: &[Ident],
    open: &[OpenScope],
) -> Option<Answer> {
    let mut cx = Context::new(module.checker, module.layer, module.env.clone());
    cx.reporter.pass = Pass::Draft;
    cx.switches = module.switches;
    let first = path.first()?.name;
    let is_open = open.iter().any(|scope| mentions(scope, first));
    if is_open && path.len() == 1 && matches!(question, Question::Declared { .. }) {
        return Some(Answer::Boolean(true));
    }
    let is_in_with = open.iter().any(|scope| matches!(scope, OpenScope::With(_)));
    for scope in open {
        cx.reopen(scope, is_open || is_in_with);
    }
    let arity = match question {
        Question::Declared { type_parameters } => type_parameters,
        _ => 0,
    };
    let (entry, last) = (cx.lookup().entry_at(path, arity)?, path.last()?.name);
    if matches!(question, Question::Declared { .. })
        && crate::supplements::declares(cx.lookup(), last, &entry)
    {
        return None;
    }
    let symbol = entry.symbol;
    for (index, &name) in path.iter().enumerate() {
        let entry =
            cx.lookup().entry_at(&path[..=index], if index + 1 < path.len() { 0 } else { arity });
        entry.into_iter().for_each(|it| cx.recorder.symbol(name, &it.symbol, it.span));
    }
    let model = cx.model;
    let bounds = |ty: TypeId| {
        let ordinal = model.ordinal(model.set(ty).map_or(ty, |set| set.element));
        let array = model.array(ty).map(|array| (array.low, array.high));
        ordinal.map(|ordinal| (ordinal.low, ordinal.high)).or(array)
    };
    match (question, &symbol) {
        (Question::Declared { .. }, _) => Some(Answer::Boolean(true)),
        (Question::SizeOf, _) => {
            Some(Answer::Integer(model.size_of(type_of_symbol(model, &symbol)?).into()))
        }
        (Question::Low, _) => Some(Answer::Integer(bounds(type_of_symbol(model, &symbol)?)?.0)),
        (Question::High, _) => Some(Answer::Integer(bounds(type_of_symbol(model, &symbol)?)?.1)),
        (Question::Value, Symbol::Value(value)) => value_answer(model, value),
        (Question::Value, _) => None,
    }
}

fn mentions(scope: &OpenScope, name: Name) -> bool {
    match scope {
        OpenScope::Routine { header, locals } => {
            header.name.name == name
                || header.signature.parameters.iter().any(|each| lists(&each.names, name))
                || locals.iter().any(|local| declares(local, name))
        }
        OpenScope::Members(members) => members.iter().any(|member| match &member.kind {
            MemberKind::Field(field) => lists(&field.names, name),
            MemberKind::Const(constant) => constant.name.name == name,
            MemberKind::Type(declaration) => type_declares(declaration, name),
            MemberKind::Method(method) => method.name.name == name,
            MemberKind::Property(property) => property.name.name == name,
            _ => false,
        }),
        OpenScope::Unfinished(declaration) => declares(declaration, name),
        OpenScope::With(_) => false,
    }
}

fn lists(names: &[Ident], name: Name) -> bool {
    names.iter().any(|each| each.name == name)
}

fn declares(declaration: &Declaration, name: Name) -> bool {
    match declaration {
        Declaration::Labels(labels) => lists(labels, name),
        Declaration::Const(constant) => constant.name.name == name,
        Declaration::Type(declaration) => type_declares(declaration, name),
        Declaration::Var(variable) => lists(&variable.names, name),
        Declaration::Routine(routine) => routine.name.name == name,
        Declaration::Property(property) => property.name.name == name,
        Declaration::EndOfTypes | Declaration::Exports(_) => false,
    }
}

fn type_declares(declaration: &ast::TypeDecl, name: Name) -> bool {
    declaration.name.name == name
        || matches!(&declaration.ty.kind, ast::TypeKind::Enum(items)
            if items.iter().any(|item| item.name.name == name))
}

impl Context<'_> {
    /// Steps into an open scope, and declares its data if `with_data`.
    fn reopen(&mut self, scope: &OpenScope, with_data: bool) {
        if let OpenScope::Routine { header, .. } = scope
            && let Some(owner) = self.implemented_type(header)
        {
            self.env = self.checker.inside_type(&self.env, owner);
        }
        if !with_data {
            return;
        }
        match scope {
            OpenScope::Routine { header, locals } => {
                self.enter_trial_routine();
                for parameter in self.signature(&header.signature, false).parameters {
                    let stand_in =
                        Arc::new(Expr::new(model::ExprKind::Zero, parameter.ty, parameter.span));
                    let name = self.model.names.fold(parameter.name);
                    let entry = Entry::predeclared(parameter.name, Symbol::Value(stand_in));
                    let entry = Entry { span: parameter.span, ..entry };
                    self.lookup().with_scope(|scope| scope.insert(name, entry));
                }
                locals.iter().for_each(|local| self.declare_data(local));
            }
            OpenScope::Members(members) => {
                self.enter_trial_routine();
                let path = self.anonymous_path();
                let ty = self.new_structure(StructKind::Class, path);
                self.env = self.env.with(Frame::Members(ty));
                self.declare_data_members(ty, members);
            }
            OpenScope::Unfinished(declaration) => {
                self.enter_trial_routine();
                self.declare_data(declaration);
            }
            OpenScope::With(subjects) => {
                self.enter_trial_routine();
                for subject in subjects {
                    let subject = self.with_subject(subject, &mut Vec::new());
                    self.env = self.env.with(Frame::With(subject));
                }
            }
        }
    }

    fn enter_trial_routine(&mut self) {
        let routine = self.block_routine("$trial", source::Span::NONE);
        let frame = RoutineFrame {
            routine,
            scope: Scope::default(),
            receiver: None,
            result: None,
            parameters: Vec::new(),
            is_block: false,
            exit_label: Default::default(),
        };
        self.env = self.env.with(Frame::Routine(Arc::new(frame)));
    }

    fn declare_data(&mut self, declaration: &Declaration) {
        if matches!(declaration, Declaration::Const(_) | Declaration::Type(_) | Declaration::Var(_))
        {
            self.declare(declaration);
        }
    }
}

fn value_answer(model: &Model, value: &Expr) -> Option<Answer> {
    Some(match value.as_constant()? {
        Constant::Integer(n) if model.is_boolean(value.ty) => Answer::Boolean(*n != 0),
        Constant::Integer(n) if model.is_character(value.ty) => Answer::String(vec![*n as u8]),
        Constant::Integer(n) => Answer::Integer(*n),
        Constant::Real(real) => Answer::Real(f64::from_bits(real.double_bits())),
        Constant::Bytes(bytes) => Answer::String(bytes.to_vec()),
        Constant::Wide(text) => Answer::String(String::from_utf16_lossy(text).into_bytes()),
        Constant::Set(members) => Answer::Set(members.iter().map(i128::from).collect()),
    })
}
