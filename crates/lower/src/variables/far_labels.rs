//! A goto out of a nested routine is a long jump, through a `jmp_buf` that the label's routine
//! shares.

use ir::Value;
use model::{LabelId, SystemType};

use crate::coder::{Coder, chain};
use crate::flow::Flow;
use crate::usage::Usage;
use crate::variables::{Cell, Variables};

impl Variables<'_> {
    /// The buffer to jump through, if the label is in a routine around this one.
    pub fn far_buffer(&mut self, out: &mut Coder, label: LabelId) -> Option<Value> {
        let mut scopes = self.enclosing.iter().enumerate();
        let (level, offset) = scopes.find_map(|(level, scope)| {
            scope.far_labels.iter().find(|far| far.0 == label).map(|far| (level, far.1))
        })?;
        Some(self.cell(out, Cell::Shared(offset), Some(level)))
    }

    /// Gives the labels of this routine that nested ones jump to their room.
    pub fn reserve_far_labels(&mut self, out: &mut Coder, usage: &Usage) {
        for &label in &usage.far_labels {
            if out.model[label].routine == out.routine {
                let buffer = out.emitter.system_type(SystemType::jmp_buf);
                let (size, align) = (out.model.size_of(buffer), out.model.align_of(buffer));
                let offset = self.scope.shared.reserve(size, align);
                self.scope.far_labels.push((label, offset));
            }
        }
    }

    pub fn arm_far_labels(&mut self, out: &mut Coder, flow: &mut Flow) {
        for (label, offset) in self.scope.far_labels.clone() {
            let buffer = self.cell(out, Cell::Shared(offset), None);
            let (value, block) = (chain::set_jump(out, buffer), flow.label_block(out, label));
            let has_jumped = out.is_true(value);
            out.when(has_jumped, |out| out.ir.jump(block));
        }
    }
}
