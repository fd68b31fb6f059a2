//! A program's imports: their symbols, and what they let happen behind the optimiser's back.

use ir::{Entry, Import, Symbol};
use model::{External, Helper, Model, RoutineId, UnitId};

/// The ways to a thread, a signal handler, or memory that something else writes to.
const SHARING: [&str; 8] =
    ["pthread_create", "clone", "signal", "sigaction", "mmap", "shmat", "aio_read", "timer_create"];

const SYSTEM_CALLS: [&str; 2] = ["syscall", "fpc_syscall"];

/// Any part of Windows may start a thread that calls back, but these hand the program's own
/// memory or code to something that runs beside it. Each stands for the names that start with it.
const WINDOWS_SHARING: [&str; 20] = [
    "createthread",
    "createremotethread",
    "createtimerqueue",
    "queueuserworkitem",
    "registerwaitfor",
    "trysubmitthreadpool",
    "bindiocompletion",
    "createiocompletion",
    "getoverlappedresult",
    "wsagetoverlappedresult",
    "setconsolectrlhandler",
    "mapviewoffile",
    "timesetevent",
    "startservicectrl",
    "registerservicectrl",
    "coregisterclassobject",
    "waveinopen",
    "waveoutopen",
    "midiinopen",
    "_beginthread",
];

/// The routines of System for Windows that start a thread, or hand out those that do.
const STARTING: [&str; 2] = ["BeginThread", "GetThreadManager"];
/// Those that find any routine of a DLL.
const LOOKING_UP: [&str; 3] = ["GetProcAddress", "GetProcedureAddress", "GetDynLibsManager"];

/// Whether it is one of the units for Windows that nearly all programs use. They look up a few
/// routines of the kernel, and are called back only while they wait.
pub(crate) fn is_windows_base(model: &Model, unit: UnitId) -> bool {
    let name = model.text(model[unit].name);
    model.target.is_windows()
        && model[unit].is_library
        && ["System", "SysUtils", "Dos"].iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// The symbol of something that is taken from a DLL. As in fpc, the file's extension may be left out.
pub(crate) fn from_dll(model: &Model, external: &External, is_variable: bool) -> Option<Symbol> {
    let named = external.library.as_ref().filter(|_| model.target.is_windows())?;
    let extension = if named.contains('.') { "" } else { ".dll" };
    let library = &format!("{}{extension}", named.to_ascii_lowercase());
    let entry = external.ordinal.map_or(Entry::Name(&external.name), Entry::Ordinal);
    Some(Import { library, entry, is_variable }.symbol())
}

/// The routine of System through which a DLL's is called. A fiber needs a chain of records of its own.
pub(crate) fn stand_in(external: &External, unit: UnitId) -> Option<Helper> {
    (external.name == "SwitchToFiber" && unit != UnitId::SYSTEM).then_some(Helper::SwitchFiber)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Powers {
    /// Something may run beside the program.
    pub shares_memory: bool,
    /// Read-only memory may be made writable.
    pub unprotects: bool,
    /// Any system call may be made.
    calls_kernel: bool,
    /// Any routine of a DLL may be called.
    looks_up: bool,
}

impl Powers {
    /// Of an import that `unit` declares. System's own do neither, and nothing is known of the user's.
    pub fn of(model: &Model, import: &External, unit: UnitId) -> Powers {
        if unit == UnitId::SYSTEM {
            return Powers::default();
        }
        let name = import.name.trim_start_matches("FPC_SYSC_").to_ascii_lowercase();
        let name = name.trim_end_matches(|it: char| it.is_ascii_digit());
        let is_unknown = !model[unit].is_library || name == "dlsym";
        let shares_on_windows = WINDOWS_SHARING.iter().any(|it| name.starts_with(it));
        Powers {
            shares_memory: is_unknown || SHARING.contains(&name) || shares_on_windows,
            unprotects: is_unknown
                || matches!(
                    name,
                    "mprotect" | "virtualprotect" | "virtualprotectex" | "writeprocessmemory"
                ),
            calls_kernel: SYSTEM_CALLS.contains(&name),
            looks_up: name == "getprocaddress",
        }
    }

    /// On Windows, System does itself what a unit with imports does on Linux.
    pub fn of_routine(model: &Model, routine: RoutineId) -> Powers {
        if !model.target.is_windows() || model[routine].path.unit != UnitId::SYSTEM {
            return Powers::default();
        }
        let name = model.routine_name(routine);
        let (shares_memory, looks_up) = (STARTING.contains(&name), LOOKING_UP.contains(&name));
        Powers { shares_memory, looks_up, ..Powers::default() }
    }

    /// Notes whose imports these are. The user's system calls may be any, and the library names a
    /// routine for the call that it makes.
    pub fn used_by(&mut self, model: &Model, routine: RoutineId) {
        if self.calls_kernel {
            let is_users = !model[model[routine].path.unit].is_library;
            self.shares_memory |= is_users || SHARING.contains(&model.routine_name(routine));
            self.unprotects |= is_users;
        }
        if self.looks_up && !is_windows_base(model, model[routine].path.unit) {
            (self.shares_memory, self.unprotects) = (true, true);
        }
    }

    pub fn add(&mut self, other: Powers) {
        self.shares_memory |= other.shares_memory;
        self.unprotects |= other.unprotects;
        self.calls_kernel |= other.calls_kernel;
        self.looks_up |= other.looks_up;
    }
}
