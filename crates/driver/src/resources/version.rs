//! A program's version, in the layout of Windows's VS_VERSIONINFO.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    pub numbers: [u16; 4],
    pub flags: u32,
    pub language: u16,
    pub code_page: u16,
    pub texts: BTreeMap<String, String>,
}

enum Value<'a> {
    None,
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl Version {
    pub fn bytes(&self) -> Vec<u8> {
        let texts = self.texts.iter().map(|(name, text)| block(name, Value::Text(text), []));
        let table =
            block(&format!("{:04X}{:04X}", self.language, self.code_page), Value::None, texts);
        let translation = [self.language, self.code_page].map(u16::to_le_bytes);
        let translation = block("Translation", Value::Bytes(translation.as_flattened()), []);
        let parts = [
            block("StringFileInfo", Value::None, [table]),
            block("VarFileInfo", Value::None, [translation]),
        ];
        block("VS_VERSION_INFO", Value::Bytes(&self.fixed_part()), parts)
    }

    /// VS_FIXEDFILEINFO, for an application on 32-bit Windows or later.
    fn fixed_part(&self) -> Vec<u8> {
        let halves =
            |it: [u16; 4]| [0, 2].map(|at| u32::from(it[at]) << 16 | u32::from(it[at + 1]));
        let mut product = self.texts.get("ProductVersion").into_iter().flat_map(|it| it.split('.'));
        let product =
            std::array::from_fn(|_| product.next().and_then(|it| it.parse().ok()).unwrap_or(0));
        let words = [
            &[0xFEEF_04BD, 0x1_0000][..],
            &halves(self.numbers),
            &halves(product),
            &[0x3F, self.flags, 4, 1, 0, 0, 0],
        ];
        words.concat().into_iter().flat_map(u32::to_le_bytes).collect()
    }
}

fn wide(text: &str) -> Vec<u8> {
    text.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect()
}

/// Its size, its value's length and kind, its name; then the value and the children, each aligned.
fn block(name: &str, value: Value, children: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let (value, unit, is_text) = match value {
        Value::None => (Vec::new(), 1, true),
        Value::Text(text) => (wide(text), 2, true),
        Value::Bytes(bytes) => (bytes.to_vec(), 1, false),
    };
    let heading = [0, (value.len() / unit) as u16, is_text.into()].map(u16::to_le_bytes);
    let mut bytes = [heading.as_flattened(), &wide(name)].concat();
    for part in [value].into_iter().chain(children) {
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes.extend(part);
    }
    let size = bytes.len() as u16;
    bytes[..2].copy_from_slice(&size.to_le_bytes());
    bytes
}
