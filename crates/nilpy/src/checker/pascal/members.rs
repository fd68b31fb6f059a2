//! What Pascal's units and types declare: constants, variables, fields, properties and routines.

use model::{Accessor, Expr, ExprKind, PropertyId, RoutineId, Selector, Symbol, TypeId};
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments, Meaning, Subscript};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    pub fn pascal_attribute(&mut self, owner: Value, name: &str) -> Checked<Meaning<'a>> {
        let symbols = self.names().pascal_attribute_symbols(owner.ty, name);
        if symbols.is_empty() {
            return self.declarer().no_attribute(owner.ty, name);
        }
        self.pascal_meaning(&symbols, Some(owner))
    }

    pub fn inherited_routines(
        &mut self,
        ancestor: ClassId,
        receiver: Value,
        name: &str,
    ) -> Checked<Meaning<'a>> {
        let symbols =
            self.types.pascal_members(self.types[self.types.pascal_ancestor(ancestor)].ty, name);
        match (!symbols.is_empty())
            .then(|| self.pascal_meaning(&symbols, Some(receiver)))
            .transpose()?
        {
            Some(Meaning::Routines { routines, receiver, .. }) => {
                Ok(Meaning::Routines { routines, receiver, is_direct: true })
            }
            Some(other) => Ok(other),
            None => self.declarer().no_attribute(Ty::Object(ancestor), name),
        }
    }

    pub fn pascal_meaning(
        &mut self,
        symbols: &[Symbol],
        owner: Option<Value>,
    ) -> Checked<Meaning<'a>> {
        let value = match &symbols[0] {
            Symbol::Routine(_) => {
                let routines = symbols
                    .iter()
                    .filter_map(|it| if let Symbol::Routine(it) = it { Some(*it) } else { None });
                return Ok(Meaning::Routines {
                    routines: routines.collect(),
                    receiver: owner,
                    is_direct: false,
                });
            }
            Symbol::Type(ty) if self.model.is_class(*ty) => {
                let class = self.types.pascal_class(*ty);
                self.code.class_value(class)
            }
            Symbol::Value(constant) => self.code.received_as_declared(Expr::clone(constant)),
            Symbol::Property(property) => self.read_property(*property, owner, Vec::new())?,
            symbol => self
                .pascal_place(symbol, owner)
                .map(|place| self.code.received_as_declared(place))?,
        };
        Ok(Meaning::Value(value))
    }

    fn pascal_place(&mut self, symbol: &Symbol, owner: Option<Value>) -> Checked<Expr> {
        match (symbol, owner) {
            (Symbol::Variable(it), _) => {
                Ok(Expr::new(ExprKind::Variable(*it), self.model[*it].ty, self.code.at()))
            }
            (Symbol::Field(it), Some(owner)) if !matches!(owner.ty, Ty::Class(_)) => {
                Ok(owner.expr.wrap(self.model[*it].ty, |base| ExprKind::Field(base, *it)))
            }
            _ => {
                self.unsupported("this use of a Pascal declaration", "wrap it in a Pascal function")
            }
        }
    }

    /// The place that an accessor names, or else its routine.
    fn accessor(
        &mut self,
        accessor: &Accessor,
        owner: Option<Value>,
    ) -> Checked<Result<Expr, RoutineId>> {
        let (root, selectors) = match accessor {
            Accessor::Routine(routine) => return Ok(Err(*routine)),
            Accessor::Field(field, selectors) => (Symbol::Field(*field), selectors),
            Accessor::Variable(variable, selectors) => (Symbol::Variable(*variable), selectors),
        };
        let model = self.model;
        let place =
            selectors.iter().fold(
                self.pascal_place(&root, owner)?,
                |base, selector| match *selector {
                    Selector::Field(field) => {
                        base.wrap(model[field].ty, |base| ExprKind::Field(base, field))
                    }
                    Selector::Index(index) => {
                        let (element, index) = (
                            model.element(base.ty).unwrap_or(base.ty),
                            Expr::integer(index, TypeId::I64, base.span),
                        );
                        base.wrap(element, |base| ExprKind::Index {
                            base,
                            index: Box::new(index),
                            checked: false,
                        })
                    }
                },
            );
        Ok(Ok(place))
    }

    fn call_accessor(
        &mut self,
        routine: RoutineId,
        property: PropertyId,
        owner: Option<Value>,
        mut arguments: Vec<Argument<'a>>,
        value: Option<Value>,
    ) -> Checked<Value> {
        let index =
            self.model[property].index.clone().map(|index| self.code.received_as_declared(index));
        arguments.extend(index.into_iter().chain(value).map(Argument::Value));
        let arguments = Arguments(arguments.into_iter().map(|argument| (None, argument)).collect());
        self.invoke(
            Meaning::Routines { routines: vec![routine], receiver: owner, is_direct: false },
            &arguments,
            None,
        )
    }

    fn read_property(
        &mut self,
        property: PropertyId,
        owner: Option<Value>,
        indices: Vec<Argument<'a>>,
    ) -> Checked<Value> {
        let declared = &self.model[property];
        let Some(read) = &declared.read else {
            return self.error(format!("`{}` cannot be read", self.model.text(declared.name)));
        };
        match self.accessor(read, owner.clone())? {
            Ok(place) => Ok(self.code.received_as_declared(place)),
            Err(getter) => self.call_accessor(getter, property, owner, indices, None),
        }
    }

    /// Returns the Python type of what is assigned.
    pub fn store_pascal(
        &mut self,
        symbols: &[Symbol],
        owner: Option<Value>,
        indices: Vec<Argument<'a>>,
        value: Value,
    ) -> Checked<Ty> {
        let (given, value) = (value.ty, self.code.hold(value));
        let place = match &symbols[0] {
            Symbol::Property(property) => {
                let declared = &self.model[*property];
                let Some(write) = &declared.write else {
                    return self
                        .error(format!("`{}` cannot be assigned", self.model.text(declared.name)));
                };
                match self.accessor(write, owner.clone())? {
                    Ok(place) => place,
                    Err(setter) => {
                        let call =
                            self.call_accessor(setter, *property, owner, indices, Some(value))?;
                        self.code.discard(call);
                        return Ok(given);
                    }
                }
            }
            symbol => self.pascal_place(symbol, owner)?,
        };
        let value = self.pascal_argument(&Argument::Value(value), place.ty)?;
        let value = self.code.pascal_value(value, place.ty, true);
        self.code.emit(model::StmtKind::Assign { target: place, value });
        Ok(given)
    }

    /// `owner.Items[index]`, where `Items` is a property with parameters.
    pub fn indexed_property(
        &mut self,
        item: &'a ast::ExprSubscript,
    ) -> Checked<Option<Subscript<'a>>> {
        let Some(attribute) = item
            .value
            .as_attribute_expr()
            .filter(|_| self.program.is_mixed && !self.context.in_library())
        else {
            return Ok(None);
        };
        let symbols = self.type_of(&attribute.value).map(|ty| {
            self.names().pascal_attribute_symbols(self.types.required(ty), &attribute.attr)
        });
        match symbols.as_deref() {
            Some(&[Symbol::Property(property), ..])
                if !self.model[property].parameters.is_empty() =>
            {
                let (container, indices) =
                    (self.value(&attribute.value)?, vec![Argument::Syntax(&item.slice)]);
                Ok(Some(Subscript { container, indices, property: Some(property) }))
            }
            _ => Ok(None),
        }
    }

    /// Reads a property with parameters, or writes `value` to it.
    pub fn pascal_item(
        &mut self,
        property: PropertyId,
        owner: Value,
        mut indices: Vec<Argument<'a>>,
        value: Option<Value>,
    ) -> Checked<Value> {
        if let [Argument::Syntax(ast::Expr::Tuple(several))] = indices[..] {
            indices = several.iter().map(Argument::Syntax).collect();
        }
        match value {
            Some(value) => self
                .store_pascal(&[Symbol::Property(property)], Some(owner), indices, value)
                .map(|_| self.code.none()),
            None => self.read_property(property, Some(owner), indices),
        }
    }
}
