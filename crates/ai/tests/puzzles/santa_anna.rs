//! Puzzles under the `santa-anna` rules.
