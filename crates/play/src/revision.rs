//! The numbers by which whatever draws a table can tell that it has changed.

use std::sync::atomic::{AtomicU64, Ordering};

/// One that no battle, animation or sketch has had. It is never 0.
pub fn fresh() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
