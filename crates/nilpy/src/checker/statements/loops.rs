//! `while` and `for`. A loop is entered with the narrowings from before it, but for those that an
//! earlier pass saw its body undo.

use model::StmtKind;
use ruff_python_ast as ast;

use crate::builder::{Flow, Loop};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;

impl<'a> Checker<'a> {
    pub(super) fn while_loop(&mut self, node: &'a ast::StmtWhile) -> Checked<()> {
        self.iterate(&node.body, &node.orelse, |this| {
            let test = this.lenient_condition(&node.test);
            this.code.break_unless(test.expr);
            this.code.switch_flow(test.yes);
            test.no
        });
        Ok(())
    }

    pub(super) fn for_loop(&mut self, node: &'a ast::StmtFor) -> Checked<()> {
        let cursor = self.cursor(&node.iter);
        self.iterate(&node.body, &node.orelse, |this| {
            let exhausted = this.code.flow();
            if let Ok(cursor) = &cursor {
                let outer = std::mem::replace(&mut this.code.frame_mut().is_suspending, false);
                let _ = this.releasing(|this| {
                    this.advance(cursor).and_then(|item| this.assign_to(&node.target, item))
                });
                this.code.frame_mut().is_suspending = outer;
            }
            exhausted
        });
        Ok(())
    }

    /// `header` starts each iteration, and returns what is known if it ends the loop.
    fn iterate(
        &mut self,
        body: &'a [ast::Stmt],
        orelse: &'a [ast::Stmt],
        header: impl FnOnce(&mut Self) -> Flow<'a>,
    ) {
        let (key, mut entry) = (self.code.at(), self.code.flow());
        entry.narrowed.retain(|path, _| !self.inference.is_undone(key, path));
        self.code.switch_flow(entry.clone());
        let is_exhausted = (!orelse.is_empty()).then(|| self.code.copy(self.code.boolean(true)));
        self.code.frame_mut().loops.push(Loop { is_exhausted, ..Loop::default() });
        let exhausted = self.forever(|this| {
            let exhausted = header(this);
            this.statements(body);
            exhausted
        });
        let Loop { breaks, continues, is_exhausted } =
            self.code.frame_mut().loops.pop().unwrap_or_default();
        let again = self.merge(continues.into_iter().chain([self.code.flow()]));
        for (path, ty) in entry
            .narrowed
            .into_iter()
            .filter(|_| again.is_reachable && !self.context.in_library())
            .collect::<Vec<_>>()
        {
            if again
                .narrowed
                .get(&path)
                .is_none_or(|&later| self.declarer().join(ty, later) != Some(ty))
            {
                self.inference.note_undone(key, path);
            }
        }
        self.code.switch_flow(exhausted);
        if let Some(is_exhausted) = is_exhausted {
            self.when(is_exhausted.expr, |this| this.statements(orelse));
        }
        self.rejoin(breaks.into_iter().chain([self.code.flow()]));
    }

    pub(super) fn leave_iteration(&mut self, is_break: bool) -> Checked<()> {
        let flow = self.code.switch_flow(Flow::unreachable());
        let Some(innermost) = self.code.frame_mut().loops.last_mut() else {
            return self.error("`break` and `continue` have to be in a loop");
        };
        if is_break { &mut innermost.breaks } else { &mut innermost.continues }.push(flow);
        if let Some(is_exhausted) = innermost.is_exhausted.clone().filter(|_| is_break) {
            self.code.assign(&is_exhausted, self.code.boolean(false));
        }
        self.code.emit(if is_break { StmtKind::Break } else { StmtKind::Continue });
        Ok(())
    }
}
