//! How far a compilation has come, for another thread to show.

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;

/// Its clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<Stage>>);

#[derive(Debug, Default)]
struct Stage {
    activity: String,
    done: usize,
    /// Zero if the amount of work is not known.
    total: usize,
}

impl Progress {
    pub(crate) fn begin(&self, activity: &str, total: usize) {
        *self.0.lock() = Stage { activity: activity.into(), done: 0, total };
    }

    pub(crate) fn advance(&self, amount: usize) {
        self.0.lock().done += amount;
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Stage { ref activity, done, total } = *self.0.lock();
        match (100 * done).checked_div(total) {
            Some(percent) => write!(out, "{activity}, {percent}%"),
            None => out.write_str(activity),
        }
    }
}
