//! Finding out in the background whether the scenario is sound, and whether it is fair.

mod assessment;
mod balance;
mod trial_job;

pub use assessment::Assessor;
pub use balance::{Balance, Tally};
pub use trial_job::{TrialJob, TrialTools};
