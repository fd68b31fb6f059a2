//! What a program's imports let happen behind the optimiser's back.

use model::{External, Model, RoutineId, UnitId};

/// The ways to a thread, a signal handler, or memory that something else writes to.
const SHARING: [&str; 8] =
    ["pthread_create", "clone", "signal", "sigaction", "mmap", "shmat", "aio_read", "timer_create"];

const SYSTEM_CALLS: [&str; 2] = ["syscall", "fpc_syscall"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Powers {
    /// Something may run beside the program.
    pub shares_memory: bool,
    /// Read-only memory may be made writable.
    pub unprotects: bool,
    /// Any system call may be made.
    calls_kernel: bool,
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
        Powers {
            shares_memory: is_unknown || SHARING.contains(&name),
            unprotects: is_unknown || name == "mprotect",
            calls_kernel: SYSTEM_CALLS.contains(&name),
        }
    }

    /// Notes whose imports these are. The user's system calls may be any, and the library names a
    /// routine for the call that it makes.
    pub fn used_by(&mut self, model: &Model, routine: RoutineId) {
        if self.calls_kernel {
            let is_users = !model[model[routine].path.unit].is_library;
            self.shares_memory |= is_users || SHARING.contains(&model.routine_name(routine));
            self.unprotects |= is_users;
        }
    }

    pub fn add(&mut self, other: Powers) {
        self.shares_memory |= other.shares_memory;
        self.unprotects |= other.unprotects;
        self.calls_kernel |= other.calls_kernel;
    }
}
