//! Puzzles under the `sword` rules.
