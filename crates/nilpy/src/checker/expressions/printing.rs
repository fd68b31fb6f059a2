//! `print`.

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::Native;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    /// All arguments are evaluated before the first is turned into text.
    pub(super) fn print(&mut self, arguments: &Arguments<'a>) -> Checked<Value> {
        let (mut separator, mut end, mut file, mut flush) =
            (self.code.text(" "), self.code.text("\n"), None, None);
        let mut items = Vec::new();
        for (keyword, argument) in &arguments.0 {
            if let Argument::Mapping(options) = argument {
                separator = self
                    .call_library(
                        "_print_option",
                        vec![options.clone(), self.code.text("sep"), separator],
                    )
                    .map(|it| self.code.hold(it))?;
                end = self
                    .call_library(
                        "_print_option",
                        vec![options.clone(), self.code.text("end"), end],
                    )
                    .map(|it| self.code.hold(it))?;
                flush = flush.or(Some(self.call_method(
                    options.clone(),
                    "__contains__",
                    vec![self.code.text("flush")],
                )?));
                continue;
            }
            let value = match argument {
                Argument::Spread(items) => items.clone(),
                _ if keyword.is_some() => self.argument(argument, None)?,
                _ => self.argument(argument, None)?.shown(),
            };
            let value = self.code.hold(value);
            match *keyword {
                None => items.push((value, matches!(argument, Argument::Spread(_)))),
                Some("sep" | "end") if value.ty == Ty::None => {}
                Some("sep") => separator = self.demand(value, Ty::Str)?,
                Some("end") => end = self.demand(value, Ty::Str)?,
                Some("file") if value.ty == Ty::None => {}
                Some("file") => {
                    file = Some(self.present_for(value, "print() is given {} as its file")?)
                }
                Some("flush") => flush = Some(self.truth(value)?),
                Some(other) => return self.error(format!("`print` has no parameter `{other}`")),
            }
        }
        if items.iter().any(|(_, is_spread)| *is_spread) {
            let texts = items.into_iter().map(|(value, is_spread)| match is_spread {
                true => self.call_library("_texts", vec![value]).map(Argument::Spread),
                false => self.str_of(value).map(Argument::Value),
            });
            let texts = texts.collect::<Checked<Vec<_>>>()?;
            let texts = self.build_collection("list", &texts, Some(Ty::Str))?;
            items = vec![(self.call_method(separator.clone(), "join", vec![texts])?, false)];
        }
        for (index, (value, _)) in items.into_iter().enumerate() {
            if index > 0 {
                self.write(&file, separator.clone())?;
            }
            let text = self.str_of(value)?;
            self.write(&file, text)?;
        }
        self.write(&file, end)?;
        let flush = flush.unwrap_or(self.code.boolean(false));
        match file {
            None => Ok(self.code.native(Native::EndPrint, vec![flush])),
            Some(_) if flush.expr.as_integer() == Some(0) => Ok(self.code.none()),
            Some(file) => {
                let call = self.call_method(file, "flush", Vec::new())?;
                self.when(flush.expr, |this| this.code.discard(call));
                Ok(self.code.none())
            }
        }
    }

    fn write(&mut self, file: &Option<Value>, text: Value) -> Checked<()> {
        let call = match file {
            Some(file) => self.call_method(file.clone(), "write", vec![text])?,
            None => self.code.native(Native::Print, vec![text]),
        };
        self.code.discard(call);
        Ok(())
    }
}
