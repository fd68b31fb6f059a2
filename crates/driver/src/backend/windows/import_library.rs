//! Writes the archive from which the linker makes the import table. Each member is a short import
//! object, as the PE format describes it, and the linker takes those that something names.

use std::collections::BTreeSet;

use ir::{Entry, Frozen, Import};

/// The C library that is part of Windows 10.
const C_LIBRARY: &str = "ucrtbase.dll";

/// What LLVM's code, a C object or an `external` with no library may take from it.
const C_ROUTINES: &str = "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strcspn \
    strlen strncat strncmp strncpy strnlen strpbrk strrchr strspn strstr strtod strtol strtoll \
    strtoul strtoull wcschr wcscmp wcscpy wcslen atof atoi atol abs labs tolower toupper isalnum \
    isalpha isdigit islower isspace isupper malloc calloc realloc free qsort bsearch abort exit \
    getenv rand srand puts putchar fflush _errno _assert \
    acos acosf acosh asin asinf asinh atan atanf atan2 atan2f atanh cbrt ceil ceilf copysign \
    copysignf cos cosf cosh coshf erf erfc exp expf exp2 exp2f expm1 fabs floor floorf fma fmaf \
    fmax fmaxf fmin fminf fmod fmodf frexp hypot ldexp lgamma llrint llrintf llround log logf \
    log10 log10f log1p log2 log2f lrint lrintf lround modf nearbyint nearbyintf nextafter pow powf \
    remainder rint rintf round roundf sin sinf sinh sinhf sqrt sqrtf tan tanf tanh tanhf tgamma \
    trunc truncf";

// The kinds of an import's name.
const BY_ORDINAL: u16 = 0;
const BY_OTHER_NAME: u16 = 4;

const MAGIC: &[u8] = b"!<arch>\n";
const MEMBER_HEADER_SIZE: usize = 60;

/// `machine` is COFF's number for the processor.
pub fn import_library(items: &[&Frozen], machine: u16) -> Vec<u8> {
    let named: BTreeSet<_> =
        items.iter().flat_map(|it| it.named()).filter_map(Import::of).collect();
    let named = named.into_iter().map(|import| (import.symbol().to_string(), import));
    let from_c = C_ROUTINES.split_whitespace().map(|name| {
        (name.into(), Import { library: C_LIBRARY, entry: Entry::Name(name), is_variable: false })
    });
    let members = named.chain(from_c).map(|(symbol, import)| {
        let content = short_import(&symbol, import, machine);
        let slot = format!("__imp_{symbol}");
        Member {
            symbols: [slot].into_iter().chain((!import.is_variable).then_some(symbol)).collect(),
            content,
        }
    });
    archive(&members.collect::<Vec<_>>())
}

struct Member {
    symbols: Vec<String>,
    content: Vec<u8>,
}

fn short_import(symbol: &str, import: Import, machine: u16) -> Vec<u8> {
    let library = import.library;
    let (names, ordinal, kind) = match import.entry {
        Entry::Name(name) => (format!("{symbol}\0{library}\0{name}\0"), 0, BY_OTHER_NAME),
        Entry::Ordinal(number) => (format!("{symbol}\0{library}\0"), number, BY_ORDINAL),
    };
    let [signature, version, time] = [&[0, 0, 0xFF, 0xFF][..], &[0; 2], &[0; 4]];
    let size = (names.len() as u32).to_le_bytes();
    let kinds = (kind << 2 | u16::from(import.is_variable)).to_le_bytes();
    let (machine, ordinal) = (machine.to_le_bytes(), ordinal.to_le_bytes());
    [signature, version, &machine, time, &size, &ordinal, &kinds, names.as_bytes()].concat()
}

/// The first member is the index: a count, the place of each symbol's member, and their names.
fn archive(members: &[Member]) -> Vec<u8> {
    let symbols = || members.iter().flat_map(|member| &member.symbols);
    let names: Vec<u8> = symbols().flat_map(|name| name.bytes().chain([0])).collect();
    let room = |size: usize| MEMBER_HEADER_SIZE + size.next_multiple_of(2);
    let mut index = (symbols().count() as u32).to_be_bytes().to_vec();
    let mut place = MAGIC.len() + room(4 + 4 * symbols().count() + names.len());
    for member in members {
        index.extend((place as u32).to_be_bytes().repeat(member.symbols.len()));
        place += room(member.content.len());
    }
    index.extend(names);
    let mut bytes = MAGIC.to_vec();
    for (name, content) in
        [("/", &index)].into_iter().chain(members.iter().map(|it| ("import/", &it.content)))
    {
        let [time, owner, group, mode] = [0; 4];
        bytes.extend(
            format!("{name:16}{time:<12}{owner:<6}{group:<6}{mode:<8}{:<10}`\n", content.len())
                .bytes(),
        );
        bytes.extend(content);
        bytes.resize(bytes.len().next_multiple_of(2), b'\n');
    }
    bytes
}
