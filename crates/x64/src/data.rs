//! Static data.

use ir::{Chunk, Data};
use link::{Atom, Reference, Section, Symbols, Target};

use crate::atoms::Draft;

pub fn generate(data: &Data, symbols: &Symbols) -> Atom {
    let is_zero = data.chunks().iter().all(|chunk| matches!(chunk, Chunk::Zeros(_)));
    let section = match (data.thread_local, data.read_only, is_zero) {
        (true, _, true) => Section::ThreadZeros,
        (true, _, false) => Section::ThreadData,
        (false, true, _) => Section::Constants,
        (false, false, true) => Section::Zeros,
        (false, false, false) => Section::Data,
    };
    // Distinct variables keep distinct addresses.
    let (mut draft, size) = (Draft::default(), data.size().max(1));
    if !section.is_zeros() {
        for chunk in data.chunks() {
            match chunk {
                Chunk::Bytes(bytes) => draft.bytes.extend_from_slice(bytes),
                Chunk::Zeros(count) => draft.bytes.resize(draft.bytes.len() + *count as usize, 0),
                Chunk::Address { symbol, offset } => {
                    let symbol = Target::Symbol(symbols.intern(symbol.as_str()));
                    draft.refer(Reference::Address64, symbol, *offset);
                }
            }
        }
        draft.bytes.resize(size as usize, 0);
    }
    Atom { size, ..draft.finish(section, data.align) }
}
