//! The flags that belong to a group of units: its mode, switches and symbols.

mod processors;

use pascal_syntax::{AsmMode, CallingConvention, CodePage, Mode, ModeSwitches, Options};
use pascal_syntax::{RecordPacking, Switch};

pub use self::processors::Processor;
use crate::UnitSettings;

const SYNTAX_SWITCHES: [(char, Switch); 9] = [
    ('a', Switch::ASSERTIONS),
    ('c', Switch::C_OPERATORS),
    ('g', Switch::GOTO),
    ('h', Switch::LONG_STRINGS),
    ('i', Switch::INLINE),
    ('j', Switch::WRITABLE_CONSTANTS),
    ('m', Switch::MACROS),
    ('r', Switch::FILES_NAMED_BY_VARIABLES),
    ('y', Switch::TYPED_ADDRESS),
];

const CHECK_SWITCHES: [(char, Switch); 5] = [
    ('i', Switch::IO_CHECKS),
    ('o', Switch::OVERFLOW_CHECKS),
    ('r', Switch::RANGE_CHECKS),
    ('R', Switch::OBJECT_CHECKS),
    ('t', Switch::STACK_CHECKS),
];

/// The letters after `-C` whose value is the rest of the flag.
const TAKE_A_VALUE: &str = "acfhpsFPTV";

/// Applies one flag, such as `-Mdelphi` or `-Cro`. The error is a message for the user.
pub fn apply_to_units(flag: &str, units: &mut UnitSettings) -> Result<(), String> {
    if let Some(wish) = impossible_wish(flag) {
        return Err(unsupported(flag, wish));
    }
    let options = &mut units.language;
    let outcome = match split(flag) {
        ("-d" | "-u", "") => None,
        ("-d", definition) => define(definition, options),
        ("-u", name) => {
            options.defines.retain(|(defined, _)| !defined.eq_ignore_ascii_case(name));
            units.undefined.push(name.into());
            Some(())
        }
        ("-FN", list) => {
            options.namespaces.extend(list.trim_matches('"').split(';').map(String::from));
            Some(())
        }
        ("-U", "n") => {
            options.allows_other_unit_name = true;
            Some(())
        }
        ("-M", name) => mode(name, options),
        ("-S", letters) => syntax(letters, options),
        ("-C", letters) => code_generation(letters, options, &mut units.processor),
        ("-R", name) => AsmMode::named(name).map(|mode| options.asm_mode = mode),
        ("-Fc", name) => CodePage::named(name).map(|page| options.code_page = Some(page)),
        _ => None,
    };
    outcome.ok_or_else(|| unknown(flag))
}

fn impossible_wish(flag: &str) -> Option<&'static str> {
    const USUAL_ABIS: [&str; 3] = ["default", "sysv", "eabihf"];
    let (name, text) = split(flag);
    for (letter, is_on, rest) in letters(text) {
        match (name, letter) {
            ("-C", 'b') if is_on => return Some("generate big-endian code"),
            ("-C", 'a') if !USUAL_ABIS.contains(&rest.to_lowercase().as_str()) => {
                return Some("choose another ABI than the target's");
            }
            ("-C", _) if !TAKE_A_VALUE.contains(letter) => {}
            _ => break,
        }
    }
    None
}

/// Whether a `-C` flag has the letter `n`, as in `-Cn`.
pub fn omits_linking(text: &str) -> bool {
    let mut switches = letters(text).take_while(|it| !TAKE_A_VALUE.contains(it.0));
    switches.any(|(letter, is_on, _)| letter == 'n' && is_on)
}

/// What follows the letter `s` of a `-C` flag, as in `-Cs32768`.
pub fn stack_size(text: &str) -> Option<&str> {
    let (letter, _, size) = letters(text).find(|it| TAKE_A_VALUE.contains(it.0))?;
    (letter == 's').then_some(size)
}

/// `NAME` or `NAME:=text`
fn define(definition: &str, options: &mut Options) -> Option<()> {
    let (name, text) =
        definition.split_once(":=").map_or((definition, None), |it| (it.0, Some(it.1)));
    options.defines.push((name.trim().into(), text.map(String::from)));
    Some(())
}

/// A mode, or a mode switch.
fn mode(name: &str, options: &mut Options) -> Option<()> {
    match Mode::named(name) {
        Some(mode) => options.mode = mode,
        None => {
            let switch = ModeSwitches::named(name.trim_end_matches(['+', '-']))?;
            options.extra_mode_switches.set(switch, !name.ends_with('-'));
        }
    }
    Some(())
}

/// Each letter, whether it lacks a `-` after it, and the text that follows it.
pub fn letters(text: &str) -> impl Iterator<Item = (char, bool, &str)> {
    let letters = text.char_indices().filter(|(_, letter)| !matches!(letter, '+' | '-'));
    letters.map(|(at, letter)| {
        let rest = &text[at + letter.len_utf8()..];
        (letter, !rest.starts_with('-'), rest)
    })
}

fn switch_for(letter: char, table: &[(char, Switch)]) -> Option<Switch> {
    table.iter().find(|row| row.0 == letter).map(|row| row.1)
}

/// The letters after `-S`. Some take the rest of the flag as their value.
fn syntax(text: &str, options: &mut Options) -> Option<()> {
    for (letter, is_on, rest) in letters(text) {
        match letter {
            '2' => options.mode = Mode::ObjFpc,
            'd' => options.mode = Mode::Delphi,
            'o' => options.mode = Mode::Tp,
            'x' => options.extra_mode_switches.set(ModeSwitches::EXCEPTIONS, is_on),
            'C' | 'k' | 's' | 't' | 'v' => {}
            'e' | 'f' => break,
            'I' => {
                let is_corba = rest.eq_ignore_ascii_case("corba");
                options.switches.flags.set(Switch::CORBA_INTERFACES, is_corba);
                return (is_corba || rest.eq_ignore_ascii_case("com")).then_some(());
            }
            _ => options.switches.flags.set(switch_for(letter, &SYNTAX_SWITCHES)?, is_on),
        }
    }
    Some(())
}

/// The letters after `-C`. Some take the rest of the flag as their value.
fn code_generation(text: &str, options: &mut Options, processor: &mut Processor) -> Option<()> {
    for (letter, is_on, rest) in letters(text) {
        let switches = &mut options.switches;
        match letter {
            'c' => {
                return CallingConvention::named(rest).map(|it| switches.calling_convention = it);
            }
            'F' => {
                return matches!(rest, "32" | "64")
                    .then(|| switches.min_real_bits = rest.parse().unwrap_or(32));
            }
            'P' => {
                let (name, size) = rest.split_once('=')?;
                let size =
                    size.parse().ok().filter(|size| [0, 1, 2, 4, 8, 16, 32].contains(size))?;
                match name.to_lowercase().as_str() {
                    "packset" if size <= 8 => switches.set_packing = size,
                    "packenum" if size <= 4 => {
                        switches.enum_size = if size == 0 { 4 } else { size }
                    }
                    "packrecord" if size == 0 => switches.record_packing = RecordPacking::Default,
                    "packrecord" => switches.record_packing = RecordPacking::Bytes(size),
                    _ => return None,
                }
                break;
            }
            'p' | 'f' => {
                let chosen =
                    if letter == 'p' { &mut processor.name } else { &mut processor.float_unit };
                *chosen = Some(rest.to_uppercase());
                break;
            }
            _ if TAKE_A_VALUE.contains(letter) => break,
            'g' => {
                options.defines.retain(|(name, _)| name != "FPC_PIC");
                options.defines.extend(is_on.then(|| ("FPC_PIC".into(), None)));
            }
            'C' => switches.covers_all_cases = is_on,
            '3' | 'b' | 'u' | 'x' | 'D' | 'e' | 'E' | 'n' | 'N' | 'O' | 'S' | 'v' | 'X' => {}
            _ => switches.flags.set(switch_for(letter, &CHECK_SWITCHES)?, is_on),
        }
    }
    Some(())
}

/// A flag's name and the value that follows it. The names in the `-F` group have two letters.
pub fn split(flag: &str) -> (&str, &str) {
    let length = if flag.starts_with("-F") { 3 } else { 2 };
    flag.split_at_checked(length).unwrap_or((flag, ""))
}

pub fn unknown(flag: &str) -> String {
    format!("unknown option `{flag}`")
}

pub fn unsupported(flag: &str, wish: &str) -> String {
    format!("`{flag}` is not supported: wager cannot {wish}")
}
