//! The x86 registers.

use target::Cpu;

pub(super) const VECTORS: [&str; 16] = [
    "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",
    "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
];

/// All but those that hold the stack and the frame.
pub(super) fn changeable(cpu: Cpu) -> Vec<&'static str> {
    const X87: &str = "st st(1) st(2) st(3) st(4) st(5) st(6) st(7)";
    let (general, vectors) = match cpu {
        Cpu::X86_64 => ("rax rbx rcx rdx rsi rdi r8 r9 r10 r11 r12 r13 r14 r15", &VECTORS[..]),
        _ => ("eax ebx ecx edx esi edi", &VECTORS[..8]),
    };
    general.split(' ').chain(X87.split(' ')).chain(vectors.iter().copied()).collect()
}

/// The name of a register's low `size` bytes.
pub(super) fn part(register: &str, size: u64) -> String {
    let Some(stem) = register.strip_prefix('r') else { return register.into() };
    match (stem.parse::<u8>().is_ok(), size) {
        (true, 1) => format!("{register}b"),
        (true, 2) => format!("{register}w"),
        (true, 3 | 4) => format!("{register}d"),
        (false, 1) => format!("{}l", stem.trim_end_matches('x')),
        (false, 2) => stem.into(),
        (false, 3 | 4) => format!("e{stem}"),
        _ => register.into(),
    }
}
