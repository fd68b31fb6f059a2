//! The little that must be known of directives and instructions before they are encoded.

#[derive(Clone, Copy)]
pub enum Directive {
    /// The GNU assembler's directive, which takes a list of values.
    Values(&'static str),
    /// Strings that each end in a zero.
    TerminatedText,
    /// It describes the frame, where nothing reads that.
    Ignored,
}

const SHIFTS: &str = "shl shr sal sar rol ror rcl rcr";
/// Those that may have no register operand to give their size.
const SIZED: &str = "mov add sub adc sbb and or xor cmp test inc dec neg not mul imul div idiv push pop bt bts btr btc";
/// Those whose register operand says nothing of the other's size.
const MIXED: &str = "movzx movsx movsxd crc32 cvtsi2sd cvtsi2ss vcvtsi2sd vcvtsi2ss";
const REAL: &str = "fld fst fstp fadd fsub fsubr fmul fdiv fdivr fcom fcomp";
const INTEGER: &str = "fild fist fistp fisttp fiadd fisub fisubr fimul fidiv fidivr ficom ficomp";

fn lists(list: &str, mnemonic: &str) -> bool {
    list.split(' ').any(|each| each == mnemonic)
}

pub fn directive(word: &str, is_intel: bool) -> Option<Directive> {
    Some(Directive::Values(match (word, is_intel) {
        ("db", true) | (".byte" | ".ascii", false) => ".byte",
        ("dw", true) | (".word" | ".short" | ".value", false) => ".short",
        ("dd", true) | (".long" | ".int", false) => ".long",
        ("dq", true) | (".quad", false) => ".quad",
        ("align" | ".align" | ".balign", _) => ".balign",
        (".p2align", _) => ".p2align",
        (".asciz" | ".string", false) => return Some(Directive::TerminatedText),
        _ if word == ".noframe" || word.starts_with(".seh_") || word.starts_with(".cfi_") => {
            return Some(Directive::Ignored);
        }
        _ => return None,
    }))
}

/// The byte of a prefix that stands before an instruction, or on a line of its own.
pub fn prefix(word: &str) -> Option<u8> {
    Some(match word {
        "lock" => 0xF0,
        "repne" | "repnz" | "xacquire" => 0xF2,
        "rep" | "repe" | "repz" | "xrelease" => 0xF3,
        "seges" => 0x26,
        "segcs" => 0x2E,
        "segss" => 0x36,
        "segds" => 0x3E,
        "segfs" => 0x64,
        "seggs" => 0x65,
        _ => return None,
    })
}

pub const OPERAND_SIZE_PREFIX: i64 = 0x66;

/// The back end's name for a return or a far branch, and whether it needs the prefix for 16 bits.
pub fn far_or_sized(word: String, is_intel: bool) -> (bool, String) {
    let (is_short, name) = match (word.as_str(), is_intel) {
        ("retn" | "retq" | "retnq", true) => (false, "ret"),
        ("retw" | "retnw", true) => (true, "ret"),
        ("retfd", true) => (false, "retf"),
        ("retfw", true) => (true, "retf"),
        ("lcall", false) => (false, "lcalll"),
        ("ljmp", false) => (false, "ljmpl"),
        _ => return (false, word),
    };
    (is_short, name.into())
}

pub fn is_branch(mnemonic: &str) -> bool {
    ["j", "call", "loop", "lcall", "ljmp", "xbegin"].iter().any(|start| mnemonic.starts_with(start))
}

/// Whether the size of a memory operand must be given.
pub fn needs_size(mnemonic: &str, has_register: bool) -> bool {
    [SHIFTS, MIXED, REAL, INTEGER].iter().any(|list| lists(list, mnemonic))
        || !has_register && lists(SIZED, mnemonic)
}

pub fn assumed_size(mnemonic: &str) -> Option<u64> {
    match mnemonic {
        "movzx" | "movsx" => Some(1),
        "push" | "pop" => None,
        _ => (lists(SIZED, mnemonic) || lists(SHIFTS, mnemonic)).then_some(4),
    }
}

/// The AT&T suffix that gives such an instruction its size.
pub fn suffix(mnemonic: &str, size: u64) -> Option<&'static str> {
    let suffixes: &[_] = match mnemonic {
        _ if lists(REAL, mnemonic) => &[(4, "s"), (8, "l"), (10, "t")],
        _ if lists(INTEGER, mnemonic) => &[(2, "s"), (4, "l"), (8, "ll")],
        _ => &[(1, "b"), (2, "w"), (4, "l"), (8, "q")],
    };
    suffixes.iter().find(|(each, _)| *each == size).map(|(_, suffix)| *suffix)
}
