//! the rule sets
