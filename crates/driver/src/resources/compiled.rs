//! Reads and writes `.res` files. It also reads the 16-bit kind in which old Delphi versions kept
//! a form.

use super::{Key, Label, RAW_DATA};

/// `None` if the file is damaged.
pub fn resources(bytes: &[u8]) -> Option<Vec<(Key, Vec<u8>)>> {
    if let Some(rest) = bytes.strip_prefix(b"\xFF\x0A\x00") {
        return old_form(rest).map(|form| vec![form]);
    }
    // A 32-bit file opens with an empty entry.
    bytes.strip_prefix(&[0, 0, 0, 0, 32, 0, 0, 0])?;
    let mut reader = Reader { bytes, position: 0 };
    let mut all = Vec::new();
    // Some tools leave a little padding after the last entry.
    while bytes.iter().skip(reader.position).any(|&byte| byte != 0) {
        all.push(reader.entry()?);
    }
    all.retain(|(key, _)| key.kind != Label::Number(0));
    Some(all)
}

/// The file that holds these resources.
pub fn file<'a>(resources: impl Iterator<Item = (&'a Key, &'a Vec<u8>)>) -> Vec<u8> {
    let nothing = Key { kind: Label::Number(0), name: Label::Number(0), language: 0 };
    let mut bytes = entry(&nothing, &[]);
    resources.for_each(|(key, content)| bytes.extend(entry(key, content)));
    bytes
}

fn entry(key: &Key, content: &[u8]) -> Vec<u8> {
    let mut header = Vec::new();
    for label in [&key.kind, &key.name] {
        match label {
            Label::Number(number) => header.extend([0xFFFF, *number]),
            Label::Text(text) => {
                header.extend(String::from_utf8_lossy(text).encode_utf16().chain([0]))
            }
        }
    }
    header.resize(header.len().next_multiple_of(2), 0);
    // Two versions, flags and characteristics surround the language.
    header.extend([0, 0, 0, key.language, 0, 0, 0, 0]);
    let sizes = [content.len(), 8 + 2 * header.len()].map(|size| (size as u32).to_le_bytes());
    let mut bytes = sizes.concat();
    bytes.extend(header.into_iter().flat_map(u16::to_le_bytes));
    bytes.extend(content);
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// A name that ends in zero, flags, a size and the content.
fn old_form(bytes: &[u8]) -> Option<(Key, Vec<u8>)> {
    let name = &bytes[..bytes.iter().position(|&byte| byte == 0)?];
    let mut reader = Reader { bytes, position: name.len() + 3 };
    let size = reader.long()?;
    let key = Key { kind: RAW_DATA, name: Label::Text(name.to_ascii_uppercase()), language: 0 };
    Some((key, reader.take(size)?.to_vec()))
}

struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    fn entry(&mut self) -> Option<(Key, Vec<u8>)> {
        const VERSION_AND_FLAGS: usize = 6;
        let start = self.position;
        let (size, header_size) = (self.long()?, self.long()?);
        let (kind, name) = (self.label()?, self.label()?);
        self.position = self.position.next_multiple_of(4) + VERSION_AND_FLAGS;
        let language = self.word()?;
        self.position = Some(start + header_size).filter(|&end| end >= self.position)?;
        let content = self.take(size)?.to_vec();
        self.position = self.position.next_multiple_of(4);
        Some((Key { kind, name, language }, content))
    }

    /// $FFFF and a number, or UTF-16 text that ends in zero.
    fn label(&mut self) -> Option<Label> {
        let mut units = Vec::new();
        loop {
            match self.word()? {
                0xFFFF if units.is_empty() => return self.word().map(Label::Number),
                0 => {
                    return Some(Label::Text(
                        String::from_utf16_lossy(&units).to_ascii_uppercase().into(),
                    ));
                }
                unit => units.push(unit),
            }
        }
    }

    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.position..)?.get(..count)?;
        self.position += count;
        Some(taken)
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes(self.take(2)?.try_into().ok()?))
    }

    fn long(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?) as usize)
    }
}
