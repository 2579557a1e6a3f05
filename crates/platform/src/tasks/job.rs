//! Long work that is described as data, so that a browser can send it to a worker.

use std::panic::{self, AssertUnwindSafe};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Pool, batch_workers};
use crate::browser::{IS_BROWSER, calls};

/// The app's `worker.rs` must list each one.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    const NAME: &str;
    /// What it needs that is not sent with it. A worker has its own.
    type Tools: Send + 'static;
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, tools: Self::Tools) -> Self::Output;
}

/// On a desktop it runs in the task that awaits it. It gives nothing if it panics.
pub async fn perform<J: Job>(pool: Pool, job: J, tools: J::Tools) -> Option<J::Output> {
    if !IS_BROWSER {
        return panic::catch_unwind(AssertUnwindSafe(|| job.run(tools))).ok();
    }
    let request = serde_json::to_vec(&job).ok()?;
    let pool_name = if pool == Pool::Batch { "batch" } else { "interactive" };
    // The spare one keeps the computer from waiting for the painters, and an export for a balance check.
    let workers = batch_workers() + 1;
    serde_json::from_slice(&calls::run_job(pool_name, workers, J::NAME, request).await?).ok()
}

/// The worker's half of [`perform`].
pub fn answer_job<J: Job>(request: &[u8], tools: J::Tools) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&serde_json::from_slice::<J>(request)?.run(tools))
}

/// Pixels or a file in a job's output. As a list of numbers they would be many times slower.
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        STANDARD.decode(<&str>::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}
