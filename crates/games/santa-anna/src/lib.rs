//! The `santa-anna` rules.
