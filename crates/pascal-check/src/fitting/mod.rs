//! Which values may be assigned to which types, by what step, and how overloads rank that step.
//! Nothing here converts a value or reports an error.

mod arguments;
mod brackets;
mod builtin;
mod operators;
mod overloads;
mod ranks;
mod references;
mod routines;
mod sequences;
mod variant_ranks;

use model::{Expr, ExprKind, Model, StringKind, TypeId};
use pascal_syntax::ast;

pub use brackets::natural_set;
pub use builtin::is_object_construction;
pub use overloads::{Choice, takes_count};
pub use ranks::Step;
pub use routines::natural_context;

use crate::dialect::Dialect;
use crate::expressions::{Form, Text, are_equal};
use crate::lookup::Lookup;
use crate::operand::Operand;
use ranks::{Fit, Level};

/// The rules of conversion at one place in the source.
#[derive(Clone, Copy)]
pub struct Fitter<'a> {
    pub model: &'a Model,
    pub dialect: Dialect<'a>,
    /// For the operators that the program declares.
    pub lookup: Lookup<'a>,
}

/// Stands for any value of a type, where only the type matters.
pub fn any_value(ty: TypeId) -> Expr {
    Expr::new(ExprKind::Zero, ty, source::Span::NONE)
}

impl Fitter<'_> {
    pub fn can_coerce(&self, operand: &Operand, ty: TypeId) -> bool {
        self.fit(operand, ty).is_some()
    }

    fn fit(&self, operand: &Operand, ty: TypeId) -> Option<Fit> {
        match operand {
            _ if ty == TypeId::ERROR => Some(Fit::EXACT),
            Operand::Value(value) | Operand::View(value) => self.value_fit(value, ty),
            Operand::Type(named, _) if self.model.is_class(*named) => {
                self.value_fit(&any_value(self.model.class_ref_of(*named)), ty)
            }
            Operand::Type(named, _)
                if self.model.is_interface(*named) && !self.model.is_com_interface(*named) =>
            {
                self.model.string(ty).map(|_| Fit::converted(2, Step::GuidOfInterface))
            }
            Operand::Type(named, _) => self
                .builtin_fit(&any_value(*named), ty)
                .filter(|fit| fit.step == Step::GuidOfInterface || *named == TypeId::ERROR),
            Operand::Property(used) => self.value_fit(&any_value(self.model[used.property].ty), ty),
            Operand::LateBound(_) => self.value_fit(&any_value(TypeId::VARIANT), ty),
            Operand::Routines(routines) => self.named_routine_fit(routines, ty),
            Operand::Address(routines) => self.address_fit(routines, ty),
            Operand::Brackets(elements, _) => self.brackets_fit(elements, ty),
            Operand::Choice(choice) => {
                let [then, otherwise] = choice.branches.each_ref().map(|it| self.fit(it, ty));
                Some(std::cmp::max_by_key(then?, otherwise?, |fit| fit.level))
            }
            Operand::Unit(..) | Operand::Label(..) | Operand::Intrinsic(..) => None,
        }
    }

    pub fn value_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        if let Some(result) = self.implicit_call_result(value, ty) {
            // It would rather be passed than called, and called only for a result that fits as it is.
            let called = self.direct_fit(&any_value(result), ty).map(|fit| {
                let is_equal = are_equal(self.model, result, ty);
                Fit { level: if is_equal { Level::Equal } else { Level::Tolerated }, ..fit }
            });
            return called
                .into_iter()
                .chain(self.direct_fit(value, ty))
                .min_by_key(|fit| fit.level);
        }
        self.direct_fit(value, ty)
    }

    /// Without calling a procedural value first.
    pub fn direct_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        self.builtin_fit(value, ty)
            .or_else(|| self.operator_fit(ast::Operator::Implicit, value, ty))
            .or_else(|| self.variant_fit(value.ty, ty))
    }

    /// The level of a conversion that is not an argument's own: of an element in brackets, or of
    /// the operand of a conversion operator. There widening counts, and a literal is an array.
    fn indirect_level(&self, value: &Expr, ty: TypeId) -> Option<Level> {
        let (model, fit) = (self.model, self.direct_fit(value, ty)?);
        Some(match (fit.level, fit.step, Text::of(model, ty)) {
            (Level::Equal, Step::Ordinal, _) if !model.are_stored_alike(value.ty, ty) => {
                Level::Converted(1)
            }
            (Level::Equal, Step::Real, _) => {
                Level::Converted(if model.size_of(ty) < model.size_of(value.ty) { 2 } else { 1 })
            }
            (_, Step::Text, Some(target)) if value.ty == TypeId::STRING_LITERAL => {
                Level::Converted(match target.form {
                    _ if target.is_wide => 3,
                    Form::String(StringKind::Ansi(_)) => 2,
                    _ => 1,
                })
            }
            (Level::Equal, Step::Text, Some(Text { is_wide: false, .. })) => Level::Converted(1),
            (Level::Converted(1), Step::Retype, _) if model.structure(ty).is_some() => {
                Level::Converted(3)
            }
            (level, ..) => level,
        })
    }
}
