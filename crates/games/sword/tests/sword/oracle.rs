//! The battles that `tests/battles/oracle.rs` has recorded come out the same.

use crate::table::*;

#[test]
#[ignore = "it needs a recording"]
fn recorded_battles_are_unchanged() {
    oracle::check(&*RULES, &std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("oracle"));
}
