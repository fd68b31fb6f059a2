//! Turns Pascal syntax trees into typed trees.
