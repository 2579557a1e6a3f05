//! Puzzles under the `mexican-war` rules.
