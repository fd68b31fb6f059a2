//! What holds for a whole module: the options it starts with, and what its directives set.

use serde::{Deserialize, Serialize};
use source::Span;

use crate::{ImageHeader, ImageName, Mode, ModeSwitches, Switches};

/// The state in which the parser starts a module.
#[derive(Clone, Default, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub mode: Mode,
    /// Features beyond the mode's own. A `{$mode}` directive drops them.
    pub extra_mode_switches: ModeSwitches,
    /// The mode changes some of them, as `{$mode}` would.
    pub switches: Switches,
    /// Conditional symbols in any letter case, with the text of those that have a value.
    pub defines: Vec<(String, Option<String>)>,
    /// Units that a program uses first, without naming them.
    pub implied_units: Vec<String>,
    /// What may stand, with a dot, before the name in a `uses` clause; the first is tried first.
    pub namespaces: Vec<String>,
    /// A unit may be used under another name than that in its header.
    pub allows_other_unit_name: bool,
    pub code_page: Option<CodePage>,
    pub asm_mode: AsmMode,
    /// Whether braces in assembler hold register lists, as on ARM, rather than comments.
    pub has_asm_register_lists: bool,
    /// Whether the directives for the headers of a PE file count.
    pub has_image_header: bool,
}

#[derive(Clone, Default, Debug)]
pub struct ModuleSettings {
    pub mode: Mode,
    pub mode_switches: ModeSwitches,
    /// From `{$codepage}`, a UTF-8 byte order mark or the options.
    pub code_page: Option<CodePage>,
    /// A MacPas unit without `implementation`, whose routines are all external.
    pub is_interface_only: bool,
    /// The module names the type Variant or OleVariant.
    pub names_variant: bool,
    /// From the options.
    pub namespaces: Vec<String>,
    /// `{$linklib}`
    pub libraries: Vec<SourcePath>,
    /// `{$L}`
    pub objects: Vec<SourcePath>,
    /// `{$R}`. A `*` stands for the name of the module's file.
    pub resources: Vec<SourcePath>,
    pub unit_paths: Vec<SourcePath>,
    pub include_paths: Vec<SourcePath>,
    pub library_paths: Vec<SourcePath>,
    pub object_paths: Vec<SourcePath>,
    pub image_header: ImageHeader,
    pub image_name: ImageName,
}

impl ModuleSettings {
    pub fn has(&self, switch: ModeSwitches) -> bool {
        self.mode_switches.contains(switch)
    }
}

/// A path as a directive gives it. The span tells which file it is relative to.
#[derive(Clone, Debug)]
pub struct SourcePath {
    pub text: String,
    pub span: Span,
    pub switches: Switches,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
pub enum AsmMode {
    /// The CPU's GNU syntax: AT&T on x86.
    #[default]
    Standard,
    Intel,
}

impl AsmMode {
    pub fn named(name: &str) -> Option<AsmMode> {
        match name.to_ascii_lowercase().as_str() {
            "att" | "gas" | "standard" | "default" | "direct" => Some(AsmMode::Standard),
            "intel" => Some(AsmMode::Intel),
            _ => None,
        }
    }
}

/// A Windows code page number.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Serialize, Deserialize)]
pub struct CodePage(pub u16);

impl CodePage {
    pub const UTF8: CodePage = CodePage(65001);

    /// The code page that `{$codepage NAME}` or `-FcNAME` selects.
    pub fn named(name: &str) -> Option<CodePage> {
        let name = name.to_ascii_lowercase();
        if let Some(part) = name.strip_prefix("8859-") {
            let part = part.parse().ok().filter(|part| (1..=16u16).contains(part))?;
            return Some(CodePage(28590 + part));
        }
        match name.as_str() {
            "utf8" | "utf-8" => Some(CodePage::UTF8),
            "koi8-r" => Some(CodePage(20866)),
            "koi8-u" => Some(CodePage(21866)),
            _ => name.strip_prefix("cp")?.parse().ok().map(CodePage),
        }
    }
}
