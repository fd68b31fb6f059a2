//! Calls of a method that a subclass may override. The call is virtual if every override has the
//! same types. If not, the receiver's class is tested, and each override is called in its own way.

use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::checker::expressions::own_calls::Choice;
use crate::checker::expressions::specials::Answer;
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::tables::{DefId, Member, Trait};
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    /// The user's classes below the receiver's that override a method, each with its own.
    pub(super) fn overrides(&self, def: DefId, receiver: Ty) -> Vec<(ClassId, DefId)> {
        let (Ty::Object(class) | Ty::Class(class)) = receiver else { return Vec::new() };
        let (name, is_setter) = (self.defs[def].name(), self.defs[def].has(Trait::Setter));
        let own = |each| match self.classes.own_member(each, name)? {
            Member::Property { set, .. } if is_setter => Some((each, set?)),
            member => Some((each, member.defs()[0])),
        };
        self.types.user_descendants(class).into_iter().filter_map(own).collect()
    }

    pub(super) fn call_overridable(
        &mut self,
        def: DefId,
        receiver: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let mut overrides = self.overrides(def, receiver.ty);
        if overrides.iter().all(|&(_, own)| self.declarer().keeps_slot(own)) {
            let call = |this: &mut Self| {
                this.call_def(&[def], Some(receiver.clone()), arguments, None, Choice::Plain)
            };
            if let Some(result) = self.attempt(|this| this.sequence(call)) {
                return Ok(result);
            }
        }
        let all: Vec<_> = overrides.iter().map(|it| it.0).collect();
        overrides.retain(|&(class, _)| {
            all.iter().all(|&it| it == class || !self.types.is_subclass(class, it))
        });
        let (receiver, arguments) = (self.code.hold(receiver), &self.held_arguments(arguments)?);
        let mut answers = Vec::new();
        for (class, own) in overrides {
            let (test, ty) = match receiver.ty {
                Ty::Class(_) => (self.inherits_from(&receiver, class)?, Ty::Class(class)),
                _ => (self.has_type(&receiver, Ty::Object(class))?, Ty::Object(class)),
            };
            let narrowed = self.code.reinterpret(receiver.clone(), ty);
            let method = self.bind_member(Member::Methods(vec![own]), narrowed, false)?;
            answers.push(Answer {
                test,
                result: Ok(self.raising_freely(|this| this.invoke(method, arguments, None))?),
            });
        }
        self.first_answer(answers, |this| {
            match this.is_abstract(def) && !this.program.is_exported {
                true => this.raising(Failure {
                    kind: "NotImplementedError",
                    message: this.defs[def].name().into(),
                }),
                false => {
                    let choice = this.choice_for(def);
                    this.raising_freely(|this| {
                        this.call_def(&[def], Some(receiver), arguments, None, choice)
                    })
                }
            }
        })
    }

    /// For a method that no Python class overrides.
    pub(super) fn choice_for(&mut self, def: DefId) -> Choice {
        let is_open = self.program.is_exported
            && !self.defs[def].module.is_bundled()
            && !self.declarer().is_template(def);
        if is_open || self.defs[def].module.is_library() { Choice::Plain } else { Choice::Any }
    }
}
