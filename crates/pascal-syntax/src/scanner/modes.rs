//! What `{$mode}` and `{$modeswitch}` change beside the language features themselves.

use super::Scanner;
use super::arguments::Arguments;
use crate::{AsmMode, Mode, ModeSwitches, Options, Switch, Warning};

const MODE_SYMBOLS: [(&str, &[Mode]); 6] = [
    ("FPC_OBJFPC", &[Mode::ObjFpc]),
    ("FPC_DELPHI", &[Mode::Delphi, Mode::DelphiUnicode]),
    ("FPC_TP", &[Mode::Tp]),
    ("FPC_MACPAS", &[Mode::MacPas]),
    ("FPC_ISO", &[Mode::Iso]),
    ("FPC_EXTENDEDPASCAL", &[Mode::ExtendedPascal]),
];

const STRING_KINDS: ModeSwitches = ModeSwitches::ANSISTRINGS.union(ModeSwitches::UNICODESTRINGS);

impl Scanner<'_> {
    pub(super) fn start_in_mode(&mut self, options: &Options) {
        self.set_mode(options.mode);
        options.extra_mode_switches.iter().for_each(|switch| self.set_mode_switch(switch, true));
        self.switches.flags |= options.switches.flags & (Switch::LONG_STRINGS | Switch::INLINE);
    }

    /// `{$mode objfpc}`
    pub(super) fn mode_directive(&mut self, text: &mut Arguments) -> Option<()> {
        let name = text.word();
        let Some(mode) = Mode::named(name) else {
            self.warn(Warning::UnknownMode, text.span, format!("unknown mode `{name}`"));
            return Some(());
        };
        if self.may_change_mode(text) {
            if std::mem::replace(&mut self.has_mode_directive, true) {
                self.error(text.span, "a module can set its mode only once");
            }
            self.set_mode(mode);
        }
        Some(())
    }

    /// `{$modeswitch advancedrecords}` or `{$modeswitch result-}`
    pub(super) fn mode_switch_directive(&mut self, text: &mut Arguments) -> Option<()> {
        let name = text.word();
        if self.may_change_mode(text) {
            match ModeSwitches::named(name) {
                Some(switch) => self.set_mode_switch(switch, text.state().unwrap_or(true)),
                None => self.warn(
                    Warning::UnknownMode,
                    text.span,
                    format!("unknown mode switch `{name}`"),
                ),
            }
        }
        Some(())
    }

    fn may_change_mode(&mut self, text: &Arguments) -> bool {
        if self.is_mode_settled {
            let message =
                "this is ignored: the mode must be set before `uses` and all declarations";
            self.warn(Warning::LateMode, text.span, message);
        }
        !self.is_mode_settled
    }

    fn set_mode(&mut self, mode: Mode) {
        let is_borland = mode.is_delphi() || mode == Mode::Tp;
        self.settings.mode = mode;
        self.settings.mode_switches = mode.switches();
        self.follow_string_kind();
        self.follow_system_code_page();
        self.set_switch(Switch::INLINE, self.settings.has(ModeSwitches::ALLOWINLINE));
        self.set_switch(Switch::POINTER_MATH, mode.is_fpc());
        self.set_switch(Switch::BIT_PACKING, mode.is_iso_like() || mode == Mode::MacPas);
        (self.switches.enum_size, self.switches.set_packing) = match mode {
            _ if is_borland => (1, 1),
            Mode::MacPas => (2, 0),
            _ => (4, 0),
        };
        let implied = [
            (Switch::GOTO, !mode.is_fpc()),
            (Switch::STRICT_VAR_STRINGS, is_borland),
            (Switch::MACROS, mode == Mode::MacPas),
            (
                Switch::OPEN_STRINGS | Switch::EXCESS_PRECISION,
                mode.is_delphi() && self.is_for_main(),
            ),
        ];
        self.switches.flags.extend(implied.into_iter().filter(|row| row.1).map(|row| row.0));
        if is_borland && self.conditional_symbol("CPUI386").is_some() {
            self.asm_mode = AsmMode::Intel;
        }
        for (symbol, modes) in MODE_SYMBOLS {
            self.set_defined(symbol, modes.contains(&mode));
        }
    }

    fn set_mode_switch(&mut self, switch: ModeSwitches, is_on: bool) {
        if STRING_KINDS.contains(switch) && is_on {
            self.settings.mode_switches -= STRING_KINDS;
        }
        self.settings.mode_switches.set(switch, is_on);
        if STRING_KINDS.contains(switch) {
            self.follow_string_kind();
        } else if switch == ModeSwitches::ALLOWINLINE {
            self.set_switch(Switch::INLINE, is_on);
        } else if switch == ModeSwitches::SYSTEMCODEPAGE {
            self.follow_system_code_page();
        }
    }

    /// It replaces a code page that was named before.
    fn follow_system_code_page(&mut self) {
        if self.settings.has(ModeSwitches::SYSTEMCODEPAGE) {
            self.settings.code_page = None;
        }
    }

    fn follow_string_kind(&mut self) {
        self.set_switch(Switch::LONG_STRINGS, self.settings.mode_switches.intersects(STRING_KINDS));
        for symbol in ["UNICODE", "FPC_UNICODESTRINGS"] {
            self.set_defined(symbol, self.settings.has(ModeSwitches::UNICODESTRINGS));
        }
    }

    fn set_defined(&mut self, symbol: &str, is_defined: bool) {
        if is_defined { self.define(symbol, None) } else { self.undefine(symbol) }
    }
}
