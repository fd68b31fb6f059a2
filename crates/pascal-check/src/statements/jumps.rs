//! Labels, `goto`, Break, Continue, Exit and Fail, and the boundaries that they may not cross.

use model::{
    CaseArm, Expr, ExprKind, Helper, LabelId, Model, RoutineKind, Stmt, StmtKind, Symbol,
    SystemType, TypeId,
};
use pascal_syntax::ast::Ident;
use pascal_syntax::{ModeSwitches, Switch};
use source::{Diagnostic, Span};

use crate::context::Context;
use crate::environment::Environment;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Try,
    Finally,
    Handler,
    /// What follows the declaration of a managed variable among statements.
    Scope,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosure {
    Loop,
    /// A part of a `try` statement or of a scope, with its number in the routine.
    Region(Region, u32),
}

#[derive(Clone, Copy)]
struct Mention {
    label: LabelId,
    span: Span,
    /// The number of the innermost region; 0 outside all.
    region: u32,
}

/// The labels and `goto`s of one routine.
#[derive(Default)]
pub struct Labels {
    placed: Vec<Mention>,
    jumps: Vec<Mention>,
    /// The labels after `@`.
    addressed: Vec<(LabelId, Span)>,
    regions: u32,
}

impl Labels {
    pub fn count(&self) -> usize {
        self.placed.len()
    }
}

impl Context<'_> {
    pub(super) fn enclosed<T>(
        &mut self,
        enclosure: Enclosure,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.body.flow.enclosures.push(enclosure);
        let result = check(self);
        self.body.flow.enclosures.pop();
        result
    }

    pub(super) fn in_region<T>(&mut self, region: Region, check: impl FnOnce(&mut Self) -> T) -> T {
        let region = self.new_region(region);
        self.enclosed(region, check)
    }

    pub(super) fn new_region(&mut self, region: Region) -> Enclosure {
        self.body.flow.labels.regions += 1;
        Enclosure::Region(region, self.body.flow.labels.regions)
    }

    fn mention(&mut self, name: Ident) -> Option<Mention> {
        let found = self.lookup().find(name.name, |entry| matches!(entry.symbol, Symbol::Label(_)));
        let Some(&Symbol::Label(label)) = found.as_ref().map(|found| found.symbol()) else {
            self.reporter.error(
                name.span,
                format!("the label `{}` is not declared", self.model.text(name.spelling)),
            );
            return None;
        };
        self.recorder.name(name, self.model[label].span);
        let region = self.body.flow.enclosures.iter().rev().find_map(|enclosure| match enclosure {
            Enclosure::Region(_, number) => Some(*number),
            Enclosure::Loop => None,
        });
        Some(Mention { label, span: name.span, region: region.unwrap_or(0) })
    }

    /// Places a label before the statement that is checked next.
    pub(super) fn label(&mut self, name: Ident) -> Option<LabelId> {
        let mention = self.mention(name)?;
        let (placed, spelling) = (&self.body.flow.labels.placed, self.model.text(name.spelling));
        if let Some(first) = placed.iter().find(|placed| placed.label == mention.label) {
            let error =
                Diagnostic::error(name.span, format!("the label `{spelling}` is placed twice"));
            self.reporter.report(error.with_label(first.span, "first here"));
        } else if !is_own(self.model, &self.env, mention.label) {
            self.reporter
                .error(name.span, format!("the label `{spelling}` belongs to another block"));
        }
        self.body.flow.labels.placed.push(mention);
        Some(mention.label)
    }

    pub(super) fn goto(&mut self, name: Ident) -> StmtKind {
        let Some(mention) = self.mention(name) else { return StmtKind::Block(Vec::new()) };
        if !self.has_switch(Switch::GOTO) {
            self.reporter.error(name.span, "`goto` is off here: turn it on with {$goto on}");
        } else if is_own(self.model, &self.env, mention.label) {
            self.body.flow.labels.jumps.push(mention);
        } else if !self.has_feature(ModeSwitches::NONLOCALGOTO) {
            self.reporter.error(
                name.span,
                "`goto` cannot leave its routine without {$modeswitch nonlocalgoto}",
            );
        } else if self.model[mention.label].routine.is_none() {
            let number =
                Expr::integer(label_number(&self.env, mention.label), TypeId::I32, name.span);
            let arguments = vec![self.block_jump_buffer(name.span), number];
            return StmtKind::Evaluate(self.call_system(Helper::LongJmp, arguments, name.span));
        }
        StmtKind::Goto(mention.label)
    }

    /// Routines are not nested in the main block, and reach its labels by a long jump.
    pub(super) fn block_landings(&mut self, span: Span) -> Option<Stmt> {
        let placed = &self.body.flow.labels.placed;
        let arm = |mention: &Mention| {
            let number = label_number(&self.env, mention.label);
            let body = vec![Stmt::new(StmtKind::Goto(mention.label), span)];
            CaseArm { ranges: vec![(number, number)], body }
        };
        let is_reachable = |it: &&Mention| it.region == 0 && self.model[it.label].routine.is_none();
        if !self.has_feature(ModeSwitches::NONLOCALGOTO) {
            return None;
        }
        let arms: Vec<CaseArm> = placed.iter().filter(is_reachable).map(arm).collect();
        if arms.is_empty() {
            return None;
        }
        let buffer = self.block_jump_buffer(span);
        let selector = self.call_system(Helper::SetJmp, vec![buffer], span);
        let otherwise = Vec::new();
        Some(Stmt::new(StmtKind::Case { selector, arms, otherwise }, span))
    }

    fn block_jump_buffer(&mut self, span: Span) -> Expr {
        let ty = self.system_type(SystemType::jmp_buf, span);
        self.call_system(Helper::BlockJumpBuffer, Vec::new(), span).wrap(ty, ExprKind::Deref)
    }

    pub fn take_label_address(&mut self, label: LabelId, span: Span) {
        if !self.has_feature(ModeSwitches::NONLOCALGOTO) {
            self.body.flow.labels.addressed.push((label, span));
        }
    }

    /// At the end of a routine, every `goto` has its label, in its own region.
    pub(super) fn check_jumps(&mut self) {
        let Labels { placed, jumps, addressed, .. } = std::mem::take(&mut self.body.flow.labels);
        for (label, span) in addressed {
            if placed.iter().all(|placed| placed.label != label) {
                self.reporter.error(
                    span,
                    format!(
                        "the label `{}` is not placed in this block",
                        self.model.text(self.model[label].name)
                    ),
                );
            }
        }
        for jump in jumps {
            let name = self.model.text(self.model[jump.label].name);
            match placed.iter().find(|placed| placed.label == jump.label) {
                None => {
                    self.reporter.error(jump.span, format!("the label `{name}` is never placed"))
                }
                Some(target) if target.region != jump.region => self
                    .reporter
                    .error(jump.span, "`goto` cannot enter or leave a part of a `try` statement, or the scope of a managed variable"),
                Some(_) => {}
            }
        }
    }

    /// `Break`, `Continue`, `Exit` or `Fail`, after checking that it may stand here.
    pub fn jump(&mut self, kind: StmtKind, span: Span) -> Stmt {
        match kind {
            StmtKind::Break | StmtKind::Continue
                if !self.body.flow.enclosures.contains(&Enclosure::Loop) =>
            {
                self.reporter.error(span, "Break and Continue belong in a loop");
            }
            StmtKind::Fail if !is_in_constructor(self.model, &self.env) => {
                self.reporter.error(span, "Fail belongs in a constructor")
            }
            _ => {}
        }
        Stmt::new(kind, span)
    }
}

/// Whether the label belongs to the routine being checked. A module's labels are its blocks'.
fn is_own(model: &Model, env: &Environment, label: LabelId) -> bool {
    let Some(frame) = env.routines().next() else { return false };
    model[label].routine.map_or(frame.is_block, |routine| routine == frame.routine)
}

/// From 1, among the declarations of the module.
fn label_number(env: &Environment, label: LabelId) -> i128 {
    let entries = env.module.scope.entries();
    let is_it = |entry: &model::Entry| matches!(entry.symbol, Symbol::Label(it) if it == label);
    entries.iter().position(is_it).map_or(0, |position| position as i128 + 1)
}

pub(super) fn is_in_constructor(model: &Model, env: &Environment) -> bool {
    env.current_routine().is_some_and(|frame| model[frame.routine].kind == RoutineKind::Constructor)
}
