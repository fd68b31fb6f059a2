//! The resources that do not simply lie side by side when several `.res` files meet: the images of
//! icons and cursors, and blocks of strings.

use std::collections::BTreeMap;

use super::{CURSOR, CURSOR_GROUP, ICON, ICON_GROUP, Key, Label};

/// Each file numbers its images from 1. Those of `found` move past the ones that are `present`, in
/// the order in which their groups name them.
pub fn renumber_images(found: &mut [(Key, Vec<u8>)], present: &BTreeMap<Key, Vec<u8>>) {
    for (group, image) in &[(CURSOR_GROUP, CURSOR), (ICON_GROUP, ICON)] {
        let last = present.keys().filter_map(|key| number_of(key, image)).max().unwrap_or(0);
        let mut numbers = BTreeMap::new();
        let mut renumber = |old: u16| {
            let next = last.wrapping_add(numbers.len() as u16).wrapping_add(1);
            *numbers.entry(old).or_insert(next)
        };
        for (_, content) in found.iter_mut().filter(|(key, _)| key.kind == *group) {
            for number in image_numbers(content) {
                *number = renumber(u16::from_le_bytes(*number)).to_le_bytes();
            }
        }
        for (key, _) in found.iter_mut() {
            if let Some(&new) = number_of(key, image).and_then(|old| numbers.get(&old)) {
                key.name = Label::Number(new);
            }
        }
    }
}

fn number_of(key: &Key, kind: &Label) -> Option<u16> {
    match key.name {
        Label::Number(number) if key.kind == *kind => Some(number),
        _ => None,
    }
}

/// A group is a header and an entry for each image, which ends with the image's number.
fn image_numbers(group: &mut [u8]) -> impl Iterator<Item = &mut [u8; 2]> {
    const HEADER_SIZE: usize = 6;
    const ENTRY_SIZE: usize = 14;
    let entries = group.get_mut(HEADER_SIZE..).unwrap_or_default();
    entries.chunks_exact_mut(ENTRY_SIZE).filter_map(|entry| entry.last_chunk_mut())
}

/// One block with the texts of both, unless they both use some place in it.
pub fn joined_strings(mut first: &[u8], mut second: &[u8]) -> Option<Vec<u8>> {
    const TEXTS: usize = 16;
    let mut joined = Vec::new();
    for _ in 0..TEXTS {
        match (take_text(&mut first)?, take_text(&mut second)?) {
            ([0, 0], text) | (text, [0, 0]) => joined.extend(text),
            _ => return None,
        }
    }
    Some(joined)
}

/// The next text, with its count.
fn take_text<'a>(block: &mut &'a [u8]) -> Option<&'a [u8]> {
    let count = u16::from_le_bytes(*block.first_chunk()?);
    block.split_off(..2 + 2 * usize::from(count))
}
