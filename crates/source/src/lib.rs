//! Files, spans, names and diagnostics as data.
