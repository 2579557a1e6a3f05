//! The `mexican-war` rules.
