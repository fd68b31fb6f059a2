//! The frame of a program, library or unit.

use std::sync::Arc;

use source::Span;

use super::Grammar;
use crate::ast::*;
use crate::token::Kind;
use crate::{Landmark, Mode};

impl Grammar<'_, '_> {
    /// `unit A.B; interface uses C; ...`, or only the header of a program.
    pub(super) fn header_and_interface(&mut self) -> ModuleKind {
        let header = self.module_header();
        let (kind, has_header) = (header.kind, header.name.is_some());
        self.host.header(header);
        if has_header {
            self.expect(Kind::Semicolon);
        }
        if kind == ModuleKind::Unit {
            self.expect(Kind::Interface);
            self.uses_clause(Section::Interface, &[]);
            self.declarations(Section::Interface);
        }
        kind
    }

    /// `program P(Input, Output)`, `library L` or `unit U deprecated`
    fn module_header(&mut self) -> ModuleHeader {
        let start = self.token.span;
        let kind = match self.token.kind {
            Kind::Unit => ModuleKind::Unit,
            Kind::Library => ModuleKind::Library,
            _ => ModuleKind::Program,
        };
        let mut header = ModuleHeader {
            kind,
            name: None,
            parameters: Vec::new(),
            hints: Hints::default(),
            span: start,
        };
        if kind != ModuleKind::Program || self.at(Kind::Program) {
            let is_early = self.at(Kind::Program) && self.token.switches.rtti.is_some();
            if is_early && self.scanner.is_for_main() {
                self.refuse(start, "`$rtti` must come after a program's header");
            }
            self.bump();
            header.name = Some(self.unit_name());
            if kind == ModuleKind::Program && self.eat(Kind::OpenParen) {
                header.parameters = self.list(Kind::Comma, Self::ident);
                self.close(Kind::CloseParen);
            }
            self.hints(&mut header.hints);
            header.span = self.span_from(start);
        }
        header
    }

    fn unit_name(&mut self) -> UnitName {
        let parts = self.list(Kind::Dot, Self::ident);
        let texts: Vec<_> =
            parts.iter().map(|part| self.scanner.names.text(part.spelling)).collect();
        UnitName { whole: self.make_ident(&texts.join("."), self.span_from(parts[0].span)), parts }
    }

    /// `uses A, B in 'b.pas';`
    fn uses_clause(&mut self, section: Section, implied: &[String]) {
        self.scanner.is_mode_settled = true;
        // They come first, so that an `{$if}` within the clause can ask about them.
        for name in implied {
            let whole = self.make_ident(name, Span::NONE);
            let unit = UsedUnit {
                name: UnitName { whole, parts: vec![whole] },
                path: None,
                switches: self.token.switches,
            };
            self.host.uses(section, vec![unit], &self.scanner.settings);
        }
        let used = |this: &mut Self| {
            let name = this.unit_name();
            UsedUnit {
                name,
                switches: this.token.switches,
                path: this.after(Kind::In, Self::string_text),
            }
        };
        let (before, has_clause) = (self.previous_span, self.eat(Kind::Uses));
        let keyword = self.previous_span;
        let mut units = if has_clause { self.list(Kind::Comma, used) } else { Vec::new() };
        units.retain(|unit| !unit.name.parts.iter().any(|part| part.is_missing()));
        self.host.uses(section, units, &self.scanner.settings);
        self.host.landmark(match has_clause {
            true => {
                Landmark::Uses(keyword.to(Span { end: self.token.span.start, ..self.token.span }))
            }
            false => Landmark::NoUses(before),
        });
        if has_clause {
            self.expect(Kind::Semicolon);
        }
    }

    /// `implementation uses A;`, or what follows a program's header up to its declarations.
    pub(super) fn implementation_uses(&mut self, kind: ModuleKind, implied_units: &[String]) {
        self.scanner.settings.is_interface_only = kind == ModuleKind::Unit
            && self.scanner.settings.mode == Mode::MacPas
            && self.at(Kind::End);
        if kind == ModuleKind::Unit && !self.scanner.settings.is_interface_only {
            self.expect(Kind::Implementation);
        }
        self.uses_clause(
            Section::Implementation,
            if kind == ModuleKind::Unit { &[] } else { implied_units },
        );
    }

    /// The rest. The text after the final `end.` is not read.
    pub(super) fn implementation(&mut self, kind: ModuleKind) {
        loop {
            self.declarations(Section::Implementation);
            self.host.landmark(Landmark::EndOfDeclarations(self.token.span));
            self.blocks(kind);
            if !self.at_stray_end() {
                break;
            }
        }
        self.expect(Kind::End);
        if !matches!(self.token.kind, Kind::Dot | Kind::DotDot | Kind::Ellipsis) {
            self.expected("`.`");
        }
    }

    fn blocks(&mut self, kind: ModuleKind) {
        if kind == ModuleKind::Unit {
            return self.unit_blocks();
        }
        if kind == ModuleKind::Program && !self.at(Kind::Begin) {
            self.expected("`begin`");
        }
        self.module_block(BlockKind::Main);
        if kind == ModuleKind::Library && self.at(Kind::Finalization) {
            self.module_block(BlockKind::Finalization);
        }
    }

    fn unit_blocks(&mut self) {
        if self.at(Kind::Begin) {
            return self.module_block(BlockKind::Initialization);
        }
        if self.at(Kind::Initialization) {
            self.module_block(BlockKind::Initialization);
        }
        if self.at(Kind::Finalization) {
            self.module_block(BlockKind::Finalization);
        }
    }

    fn module_block(&mut self, kind: BlockKind) {
        let (start, body) = (self.begin_stretch(), self.block_body());
        self.end_block_stretch(start);
        // It is then the rest of a routine that has ended too early, and would only give more errors.
        if !self.at_stray_end() {
            self.host.block(kind, Arc::new(body));
        }
    }

    pub(super) fn block_body(&mut self) -> Body {
        let (start, switches) = (self.token.span, self.token.switches);
        if !self.at(Kind::End) {
            self.bump();
        }
        let statements = StmtKind::Block(self.statements());
        let block =
            Stmt { kind: statements, span: self.span_from(start), switches: self.shared(switches) };
        let (end, end_switches) = (self.token.span, self.token.switches);
        Body { locals: Vec::new(), block, end, end_switches }
    }
}
