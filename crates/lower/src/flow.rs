//! Jumps: Break, Continue, Exit and goto, and what must happen when they leave a `try`.
//!
//! A goto out of a nested routine is a long jump, through a `jmp_buf` that the label's
//! routine shares.

use ir::{BlockId, Type, Value};
use model::{Helper, LabelId, SystemType, TypeId};
use rustc_hash::FxHashMap;
use source::Span;

use crate::Lowerer;
use crate::exceptions::Region;
use crate::float_traps::Guard;
use crate::variables::Cell;

/// Where a jump lands, and how many regions are open there.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub block: BlockId,
    pub depth: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Loop {
    pub next: Landing,
    pub done: Landing,
}

#[derive(Default)]
pub(crate) struct Flow {
    /// Outermost first, each with a number of its own.
    regions: Vec<(u32, Region)>,
    region_count: u32,
    pub loops: Vec<Loop>,
    pub guard: Guard,
    pub has_own_float_settings: bool,
    pub exit: Option<Landing>,
    /// Where a constructor goes on `Fail`.
    pub fail: Option<Landing>,
    labels: FxHashMap<LabelId, BlockId>,
    /// The region that each label lies in.
    placed: FxHashMap<LabelId, Option<u32>>,
    gotos: Vec<(LabelId, Option<u32>, Span)>,
}

impl Flow {
    pub fn landing(&self, block: BlockId) -> Landing {
        Landing { block, depth: self.regions.len() }
    }

    pub fn open(&mut self, region: Region) {
        self.region_count += 1;
        self.regions.push((self.region_count, region));
    }

    pub fn close(&mut self) -> Option<Region> {
        self.regions.pop().map(|(_, region)| region)
    }

    pub fn region(&mut self, depth: usize) -> &mut Region {
        &mut self.regions[depth].1
    }

    pub fn is_in_try(&self) -> bool {
        !self.regions.is_empty()
    }

    /// The same, but not in a loop within the `try`.
    pub fn is_in_try_once(&self) -> bool {
        !self.regions_in_loop().is_empty()
    }

    /// Whether this routine would handle a fault here, so that accesses through pointers must
    /// stay, and stay in order.
    pub fn catches(&self) -> bool {
        self.regions.iter().any(|(_, region)| matches!(region, Region::Except(_)))
    }

    /// The same, but not in a loop within the `try`, whose array accesses may be rearranged.
    pub fn catches_once(&self) -> bool {
        self.regions_in_loop().iter().any(|(_, region)| matches!(region, Region::Except(_)))
    }

    fn regions_in_loop(&self) -> &[(u32, Region)] {
        &self.regions[self.loops.last().map_or(0, |innermost| innermost.done.depth)..]
    }

    fn innermost(&self) -> Option<u32> {
        self.regions.last().map(|(number, _)| *number)
    }
}

impl Lowerer<'_, '_> {
    pub fn jump_out(&mut self, landing: Option<Landing>) {
        let Some(Landing { block, depth }) = landing else {
            self.unsupported("this jump", TypeId::VOID);
            return;
        };
        for region in (depth..self.flow.regions.len()).rev() {
            self.leave_region(region);
        }
        self.flow.guard.note_jump();
        self.ir.jump(block);
    }

    pub fn label_block(&mut self, label: LabelId) -> BlockId {
        *self.flow.labels.entry(label).or_insert_with(|| self.ir.new_block())
    }

    pub fn place_label(&mut self, label: LabelId) {
        let block = self.label_block(label);
        self.flow.placed.insert(label, self.flow.innermost());
        self.ir.enter(block);
        if self.family.usage.addressed_labels.contains(&label) {
            let lines = vec![(model::AsmLine::DeclaredLabel(label), self.span)];
            self.assembler(&model::AssemblerBlock { is_intel: false, lines });
        }
    }

    pub fn goto(&mut self, label: LabelId) {
        let mut scopes = self.family.enclosing.iter().enumerate();
        let far = scopes.find_map(|(level, scope)| {
            scope.far_labels.iter().find(|far| far.0 == label).map(|far| (level, far.1))
        });
        if let Some((level, offset)) = far {
            let (buffer, one) =
                (self.cell(Cell::Shared(offset), Some(level)), self.ir.int(Type::I32, 1));
            self.helper(Helper::JumpTo, &[buffer, one]);
            return self.ir.unreachable();
        }
        self.flow.guard.note_jump();
        self.flow.gotos.push((label, self.flow.innermost(), self.span));
        let block = self.label_block(label);
        self.ir.jump(block);
    }

    /// Once all labels are placed.
    pub fn check_gotos(&mut self) {
        for &(label, region, span) in &self.flow.gotos {
            match self.flow.placed.get(&label) {
                Some(target) if *target == region => {}
                Some(_) => {
                    self.emitter.error(span, "a goto cannot enter or leave a `try` statement")
                }
                None => self
                    .emitter
                    .error(span, "the label is not placed in this routine or one around it"),
            }
        }
    }

    /// Gives the labels of this routine that nested ones jump to their room.
    pub fn reserve_far_labels(&mut self) {
        for &label in &self.family.usage.far_labels {
            if self.model[label].routine == self.scope.routine {
                let buffer = self.emitter.system_type(SystemType::jmp_buf);
                let offset = self
                    .scope
                    .shared
                    .reserve(self.model.size_of(buffer), self.model.align_of(buffer));
                self.scope.far_labels.push((label, offset));
            }
        }
    }

    pub fn arm_far_labels(&mut self) {
        for (label, offset) in self.scope.far_labels.clone() {
            let buffer = self.cell(Cell::Shared(offset), None);
            let (value, block) = (self.set_jump(buffer), self.label_block(label));
            let has_jumped = self.is_true(value);
            self.when(has_jumped, |this| this.ir.jump(block));
        }
    }

    /// `SetJmp`.
    pub fn set_jump(&mut self, buffer: Value) -> Value {
        self.helper(Helper::MarkJumpTarget, &[buffer]);
        let (has_jumped, zero) = (self.ir.set_jump(buffer), self.ir.int(Type::I32, 0));
        self.unless_nil(has_jumped, zero, |this| this.ask(Helper::JumpValue, &[buffer]))
    }
}
