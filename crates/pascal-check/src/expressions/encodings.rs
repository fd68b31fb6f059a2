//! Code pages, as far as constants need them.

use encoding_rs::Encoding;
use model::{CODE_PAGE_UTF8, CodePage};
use oem_cp::code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP};

/// That of a module which names none.
pub const LATIN_1: CodePage = 28591;

fn web_encoding(code_page: CodePage) -> Option<&'static Encoding> {
    let label = match code_page {
        65001 => "utf-8".into(),
        932 => "shift_jis".into(),
        936 => "gbk".into(),
        949 => "euc-kr".into(),
        950 => "big5".into(),
        20866 => "koi8-r".into(),
        21866 => "koi8-u".into(),
        28592..=28606 => format!("iso-8859-{}", code_page - 28590),
        _ => format!("windows-{code_page}"),
    };
    Encoding::for_label(label.as_bytes())
}

/// What is not UTF-8 becomes `?`. Bytes that are not text in another code page are read as Latin-1.
pub fn decode(bytes: &[u8], code_page: CodePage) -> Vec<u16> {
    if code_page == CODE_PAGE_UTF8 {
        let chunks = bytes.utf8_chunks().map(|chunk| {
            let mark = (!chunk.invalid().is_empty()).then_some(u16::from(b'?'));
            chunk.valid().encode_utf16().chain(mark)
        });
        return chunks.flatten().collect();
    }
    let text = match DECODING_TABLE_CP_MAP.get(&code_page) {
        Some(table) => table.decode_string_checked(bytes).map(Into::into),
        None => web_encoding(code_page)
            .and_then(|it| it.decode_without_bom_handling_and_without_replacement(bytes)),
    };
    match text {
        Some(text) => text.encode_utf16().collect(),
        None => bytes.iter().copied().map(u16::from).collect(),
    }
}

/// A byte on its own, which in UTF-8 stands for the character with its number.
pub fn decode_byte(byte: u8, code_page: CodePage) -> u16 {
    if code_page == CODE_PAGE_UTF8 { byte.into() } else { decode(&[byte], code_page)[0] }
}

/// A unit that the code page lacks becomes `?`. `None` if the code page is unknown here.
pub fn encode(units: &[u16], code_page: CodePage) -> Option<Vec<u8>> {
    let text = String::from_utf16_lossy(units);
    if text.is_ascii() || code_page == CODE_PAGE_UTF8 {
        return Some(text.into_bytes());
    }
    let text = text.replace(|each: char| each.len_utf16() > 1, "??");
    if code_page == LATIN_1 {
        return Some(text.chars().map(|each| u8::try_from(each).unwrap_or(b'?')).collect());
    }
    if let Some(table) = ENCODING_TABLE_CP_MAP.get(&code_page) {
        return Some(oem_cp::encode_string_lossy(&text, table));
    }
    let encoding = web_encoding(code_page)?;
    let encoded = |each: char| match encoding.encode(each.encode_utf8(&mut [0; 4])) {
        (bytes, _, false) => bytes.into_owned(),
        _ => vec![b'?'],
    };
    Some(text.chars().flat_map(encoded).collect())
}
