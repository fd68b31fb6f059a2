//! What a routine's directives mean, and which of them go together.

use model::{Message, RoutineFlags, Signature, StructKind};
use pascal_syntax::ast::{self, RoutineFlags as Written, RoutineKind};
use pascal_syntax::{CallingConvention, Mode};

use crate::context::Context;
use crate::reporting::Reporter;

const FLAGS: [(Written, RoutineFlags); 11] = [
    (Written::LOCAL, RoutineFlags::LOCAL),
    (Written::ABSTRACT, RoutineFlags::ABSTRACT),
    (Written::ASSEMBLER, RoutineFlags::ASSEMBLER),
    (Written::COMPILER_PROC, RoutineFlags::HELPER),
    (Written::FINAL, RoutineFlags::FINAL),
    (Written::INLINE, RoutineFlags::INLINE),
    (Written::IO_CHECK, RoutineFlags::IO_CHECK),
    (Written::NO_INLINE, RoutineFlags::NO_INLINE),
    (Written::NO_RETURN, RoutineFlags::NO_RETURN),
    (Written::NO_STACK_FRAME, RoutineFlags::NO_STACK_FRAME),
    (Written::OVERLOAD, RoutineFlags::OVERLOAD),
];

pub(super) const DISPATCHED: Written = Written::VIRTUAL.union(Written::OVERRIDE);
const OF_METHODS: Written = DISPATCHED.union(Written::ABSTRACT).union(Written::FINAL);

/// A directive, the directives of which it needs one, and the complaint.
const REQUIREMENTS: [(Written, Written, &str); 2] = [
    (Written::ABSTRACT, DISPATCHED, "only a virtual method can be abstract"),
    (Written::FINAL, DISPATCHED, "only a virtual method can be final"),
];

/// Directives that exclude each other in any order, and the complaint.
const CONFLICTS: [(Written, Written, &str); 1] =
    [(Written::INLINE, Written::NO_INLINE, "a routine cannot be both `inline` and `noinline`")];

pub(super) fn flags_of(header: &ast::RoutineDecl) -> RoutineFlags {
    let written = FLAGS.iter().filter(|(written, _)| header.directives.flags.contains(*written));
    let class = if header.is_class { RoutineFlags::CLASS } else { RoutineFlags::empty() };
    written.fold(class, |flags, &(_, flag)| flags | flag)
}

impl Context<'_> {
    pub(super) fn message(&mut self, syntax: &ast::Expr, signature: &Signature) -> Option<Message> {
        if !matches!(&signature.parameters[..], [only] if only.mode == model::ParameterMode::Var) {
            self.reporter.error(syntax.span, "a message handler takes one `var` parameter");
        }
        let value = self.constant(syntax);
        match value.as_integer() {
            Some(number) if !self.model.is_character(value.ty) => {
                Some(Message::Number(number as u32))
            }
            _ if value.is_error() => None,
            _ => self.constant_text(syntax).map(Message::Text),
        }
    }
}

/// Checks a first declaration. `owner` is the kind of type that it is a member of.
pub(super) fn check_directives(
    mode: Mode,
    reporter: &mut Reporter,
    header: &ast::RoutineDecl,
    owner: Option<StructKind>,
) {
    let flags = header.directives.flags;
    let unmet = REQUIREMENTS.iter().find(|it| flags.contains(it.0) && !flags.intersects(it.1));
    let conflict = CONFLICTS.iter().find(|it| flags.contains(it.0) && flags.intersects(it.1));
    let complaint =
        unmet.or(conflict).map(|row| row.2).or_else(|| misplaced_directive(mode, header, owner));
    if let Some(complaint) = complaint {
        reporter.certain_error(header.name.span, complaint);
    }
}

fn misplaced_directive(
    mode: Mode,
    header: &ast::RoutineDecl,
    owner: Option<StructKind>,
) -> Option<&'static str> {
    let (directives, flags) = (&header.directives, header.directives.flags);
    let is_special = matches!(header.kind, RoutineKind::Constructor | RoutineKind::Destructor);
    let is_operator = matches!(header.kind, RoutineKind::Operator(_));
    let has_message = directives.message.is_some();
    let is_static = flags.contains(Written::STATIC);
    Some(match owner {
        // fpc ignores the word `class` before any other routine that is no method.
        None if is_special || header.is_class && is_operator => {
            "this kind of routine must be a method"
        }
        None if flags.intersects(OF_METHODS | Written::STATIC) || has_message => {
            "this directive is only for methods"
        }
        None => return None,
        Some(_)
            if is_special
                && directives.convention.is_some_and(|it| it != CallingConvention::OldFpcCall) =>
        {
            "a constructor or destructor cannot be given a calling convention"
        }
        Some(StructKind::Interface { .. }) if !has_message => return None,
        Some(StructKind::Record) if flags.contains(Written::REINTRODUCE) => {
            "a record inherits nothing to reintroduce"
        }
        Some(StructKind::Object) if has_message => "only a method of a class can handle a message",
        Some(_) if flags.intersects(DISPATCHED) && !header.type_parameters.is_empty() => {
            "a generic method cannot be virtual"
        }
        Some(kind)
            if is_static
                && (is_operator && kind != StructKind::Helper || !header.is_class)
                && kind != StructKind::Object =>
        {
            "only a class method can be `static`"
        }
        Some(StructKind::Object) if flags.contains(Written::OVERRIDE) => {
            "a method of an object overrides with `virtual`"
        }
        Some(StructKind::Object)
            if flags.contains(Written::VIRTUAL) && header.kind == RoutineKind::Constructor =>
        {
            "the constructor of an object cannot be virtual"
        }
        Some(StructKind::Class | StructKind::Object) => return None,
        // Delphi accepts `virtual` and `override` in a class helper, and ignores them.
        Some(StructKind::Helper) if mode.is_delphi() && !flags.contains(Written::ABSTRACT) => {
            return None;
        }

        Some(_) if flags.intersects(OF_METHODS) || has_message => {
            "only methods of classes and objects can have this directive"
        }
        Some(_) => return None,
    })
}
