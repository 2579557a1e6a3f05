//! The `sword` rules.
