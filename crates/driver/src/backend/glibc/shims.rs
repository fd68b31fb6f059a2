//! What a program brings along because glibc 2.28 lacks it. The linker takes each only if needed.

use ir::{Builder, Comparison, Data, Item, Signature, Type, Value};
use link::{Atom, Binding, Definition, Object, Reference, Relocation, Section, SymbolId, Symbols};
use target::{GlibcRecipe, Target};

/// The routine of glibc that start-up code calls.
pub const START: &str = "__libc_start_main";

/// From glibc 2.32 on, this is true while a process has one thread. glibc keeps a program's own
/// copy up to date; anywhere else it stays false, which is safe.
pub const SINGLE_THREADED: &str = "__libc_single_threaded";

const UNIT: &str = "glibc";
const CONSTRUCT: &str = "WAGER_RUN_CONSTRUCTORS";

/// Until glibc 2.33 these were macros for routines whose first argument is a layout's number.
/// Each also has a form whose name ends in `64`.
const STATUS_ROUTINES: [(&str, &str, usize); 4] = [
    ("stat", "__xstat", 2),
    ("lstat", "__lxstat", 2),
    ("fstat", "__fxstat", 2),
    ("fstatat", "__fxstatat", 4),
];

/// Each group is one object.
pub fn shims(target: &Target, recipe: &GlibcRecipe) -> Vec<Vec<Item>> {
    let missing = missing_routines(target, recipe).into_iter().map(|item| vec![item]);
    missing.chain([vec![start(target), run_constructors(target)]]).collect()
}

/// Where an x86-64 program starts if it has no C objects, and so no constructors.
pub fn entry_point(symbols: &Symbols) -> (SymbolId, Object) {
    const CODE: [u8; 31] = [
        0x31, 0xED, // xor ebp, ebp
        0x49, 0x89, 0xD1, // mov r9, rdx: the loader's routine for the end
        0x5E, // pop rsi: the number of arguments
        0x48, 0x89, 0xE2, // mov rdx, rsp: the arguments
        0x48, 0x83, 0xE4, 0xF0, // and rsp, -16
        0x50, 0x54, // push rax; push rsp: where the stack ends
        0x45, 0x31, 0xC0, 0x31, 0xC9, // xor r8d, r8d; xor ecx, ecx
        0xBF, 0, 0, 0, 0, // mov edi, main
        0xE8, 0xFC, 0xFF, 0xFF, 0xFF, // call __libc_start_main
        0xF4, // hlt
    ];
    let refer = |offset, kind, name| Relocation {
        offset,
        kind,
        target: link::Target::Symbol(symbols.intern(name)),
    };
    let symbol = symbols.intern("_start");
    let atom = Atom {
        section: Section::Code,
        align: 16,
        size: CODE.len() as u64,
        bytes: CODE.into(),
        relocations: [refer(21, Reference::Address32, "main"), refer(26, Reference::Call, START)]
            .into(),
        definitions: [Definition {
            symbol,
            binding: Binding::Visible,
            offset: 0,
            size: CODE.len() as u32,
        }]
        .into(),
    };
    (symbol, Object { atoms: [atom].into(), ..Object::default() })
}

/// The routines and the variable that later versions have.
pub fn missing_routines(target: &Target, recipe: &GlibcRecipe) -> Vec<Item> {
    let forward =
        |name: &str, callee: &str, first, count| forwarder(name, callee, first, count, target);
    let forms = STATUS_ROUTINES.iter().flat_map(|row| ["", "64"].map(|suffix| (row, suffix)));
    let status = forms.map(|(&(name, old, count), suffix)| {
        forward(&format!("{name}{suffix}"), &format!("{old}{suffix}"), recipe.stat_layout, count)
    });
    let flag = Item::data(SINGLE_THREADED, UNIT, Data::zeroed(1, 1, target.pointer_size));
    let others = [
        forward("getdents64", "syscall", recipe.getdents64_call, 3),
        forward("gettid", "syscall", recipe.gettid_call, 0),
        flag.exported(),
    ];
    status.chain(others).collect()
}

/// All their arguments and results are words.
fn signature(count: usize) -> Signature {
    Signature::new(&vec![Type::Ptr; count], &[Type::Ptr])
}

fn parameters(builder: &Builder) -> Vec<Value> {
    (0..builder.signature().parameters.len()).map(|index| builder.parameter(index)).collect()
}

/// Calls another routine with a number before its own arguments.
fn forwarder(name: &str, callee: &str, first: i64, count: usize, target: &Target) -> Item {
    let mut builder = Builder::new(signature(count), target.pointer_size);
    let arguments = [vec![builder.size(first)], parameters(&builder)].concat();
    let types: Vec<_> = arguments.iter().map(|&it| builder.type_of(it)).collect();
    let callee = builder.symbol(callee);
    let result = builder.call(callee, Signature::new(&types, &[Type::Ptr]), &arguments);
    builder.ret(&result);
    Item::function(name, UNIT, builder.finish())
}

/// Before glibc 2.34, start-up code had to pass a routine that runs the constructors of C objects.
/// Newer start-up code passes none. Every glibc calls one that is given, and then runs none itself.
fn start(target: &Target) -> Item {
    const ARGUMENTS: usize = 7;
    const CONSTRUCTOR_ARGUMENT: usize = 3;
    let mut builder = Builder::new(signature(ARGUMENTS), target.pointer_size);
    let mut arguments = parameters(&builder);
    arguments[CONSTRUCTOR_ARGUMENT] = builder.symbol(CONSTRUCT);
    let real = builder.symbol(format!("__real_{START}"));
    let result = builder.call(real, signature(ARGUMENTS), &arguments);
    builder.ret(&result);
    Item::function(format!("__wrap_{START}"), UNIT, builder.finish())
}

/// Each gets the arguments of `main`.
fn run_constructors(target: &Target) -> Item {
    let like_main = Signature::new(&[Type::Ptr; 3], &[]);
    let mut builder = Builder::new(like_main.clone(), target.pointer_size);
    let (arguments, cursor) = (parameters(&builder), builder.slot_for(Type::Ptr));
    let [init, first, end] =
        ["_init", "__init_array_start", "__init_array_end"].map(|name| builder.symbol(name));
    let [test, body, done] = [(); 3].map(|()| builder.new_block());
    let word = target.pointer_size;
    builder.call(init, like_main.clone(), &arguments);
    builder.store(cursor, first, word);
    builder.enter(test);
    let entry = builder.load(Type::Ptr, cursor, word);
    let is_left = builder.compare(Comparison::ULt, entry, end);
    builder.branch(is_left, body, done);
    builder.switch_to(body);
    let (constructor, next) =
        (builder.load(Type::Ptr, entry, word), builder.offset(entry, word as i64));
    builder.store(cursor, next, word);
    builder.call(constructor, like_main, &arguments);
    builder.jump(test);
    builder.switch_to(done);
    builder.ret(&[]);
    Item::function(CONSTRUCT, UNIT, builder.finish())
}
