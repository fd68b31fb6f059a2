//! Finds the accesses of a bare-metal program that may reach a device's registers.
//!
//! A register is known only by its address, which is a number. So in the user's code any pointer
//! may be a register's, unless it plainly leads to a variable. The library knows no devices. There
//! a pointer is suspect only if it follows from a suspect argument.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::call_graph::function_names;
use crate::{
    Access, Alias, Call, Conversion, Definition, Escapes, Frequency, Function, Instruction, Item,
    Operation, Parameter, Signature, SlotId, SlotUses, Symbol, Type, Value, ValueKind,
};

/// Makes each such access happen as it is written. `is_open` tells the items that may know a device.
pub fn expose_devices(program: &mut [Item], escapes: &Escapes, is_open: impl Fn(&Item) -> bool) {
    let mut flow = Flow::of(program, escapes);
    let mut pending: Vec<_> = (0..program.len()).collect();
    while let Some(index) = pending.pop() {
        let (is_open, item) = (is_open(&program[index]), &mut program[index]);
        let Definition::Function(function) = &mut item.definition else { continue };
        let has_unknown_callers = is_open && escapes.contains(&item.symbol);
        let is_given = |at| has_unknown_callers || flow.suspects.contains(&(index, at));
        let suspects = Suspects::of(function, is_open, is_given);
        function.mark_device_accesses(&suspects);
        pending.extend(flow.follow_calls(function, &suspects));
    }
}

fn may_be_device(parameter: &Parameter) -> bool {
    parameter.ty == Type::Ptr && !parameter.is_ordinary
}

/// How suspect pointers pass from function to function.
struct Flow {
    items: FxHashMap<Symbol, usize>,
    /// What an indirect call may reach.
    addressed: FxHashMap<Signature, Vec<usize>>,
    /// Each is an item, and one of its parameters.
    suspects: FxHashSet<(usize, u32)>,
}

impl Flow {
    fn of(program: &[Item], escapes: &Escapes) -> Flow {
        let items = function_names(program).map(|(name, index)| (name.clone(), index)).collect();
        let mut addressed = FxHashMap::<_, Vec<_>>::default();
        for (index, item) in program.iter().enumerate() {
            let Some(function) = item.as_function() else { continue };
            if escapes.contains(&item.symbol) {
                addressed.entry(function.signature.clone()).or_default().push(index);
            }
        }
        Flow { items, addressed, suspects: FxHashSet::default() }
    }

    /// Gives the items that have gained a suspect parameter.
    fn follow_calls(&mut self, function: &Function, suspects: &Suspects) -> Vec<usize> {
        let mut changed = Vec::new();
        for instruction in function.instructions() {
            let Operation::Call(call) = &instruction.operation else { continue };
            let arguments = call.arguments.iter().zip(&call.signature.parameters).zip(0..);
            let arguments = arguments.filter(|((_, parameter), _)| may_be_device(parameter));
            for (_, at) in arguments.filter(|&((&it, _), _)| suspects.has(it)) {
                let callees = self.callees(function, call, suspects.is_open).into_iter();
                changed.extend(callees.filter(|&callee| self.suspects.insert((callee, at))));
            }
        }
        changed
    }

    /// The library's indirect calls are not followed, which would make nearly all of it suspect.
    fn callees(&self, function: &Function, call: &Call, is_open: bool) -> Vec<usize> {
        match function.kind_of(call.callee) {
            ValueKind::Symbol(symbol, _) => self.items.get(symbol).copied().into_iter().collect(),
            _ => {
                self.addressed.get(&call.signature).filter(|_| is_open).cloned().unwrap_or_default()
            }
        }
    }
}

/// The values of one function that may follow from a register's address.
struct Suspects {
    values: Vec<bool>,
    /// The slots that may hold one.
    slots: FxHashSet<SlotId>,
    uses: SlotUses,
    is_open: bool,
}

impl Suspects {
    fn of(function: &Function, is_open: bool, is_given: impl Fn(u32) -> bool) -> Suspects {
        let is_source = |(ty, kind): &(Type, ValueKind)| match *kind {
            ValueKind::Parameter(at) => {
                may_be_device(&function.signature.parameters[at as usize]) && is_given(at)
            }
            ValueKind::Int(address) => *ty == Type::Ptr && is_open && address != 0,
            _ => false,
        };
        let values = function.values.iter().map(is_source).collect();
        let uses = SlotUses::of(function);
        let mut suspects = Suspects { values, slots: FxHashSet::default(), uses, is_open };
        let order = function.reverse_postorder();
        loop {
            let known = suspects.slots.len();
            let instructions = order.iter().flat_map(|&it| &function.block(it).instructions);
            instructions.for_each(|instruction| suspects.visit(function, instruction));
            if suspects.slots.len() == known {
                return suspects;
            }
        }
    }

    fn has(&self, value: Value) -> bool {
        self.values[value.index()]
    }

    fn visit(&mut self, function: &Function, Instruction { operation, results, .. }: &Instruction) {
        let gives_pointer = results.iter().any(|&it| function.type_of(it) == Type::Ptr);
        let inherits = operation.operands().iter().any(|&it| self.has(it));
        let is_suspect = match *operation {
            Operation::Store { address, value, .. } => {
                self.slots.extend(self.uses.owner(address).filter(|_| self.values[value.index()]));
                return;
            }
            Operation::Load { address, .. } => match self.uses.owner(address) {
                Some(slot) if self.slots.contains(&slot) => true,
                Some(slot) if !self.uses.is_memory(slot) => false,
                _ => self.is_open && gives_pointer,
            },
            Operation::Offset { base, .. } => self.has(base),
            Operation::Call(_) => gives_pointer && (self.is_open || inherits),
            Operation::Convert(Conversion::IntToPointer, _) => self.is_open || inherits,
            _ => inherits,
        };
        results.iter().for_each(|result| self.values[result.index()] |= is_suspect);
    }
}

impl Function {
    fn mark_device_accesses(&mut self, suspects: &Suspects) {
        // An instance, a string or a dynamic array lies in the heap.
        let reaches = |address, access: &Access| {
            suspects.has(address) && matches!(access.alias, Alias::Any | Alias::Data)
        };
        let mut blocks = std::mem::take(&mut self.blocks);
        for Instruction { operation, .. } in blocks.iter_mut().flat_map(|it| &mut it.instructions) {
            match operation {
                Operation::Load { address, access } | Operation::Store { address, access, .. } => {
                    access.is_device |= reaches(*address, access);
                }
                &mut Operation::Copy { to, from, size, ref access, .. }
                    if reaches(to, access) || reaches(from, access) =>
                {
                    *operation = self.call_of_c("memmove", [to, from, size]);
                }
                &mut Operation::Fill { to, byte, size, ref access } if reaches(to, access) => {
                    *operation = self.call_of_c("memset", [to, byte, size]);
                }
                _ => {}
            }
        }
        self.blocks = blocks;
    }

    /// The C library moves whole words where it can. LLVM would choose its own widths.
    fn call_of_c(&mut self, name: &str, arguments: [Value; 3]) -> Operation {
        let signature = Signature::new(&arguments.map(|it| self.type_of(it)), &[]);
        let callee = self.add_value(Type::Ptr, ValueKind::Symbol(name.into(), 0));
        let arguments = arguments.into_iter().collect();
        Operation::Call(Box::new(Call {
            callee,
            signature,
            arguments,
            frequency: Frequency::Usual,
            is_inert: false,
            is_apart: false,
        }))
    }
}
