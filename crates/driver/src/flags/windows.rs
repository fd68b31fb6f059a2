//! The `-W` flags, which set fields of a PE file's headers.

use pascal_syntax::ImageHeader;

use crate::Job;
use crate::backend::Image;
use crate::search::is_python;

/// What `setrecursionlimit` lets a stack grow to on Linux.
const PYTHON_STACK: u32 = 120 << 20;

/// Those for other systems have no effect.
pub fn apply(flag: &str, letters: &str, image: &mut Image) -> Result<(), String> {
    let (letter, rest) = letters.split_at_checked(1).unwrap_or_default();
    match (letter, rest) {
        ("G" | "C", "" | "+" | "-") => {
            image.header.is_graphical = Some((letter == "G") != (rest == "-"));
        }
        ("N" | "R" | "B", "" | "+" | "-") => image.is_fixed = (letter == "N") != (rest == "-"),
        ("B", digits) => {
            let base = u64::from_str_radix(digits, 16).ok();
            let base = base.filter(|base| base.is_multiple_of(ImageHeader::BASE_STEP));
            let fault = || format!("`{flag}` needs a hexadecimal address that ends in four zeros");
            image.header.base = Some(base.ok_or_else(fault)?);
        }
        _ => {}
    }
    Ok(())
}

/// On Windows a stack cannot grow beyond what the file reserves.
pub fn reserve_pythons_stack(job: &mut Job) {
    if job.target().is_windows() && is_python(&job.main) {
        job.backend.stack_size.get_or_insert(PYTHON_STACK);
    }
}
