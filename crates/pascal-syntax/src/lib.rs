//! The Pascal scanner, directives, parser and syntax tree.
