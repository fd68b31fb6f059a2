//! Static data: bytes, runs of zeros and addresses.

use crate::{DebugVariable, Symbol};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Chunk {
    Bytes(Vec<u8>),
    Zeros(u64),
    /// A pointer, which need not be aligned.
    Address {
        symbol: Symbol,
        offset: i64,
    },
}

/// The initial content of a variable or table, built by appending. Nothing is padded unasked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Data {
    pub align: u64,
    pub read_only: bool,
    /// Something that the optimiser cannot see may write to it, even if it starts read-only.
    pub changes_unseen: bool,
    /// Code reaches such data through `Builder::thread_local`.
    pub thread_local: bool,
    pub debug: Option<Box<DebugVariable>>,
    chunks: Vec<Chunk>,
    size: u64,
    pointer_size: u64,
}

impl Data {
    /// Empty writable data.
    pub fn new(align: u64, pointer_size: u64) -> Data {
        let chunks = Vec::new();
        Data {
            align,
            read_only: false,
            changes_unseen: false,
            thread_local: false,
            debug: None,
            chunks,
            size: 0,
            pointer_size,
        }
    }

    /// Empty read-only data.
    pub fn constant(align: u64, pointer_size: u64) -> Data {
        Data { read_only: true, ..Data::new(align, pointer_size) }
    }

    /// A variable that starts as zeros.
    pub fn zeroed(size: u64, align: u64, pointer_size: u64) -> Data {
        let mut data = Data::new(align, pointer_size);
        data.zeros(size);
        data
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Data {
        self.size += bytes.len() as u64;
        match self.chunks.last_mut() {
            Some(Chunk::Bytes(last)) => last.extend_from_slice(bytes),
            _ if bytes.is_empty() => {}
            _ => self.chunks.push(Chunk::Bytes(bytes.to_vec())),
        }
        self
    }

    /// The low `size` bytes of `value`, little-endian. `size` is at most 16.
    pub fn int(&mut self, size: u64, value: i128) -> &mut Data {
        self.bytes(&value.to_le_bytes()[..size as usize])
    }

    /// An integer as wide as a pointer.
    pub fn word(&mut self, value: i64) -> &mut Data {
        self.int(self.pointer_size, value.into())
    }

    pub fn zeros(&mut self, count: u64) -> &mut Data {
        const WORTH_A_CHUNK: u64 = 32;
        match self.chunks.last_mut() {
            Some(Chunk::Zeros(last)) => *last += count,
            Some(Chunk::Bytes(last)) if count < WORTH_A_CHUNK => {
                last.resize(last.len() + count as usize, 0);
            }
            _ if count == 0 => {}
            _ => self.chunks.push(Chunk::Zeros(count)),
        }
        self.size += count;
        self
    }

    pub fn null(&mut self) -> &mut Data {
        self.zeros(self.pointer_size)
    }

    pub fn address(&mut self, symbol: impl Into<Symbol>, offset: i64) -> &mut Data {
        self.size += self.pointer_size;
        self.chunks.push(Chunk::Address { symbol: symbol.into(), offset });
        self
    }

    /// Appends zeros up to `offset`, if the data is shorter.
    pub fn pad_to(&mut self, offset: u64) -> &mut Data {
        self.zeros(offset.saturating_sub(self.size))
    }

    /// Appends zeros up to a multiple of `align`.
    pub fn align_to(&mut self, align: u64) -> &mut Data {
        self.pad_to(self.size.next_multiple_of(align.max(1)))
    }

    pub fn append(&mut self, other: &Data) -> &mut Data {
        for chunk in &other.chunks {
            match chunk {
                Chunk::Bytes(bytes) => self.bytes(bytes),
                Chunk::Zeros(count) => self.zeros(*count),
                Chunk::Address { symbol, offset } => self.address(symbol, *offset),
            };
        }
        self
    }

    pub fn references(&self) -> impl Iterator<Item = &Symbol> {
        self.chunks.iter().filter_map(|chunk| match chunk {
            Chunk::Address { symbol, .. } => Some(symbol),
            _ => None,
        })
    }
}
