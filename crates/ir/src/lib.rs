//! A control-flow graph of scalar operations.
