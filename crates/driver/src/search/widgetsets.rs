//! The toolkits that the LCL can be built on.

use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use target::Target;

use super::library::Package;
use crate::{UnitSettings, unit_flags};

#[derive(Debug, PartialEq, Eq)]
pub struct Widgetset {
    /// Also the name of its folder in `lcl/interfaces`.
    pub name: &'static str,
    /// Further folders of units, inside that one.
    folders: &'static [&'static str],
}

const GTK2: &Widgetset = &Widgetset { name: "gtk2", folders: &[] };
const WIN32: &Widgetset = &Widgetset { name: "win32", folders: &[] };

const ALL: [&Widgetset; 6] = [
    GTK2,
    &Widgetset { name: "gtk3", folders: &["gtk3bindings"] },
    &Widgetset { name: "qt5", folders: &[] },
    &Widgetset { name: "qt6", folders: &[] },
    WIN32,
    &Widgetset { name: "nogui", folders: &[] },
];

impl Serialize for Widgetset {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name)
    }
}

impl<'d> Deserialize<'d> for &'static Widgetset {
    fn deserialize<D: Deserializer<'d>>(input: D) -> Result<Self, D::Error> {
        Widgetset::named(&String::deserialize(input)?).map_err(serde::de::Error::custom)
    }
}

impl Widgetset {
    /// The one that a program gets if nothing chooses.
    pub fn usual(target: &Target) -> &'static Widgetset {
        if target.is_windows() { WIN32 } else { GTK2 }
    }

    /// The error is a message for the user.
    pub fn named(name: &str) -> Result<&'static Widgetset, String> {
        ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = ALL.map(|it| it.name).join(", ");
            format!("wager does not have the widgetset `{name}`; it has {names}")
        })
    }

    /// The error is a message for the user.
    pub fn check(&self, target: &Target) -> Result<(), String> {
        match self == WIN32 && !target.is_windows() {
            true => Err("the widgetset win32 is for Windows; add --target=win64".into()),
            false => Ok(()),
        }
    }

    /// The one that a symbol such as `LCLqt5` stands for, which Lazarus defines for its compiler.
    pub fn implied(settings: &UnitSettings) -> Option<&'static Widgetset> {
        let mut symbols = settings.language.defines.iter().map(|it| it.0.to_lowercase());
        symbols.find_map(|symbol| Widgetset::named(symbol.strip_prefix("lcl")?).ok())
    }

    /// Its units in the sources of Lazarus.
    pub(super) fn package(&self, lazarus: &Path) -> Result<Package, String> {
        let folder = lazarus.join("lcl/interfaces").join(self.name);
        if !folder.is_dir() {
            let (name, root) = (self.name, lazarus.display());
            return Err(format!("the Lazarus sources in {root} do not have the widgetset {name}"));
        }
        let inner = self.folders.iter().map(|name| folder.join(name));
        let unit_folders: Vec<_> = [folder.clone()].into_iter().chain(inner).collect();
        let include_folders = unit_folders.clone();
        let mut settings = UnitSettings { unit_folders, include_folders, ..Default::default() };
        for flag in ["-MObjFPC", "-Scghi", &format!("-d{}", self.name)] {
            unit_flags::apply_to_units(flag, &mut settings)?;
        }
        Ok(Package::new(settings, true))
    }
}
