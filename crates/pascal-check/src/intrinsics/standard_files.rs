//! The files of standard Pascal, which a program never names: those in its heading, and scratch
//! files.

use model::{Body, Constant, Expr, ExprKind, FileKind, Helper, Stmt, TypeId, TypeKind, VarId};
use pascal_syntax::{ModeSwitches, Switch};

use super::type_queries::holds_file;
use crate::context::Context;
use crate::expressions::{size_constant, variable_node};

impl Context<'_> {
    /// Names each file in the program's heading by a command-line argument. Without one it is
    /// standard input or output, or under `-Sr` is named after itself.
    pub fn bind_heading_files(&mut self, main: &mut Body) {
        if !self.has_feature(ModeSwitches::ISOPROGRAMPARAS) {
            return;
        }
        let (model, module) = (self.model, self.env.module.clone());
        let names = module.heading_files.iter();
        for (&name, position) in
            names.filter(|it| !matches!(model.text(it.name), "input" | "output")).zip(1..)
        {
            let (span, file) = (name.span, self.name(name, &[]));
            let file = self.place_from(file);
            let (helper, extension) = match model.kind(file.ty) {
                TypeKind::File(FileKind::Text) => {
                    main.statements.push(self.run(
                        Helper::ReleaseProgramText,
                        vec![file.clone()],
                        span,
                    ));
                    (Helper::BindProgramText, ".txt")
                }
                TypeKind::File(_) => (Helper::BindProgramRecords, ""),
                _ => continue,
            };
            let own = model.text(name.spelling).to_ascii_uppercase() + extension;
            let own = if self.has_switch(Switch::FILES_NAMED_BY_VARIABLES) { &own } else { "" };
            let own = Expr::constant(
                Constant::Bytes(own.as_bytes().into()),
                TypeId::STRING_LITERAL,
                span,
            );
            main.statements.insert(
                0,
                self.run(helper, vec![file, size_constant(model, position, span), own], span),
            );
        }
    }

    /// A file that is all zeros becomes a scratch file when it is first opened.
    pub fn prepare_local_files(&mut self, local: VarId) {
        let place = variable_node(self.model, local, self.model[local].span);
        if self.mode().is_iso_like() && holds_file(self.model, place.ty) {
            let zero = Expr::new(ExprKind::Zero, place.ty, place.span);
            self.body.prologue.push(Stmt::assign(place, zero));
        }
    }
}
