//! The program's addresses are fixed, so a call of an imported routine goes to a stub. That jumps
//! through a slot, which the loader fills when the routine is first called.

use crate::layout::Layout;
use crate::parts::Part;

pub const STUB_SIZE: u64 = 16;
/// The loader keeps the first slots for itself.
pub const RESERVED_SLOTS: u64 = 3;

pub fn address(number: u64, layout: &Layout) -> u64 {
    layout[Part::Stubs].address + STUB_SIZE * (number + 1)
}

pub fn slot(number: u64, layout: &Layout) -> u64 {
    layout[Part::CallSlots].address + 8 * (RESERVED_SLOTS + number)
}

/// Until its routine is looked up, a slot leads back into the stub.
pub fn first_slots(count: u64, layout: &Layout) -> impl Iterator<Item = u64> {
    const JUMP_SIZE: u64 = 6;
    let returns = (0..count).map(|number| address(number, layout) + JUMP_SIZE);
    [layout[Part::Dynamic].address, 0, 0].into_iter().chain(returns)
}

/// The first asks the loader for the routine whose number the others push.
pub fn code(count: u64, layout: &Layout) -> Vec<u8> {
    const PUSH_FROM: &[u8] = &[0xFF, 0x35];
    const JUMP_THROUGH: &[u8] = &[0xFF, 0x25];
    const PUSH: u8 = 0x68;
    const JUMP: &[u8] = &[0xE9];
    const TRAP: u8 = 0xCC;
    let (start, mut code) = (layout[Part::Stubs].address, Vec::new());
    let slots = layout[Part::CallSlots].address;
    let relative = |code: &mut Vec<u8>, operation: &[u8], target: u64| {
        code.extend(operation);
        code.extend((target.wrapping_sub(start + code.len() as u64 + 4) as u32).to_le_bytes());
    };
    relative(&mut code, PUSH_FROM, slots + 8);
    relative(&mut code, JUMP_THROUGH, slots + 16);
    code.resize(STUB_SIZE as usize, TRAP);
    for number in 0..count {
        relative(&mut code, JUMP_THROUGH, slot(number, layout));
        code.extend([PUSH].into_iter().chain((number as u32).to_le_bytes()));
        relative(&mut code, JUMP, start);
    }
    code
}
