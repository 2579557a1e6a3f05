//! Finding out in the background whether the scenario is sound, and whether it is fair.

mod assessment;
mod balance;

pub use assessment::Assessor;
pub use balance::{Balance, Tally};
