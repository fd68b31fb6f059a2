//! Unit search, scheduling, the cache and linking.
