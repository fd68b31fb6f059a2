//! The directives that name the program's file, or set fields of its headers on Windows.

use super::arguments::Arguments;
use super::directives::Handler;
use super::{Context, Scanner, condition};
use crate::{Answer, ImageHeader, ImageName, Warning};

/// Other systems ignore these, whatever their arguments.
pub(super) const HEADER_HANDLERS: &[(&[&str], Handler)] = &[
    (&["apptype"], |scanner, text| scanner.set_application_type(text)),
    (&["imagebase"], |scanner, text| {
        let base = number(text).filter(|base: &u64| base.is_multiple_of(ImageHeader::BASE_STEP))?;
        scanner.set_header(|it| it.base = Some(base))
    }),
    // A heap's size may follow, but the heap has no limit.
    (&["m", "memory", "maxstacksize"], |scanner, text| {
        let size = number(text)?;
        scanner.set_header(|it| it.stack_reserve = Some(size))
    }),
    (&["minstacksize"], |scanner, text| {
        let size = number(text)?;
        scanner.set_header(|it| it.stack_commit = Some(size))
    }),
    (&["version", "setpeuserversion"], |scanner, text| {
        let version = version(text)?;
        scanner.set_header(|it| it.version = Some(version))
    }),
    (&["setpeosversion"], |scanner, text| {
        let version = version(text)?;
        scanner.set_header(|it| it.system_version = Some(version))
    }),
    (&["setpesubsysversion"], |scanner, text| {
        let version = version(text)?;
        scanner.set_header(|it| it.subsystem_version = Some(version))
    }),
];

impl Scanner<'_> {
    fn set_header(&mut self, change: impl FnOnce(&mut ImageHeader)) -> Option<()> {
        change(&mut self.settings.image_header);
        Some(())
    }

    fn set_application_type(&mut self, text: &mut Arguments) -> Option<()> {
        let name = text.word();
        let is_graphical = name.eq_ignore_ascii_case("gui");
        if is_graphical {
            self.undefine("CONSOLE");
        } else if name.eq_ignore_ascii_case("console") {
            self.define("CONSOLE", None);
        } else {
            let message = format!("this is ignored: Windows has no application type `{name}`");
            self.warn(Warning::UnknownDirective, text.span, message);
            return Some(());
        }
        self.set_header(|it| it.is_graphical = Some(is_graphical))
    }

    /// `{$setpeflags}` and `{$setpeoptflags}`, which take an expression.
    pub(super) fn add_image_flags(
        &mut self,
        text: Arguments,
        context: &mut Context,
        field: fn(&mut ImageHeader) -> &mut u16,
    ) {
        match condition::value(self, text, context) {
            Ok(Answer::Integer(flags)) => *field(&mut self.settings.image_header) |= flags as u16,
            _ => self.error(text.span, "this directive takes an integer"),
        }
    }

    pub(super) fn set_name_part(
        &mut self,
        text: &mut Arguments,
        part: fn(&mut ImageName) -> &mut Option<String>,
    ) -> Option<()> {
        let text = Some(text.path()).filter(|it| !it.contains('/'))?;
        *part(&mut self.settings.image_name) = Some(text);
        Some(())
    }
}

fn number<T: TryFrom<u64>>(text: &mut Arguments) -> Option<T> {
    let radix = if text.eat("$") { 16 } else { 10 };
    u64::from_str_radix(text.word(), radix).ok()?.try_into().ok()
}

/// `6` or `6.1`. Further numbers mean nothing.
fn version(text: &mut Arguments) -> Option<[u16; 2]> {
    Some([number(text)?, if text.eat(".") { number(text)? } else { 0 }])
}
