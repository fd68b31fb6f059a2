//! Unit search, scheduling, the cache and linking.

pub mod backend;
