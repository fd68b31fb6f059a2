//! What `{$I %NAME%}` can ask about a build.

use rustc_hash::FxHashMap;
use target::{Library, Target};

use crate::Caller;

/// The day on which Free Pascal 3.2.2 was released.
pub const FPC_DATE: &str = "2021/05/19";

/// The environment's variables, the target and the time, by upper-case name.
pub fn build_facts(
    target: &Target,
    library: Library,
    caller: &Caller,
) -> FxHashMap<String, String> {
    // This fixes the time, for reproducible builds.
    let fixed = caller.variable("SOURCE_DATE_EPOCH").and_then(|text| text.parse::<u32>().ok());
    let seconds = fixed.map_or(caller.time, u64::from);
    let (year, month, day) = calendar_date(seconds / 86_400);
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    let facts = [
        ("FPCVERSION", library.to_string()),
        ("FPCDATE", FPC_DATE.into()),
        ("FPCTARGET", target.fpc_cpu.into()),
        ("FPCTARGETCPU", target.fpc_cpu.into()),
        ("FPCTARGETOS", target.fpc_os.into()),
        ("DATE", format!("{year}/{month:02}/{day:02}")),
        ("TIME", format!("{hour:02}:{minute:02}:{second:02}")),
        ("DATEYEAR", year.to_string()),
        ("DATEMONTH", month.to_string()),
        ("DATEDAY", day.to_string()),
        ("TIMEHOUR", hour.to_string()),
        ("TIMEMINUTE", minute.to_string()),
        ("TIMESECOND", second.to_string()),
    ];
    let environment =
        caller.variables.iter().map(|(name, value)| (name.to_uppercase(), value.clone()));
    environment.chain(facts.map(|(name, value)| (name.into(), value))).collect()
}

fn calendar_date(mut days_since_1970: u64) -> (u64, u64, u64) {
    let (mut year, mut month) = (1970u64, 1);
    loop {
        let is_leap =
            year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days_since_1970 < length {
            return (year, month, days_since_1970 + 1);
        }
        days_since_1970 -= length;
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
}
