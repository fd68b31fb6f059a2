//! `-Cp` and `-Cf`. The code is the same for every processor, but the source can ask which was named.

use serde::{Deserialize, Serialize};
use target::{Cpu, Library, Target};

use crate::UnitSettings;

/// Each x86-64 processor, and what it has beyond those before it.
const PROCESSORS: [(&str, &str); 4] = [
    ("ATHLON64", ""),
    ("COREI", "POPCNT"),
    ("COREAVX", "AVXUNIT"),
    ("COREAVX2", "BMI1 BMI2 LZCNT MOVBE FMA"),
];

const FLOAT_UNITS: [&str; 7] = ["SSE64", "SSE3", "SSSE3", "SSE41", "SSE42", "AVX", "AVX2"];

/// The names, in upper case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Processor {
    pub name: Option<String>,
    pub float_unit: Option<String>,
}

impl Processor {
    pub fn check(&self, target: &Target) -> Result<(), String> {
        let names = PROCESSORS.map(|row| row.0);
        let choices = [("-Cp", &self.name, &names[..]), ("-Cf", &self.float_unit, &FLOAT_UNITS)];
        for (flag, chosen, known) in choices.into_iter().filter(|_| target.cpu == Cpu::X86_64) {
            if let Some(name) = chosen.as_deref().filter(|it| !known.contains(it)) {
                return Err(format!("`{flag}{name}` must name one of {}", known.join(", ")));
            }
        }
        Ok(())
    }

    fn symbols(&self) -> Vec<String> {
        let rank = PROCESSORS.iter().position(|row| Some(row.0) == self.name.as_deref());
        let features =
            PROCESSORS[..=rank.unwrap_or(0)].iter().flat_map(|it| it.1.split_whitespace());
        let names = self.name.iter().map(|name| format!("CPU{name}"));
        let units = self.float_unit.iter().map(|name| format!("FPU{name}"));
        names.chain(units).chain(features.map(|it| format!("CPUX86_HAS_{it}"))).collect()
    }

    fn replaces(&self, symbol: &str) -> bool {
        self.name.is_some() && symbol.strip_prefix("CPU") == Some(PROCESSORS[0].0)
            || self.float_unit.is_some() && symbol.strip_prefix("FPU") == Some(FLOAT_UNITS[0])
    }
}

impl UnitSettings {
    /// The target's symbols, as these settings change them.
    pub(crate) fn predefined(
        &self,
        target: &Target,
        library: Library,
    ) -> Vec<(String, Option<String>)> {
        let usual =
            target.defines(library).into_iter().filter(|it| !self.processor.replaces(it.name));
        let chosen = self.processor.symbols().into_iter().map(|name| (name, None));
        usual.map(|it| (it.name.into(), it.value)).chain(chosen).collect()
    }
}
