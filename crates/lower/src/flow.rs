//! Jumps: Break, Continue, Exit and goto, and what must happen when they leave a `try`.

use ir::{BlockId, Value};
use model::{Helper, LabelId, TypeId};
use rustc_hash::FxHashMap;
use source::Span;

use crate::coder::chain::{RAISING, Try};
use crate::coder::{Coder, chain};
use crate::float_traps::Guard;
use crate::scopes::Ending;

/// A part of a `try` statement or a scope, which a jump has to undo something to leave.
pub(crate) enum Region {
    /// The body of a `try..except`.
    Except(Try),
    Handler,
    /// The body of a `try..finally`. The slot `sequel` gets an index into `sequels`.
    Protected {
        entry: Try,
        finally: BlockId,
        sequel: Value,
        sequels: Vec<BlockId>,
    },
    Finally {
        sequel: Value,
    },
    /// What follows a declaration, up to the end of its scope.
    Scope(Ending),
    /// A whole scope. Each way out has an empty block, and the one to go on in once that is filled.
    Lingering(Vec<[BlockId; 2]>),
}

impl Region {
    fn is_of_try(&self) -> bool {
        !matches!(self, Region::Scope(_) | Region::Lingering(_))
    }
}

/// Where a jump lands, and how many regions are open there.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub block: BlockId,
    depth: usize,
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
    loops: Vec<Loop>,
    pub guard: Guard,
    exit: Option<Landing>,
    /// Where a constructor goes on `Fail`.
    fail: Option<Landing>,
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

    pub fn open_loop(&mut self, next: BlockId, done: BlockId) {
        self.loops.push(Loop { next: self.landing(next), done: self.landing(done) });
    }

    pub fn close_loop(&mut self) {
        self.loops.pop();
    }

    pub fn innermost_loop(&self) -> Option<Loop> {
        self.loops.last().copied()
    }

    /// Sets where `Exit` goes, and `Fail` if the routine has it.
    pub fn set_ends(&mut self, exit: BlockId, fail: Option<BlockId>) {
        (self.exit, self.fail) = (Some(self.landing(exit)), fail.map(|it| self.landing(it)));
    }

    pub fn exit(&self) -> Option<Landing> {
        self.exit
    }

    pub fn fail(&self) -> Option<Landing> {
        self.fail
    }

    pub fn is_in_try(&self) -> bool {
        self.regions.iter().any(|(_, region)| region.is_of_try())
    }

    /// The same, but not in a loop within the `try`.
    pub fn is_in_try_once(&self) -> bool {
        self.regions_in_loop().iter().any(|(_, region)| region.is_of_try())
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

    /// Emits the way out of the open region at `depth`, which stays open for other paths.
    fn leave_region(&mut self, out: &mut Coder, depth: usize) {
        if out.ir.is_terminated() {
            return;
        }
        match &mut self.regions[depth].1 {
            &mut Region::Except(entry) => chain::end_try(out, entry),
            Region::Scope(ending) => ending.emit(out),
            Region::Lingering(exits) => {
                let [exit, next] = [(); 2].map(|_| out.ir.new_block());
                exits.push([exit, next]);
                out.ir.jump(exit);
                out.ir.switch_to(next);
            }
            Region::Handler => out.helper(Helper::EndHandler, &[]),
            Region::Protected { entry, finally, sequel, sequels } => {
                let (entry, finally, sequel, next) =
                    (*entry, *finally, *sequel, out.ir.new_block());
                sequels.push(next);
                let index = sequels.len() as i64 - 1;
                chain::end_try(out, entry);
                chain::enter_finally(out, finally, sequel, index);
                out.ir.switch_to(next);
                // A debugger must not stop at the jump's line again, after the `finally` block.
                out.ir.clear_position();
            }
            &mut Region::Finally { sequel } => {
                let is_raising = chain::is_sequel(out, sequel, RAISING);
                out.when(is_raising, |out| out.helper(Helper::EndHandler, &[]));
            }
        }
    }

    pub fn jump_out(&mut self, out: &mut Coder, landing: Option<Landing>) {
        let Some(Landing { block, depth }) = landing else {
            out.unsupported("this jump", TypeId::VOID);
            return;
        };
        for region in (depth..self.regions.len()).rev() {
            self.leave_region(out, region);
        }
        self.guard.note_jump();
        out.ir.jump(block);
    }

    /// Leaves and closes the regions that were opened since the landing was made, and jumps there.
    /// Gives the outermost of them.
    pub fn fall_out(
        &mut self,
        out: &mut Coder,
        Landing { block, depth }: Landing,
    ) -> Option<Region> {
        (depth..self.regions.len()).rev().for_each(|region| self.leave_region(out, region));
        out.ir.jump(block);
        self.regions.drain(depth..).next().map(|(_, region)| region)
    }

    pub fn label_block(&mut self, out: &mut Coder, label: LabelId) -> BlockId {
        *self.labels.entry(label).or_insert_with(|| out.ir.new_block())
    }

    pub fn place_label(&mut self, out: &mut Coder, label: LabelId) {
        let block = self.label_block(out, label);
        self.placed.insert(label, self.innermost());
        out.ir.enter(block);
    }

    pub fn goto(&mut self, out: &mut Coder, label: LabelId) {
        self.guard.note_jump();
        self.gotos.push((label, self.innermost(), out.span));
        let block = self.label_block(out, label);
        out.ir.jump(block);
    }

    /// Once all labels are placed.
    pub fn check_gotos(&self, out: &Coder) {
        for &(label, region, span) in &self.gotos {
            match self.placed.get(&label) {
                Some(target) if *target == region => {}
                Some(_) => out.emitter.error(
                    span,
                    "`goto` cannot enter or leave a `try` statement, or the scope of a captured variable",
                ),
                None => out
                    .emitter
                    .error(span, "the label is not placed in this routine or one around it"),
            }
        }
    }
}
