//! Notes, while a function is generated, where its lines start and where its variables lie.

use ir::{BlockId, Function, Position};

use crate::frame::{Frame, Location};

/// A file's index and a line. Line 0 is no place.
pub type Line = (u16, u32);

fn line_of(position: Position) -> Option<Line> {
    (position.line != 0).then_some((position.file, position.line))
}

/// A line holds from its row's offset up to the next row's.
#[derive(Clone, Copy)]
pub struct Row {
    pub offset: u32,
    pub line: Line,
    /// Control can come here from another line. A breakpoint stops at every such row, so it stops
    /// once each time that its line runs, however the line's blocks are scattered.
    pub is_statement: bool,
}

/// All is empty for a function that has no debug information.
#[derive(Default)]
pub struct Marks {
    pub rows: Vec<Row>,
    /// Each described variable's offset in the frame.
    pub variables: Vec<i32>,
    /// For each block, the line that control always comes from, if there is one.
    arrivals: Vec<Option<Line>>,
    /// The same for the present instruction.
    previous: Option<Line>,
}

impl Marks {
    pub fn new(function: &Function, order: &[BlockId], frame: &Frame) -> Marks {
        let Some(debug) = &function.debug else { return Marks::default() };
        let offset = |slot: ir::SlotId| match frame.locations
            [function.slots[slot.index()].address.index()]
        {
            Location::Address(memory, _) => memory.offset,
            other => unreachable!("a slot lies in the frame, not at {other:?}"),
        };
        Marks {
            rows: vec![Row { offset: 0, line: (0, debug.line), is_statement: true }],
            variables: debug.variables.iter().map(|(slot, _)| offset(*slot)).collect(),
            arrivals: arrivals(function, order),
            previous: None,
        }
    }

    pub fn enter(&mut self, block: BlockId) {
        self.previous = self.arrivals.get(block.index()).copied().flatten();
    }

    /// The code from `address` on stands for `position`. What has no line counts as the routine's
    /// first one, until a statement has been seen.
    pub fn locate(&mut self, address: usize, position: Position) {
        let Some(&last) = self.rows.last() else { return };
        let offset = address as u32;
        let mut row = match line_of(position) {
            Some(line) => {
                Row { offset, line, is_statement: self.previous.replace(line) != Some(line) }
            }
            None if self.rows.len() == 1 => return,
            None => Row { offset, line: (last.line.0, 0), is_statement: false },
        };
        if row.line == last.line && !row.is_statement {
            return;
        }
        if last.offset == offset {
            row.is_statement |= last.is_statement && last.line == row.line;
            self.rows.pop();
        }
        self.rows.push(row);
    }
}

/// A block with no lines passes on what it came from.
fn arrivals(function: &Function, order: &[BlockId]) -> Vec<Option<Line>> {
    let mut arrivals: Vec<Option<Option<Line>>> = vec![None; function.blocks.len()];
    for id in order {
        let block = function.block(*id);
        let positions = block.instructions.iter().map(|instruction| instruction.position);
        let last = positions.chain([block.terminator_position]).rev().find_map(line_of);
        let last = last.or(arrivals[id.index()].flatten());
        for next in block.terminator.successors() {
            let arrival = arrivals[next.index()].get_or_insert(last);
            *arrival = last.filter(|_| *arrival == last);
        }
    }
    arrivals.into_iter().map(Option::flatten).collect()
}
