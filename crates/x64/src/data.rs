//! Static data.

use ir::{Chunk, Data};

use crate::elf::{Extent, Object, Relocation, SectionId};

pub fn generate<'a>(object: &mut Object<'a>, data: &'a Data) -> Extent {
    let is_zero = data.chunks().iter().all(|chunk| matches!(chunk, Chunk::Zeros(_)));
    let section = match (data.thread_local, data.read_only, is_zero) {
        (true, _, true) => SectionId::ThreadZeros,
        (true, _, false) => SectionId::ThreadData,
        (false, true, _) => SectionId::Constants,
        (false, false, true) => SectionId::Zeros,
        (false, false, false) => SectionId::Data,
    };
    let start = object[section].align_to(data.align);
    for chunk in data.chunks() {
        match chunk {
            Chunk::Bytes(bytes) => object[section].bytes.extend_from_slice(bytes),
            Chunk::Zeros(count) => object[section].add_zeros(*count),
            Chunk::Address { symbol, offset } => {
                let symbol = object.symbol(symbol.as_str());
                object[section].refer(Relocation::Address64, symbol, *offset);
            }
        }
    }
    // Distinct variables keep distinct addresses.
    object[section].add_zeros(u64::from(data.size() == 0));
    Extent { section, start, size: data.size() }
}
