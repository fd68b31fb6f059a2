//! Types and routines as users read them in messages.

use crate::{
    FileKind, Model, OrdinalKind, Owner, Path, ProcedureContext, RoutineId, Signature, StringKind,
    StructKind, TypeId, TypeKind,
};

impl Model {
    pub fn describe(&self, ty: TypeId) -> String {
        match self[ty].path.name {
            Some(_) => self.describe_path(&self[ty].path).replace(['{', '}'], ""),
            None => self.describe_kind(ty),
        }
    }

    /// Like `TList.Add(Pointer): LongInt`.
    pub fn describe_routine(&self, routine: RoutineId) -> String {
        if self[routine].is_anonymous() {
            return self.describe_heading(&self[routine].signature);
        }
        self.describe_path(&self[routine].path) + &self.describe_signature(&self[routine].signature)
    }

    /// The name that RTTI and ClassName give: empty if anonymous, `TOuter.TInner` if nested,
    /// `TList<System.LongInt>` for an instance.
    pub fn runtime_name(&self, ty: TypeId) -> String {
        self.spell(&self[ty].path, &|argument| {
            if self.argument_value(argument).is_some() {
                return self.describe(argument);
            }
            format!(
                "{}.{}",
                self.text(self[self[argument].path.unit].name),
                self.runtime_name(argument)
            )
        })
    }

    /// Like `TList.Add`.
    pub fn describe_path(&self, path: &Path) -> String {
        self.spell(path, &|argument| self.describe(argument))
    }

    fn spell(&self, path: &Path, argument: &dyn Fn(TypeId) -> String) -> String {
        let Some(name) = path.name else { return String::new() };
        let mut text = match path.owner {
            Owner::Type(owner) => self.spell(&self[owner].path, argument) + ".",
            Owner::Routine(owner) if self.text(name) == crate::ANONYMOUS => {
                self.spell(&self[owner].path, argument) + "."
            }
            _ => String::new(),
        };
        text.push_str(self.text(name));
        if !path.arguments.is_empty() {
            let arguments: Vec<String> = path.arguments.iter().copied().map(argument).collect();
            text = format!("{text}<{}>", arguments.join(","));
        }
        text
    }

    fn describe_kind(&self, ty: TypeId) -> String {
        match self.kind(ty) {
            TypeKind::Ordinal(ordinal) => match ordinal.kind {
                OrdinalKind::Enum(_) => "an enumeration".into(),
                _ => format!("{}..{}", ordinal.low, ordinal.high),
            },
            TypeKind::String(StringKind::Short(length)) => format!("string[{length}]"),
            TypeKind::Pointer(_) => format!("^{}", self.describe(self.pointee(ty).unwrap_or(ty))),
            TypeKind::ClassRef(class) => {
                format!("class of {}", self.describe(*class.get().unwrap_or(&TypeId::ERROR)))
            }
            TypeKind::Array(array) => {
                format!("array[{}..{}] of {}", array.low, array.high, self.describe(array.element))
            }
            TypeKind::OpenArray { of_const: true, .. } => "array of const".into(),
            TypeKind::DynArray(element) | TypeKind::OpenArray { element, .. } => {
                format!("array of {}", self.describe(*element))
            }
            TypeKind::Set(set) => format!("set of {}", self.describe(set.element)),
            TypeKind::File(FileKind::Typed(element)) => {
                format!("file of {}", self.describe(*element))
            }
            TypeKind::Procedure(procedure) => {
                let context = match procedure.context {
                    ProcedureContext::None => "",
                    ProcedureContext::Method => " of object",
                    ProcedureContext::Nested => " is nested",
                };
                self.describe_heading(&procedure.signature) + context
            }
            _ if let Some(invoke) = self.invoke_of(ty) => {
                format!("reference to {}", self.describe_heading(&self[invoke].signature))
            }
            TypeKind::Struct(structure) if structure.kind == StructKind::Record => {
                "a record".into()
            }
            _ => self[ty].copy_of.map_or("an unnamed type".into(), |source| self.describe(source)),
        }
    }

    /// Like `function(LongInt): Boolean`.
    pub fn describe_heading(&self, signature: &Signature) -> String {
        let keyword = if signature.result == TypeId::VOID { "procedure" } else { "function" };
        format!("{keyword}{}", self.describe_signature(signature))
    }

    fn describe_signature(&self, signature: &Signature) -> String {
        let parameters = signature.parameters.iter().map(|parameter| {
            format!("{}{}", parameter.mode.keyword(), self.describe(parameter.ty))
        });
        let parameters = parameters.collect::<Vec<_>>().join("; ");
        match signature.result {
            TypeId::VOID => format!("({parameters})"),
            result => format!("({parameters}): {}", self.describe(result)),
        }
    }
}
