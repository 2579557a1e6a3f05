//! Evening the odds of a quick battle, which takes seconds.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use adelante_engine::{Library, Scenario};
use adelante_platform::tasks::Job;
use adelante_quick::{QuickBattles, Recipe};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct LevellingJob(pub Recipe);

pub struct LevellingTools {
    pub library: Arc<Library>,
    pub battles: Arc<QuickBattles>,
    pub is_stopped: Arc<AtomicBool>,
}

impl Job for LevellingJob {
    const NAME: &str = "levelling";
    type Tools = LevellingTools;
    type Output = Result<Scenario, String>;

    fn run(self, tools: LevellingTools) -> Self::Output {
        tools.battles.make_while(&tools.library, &self.0, &|| !tools.is_stopped.load(Ordering::Relaxed))
    }
}
