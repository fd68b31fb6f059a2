//! Nil Python: a statically typed subset of Python, checked into the same typed tree as Pascal.
