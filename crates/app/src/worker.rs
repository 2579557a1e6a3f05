//! The program in a browser's worker, where it has no window and only runs jobs.

use std::sync::Arc;

use adelante_art::Fonts;
use adelante_editor::{TrialJob, TrialTools};
use adelante_platform::tasks::{Job, answer_job};
use adelante_play::Lobby;
use adelante_quick::QuickBattles;
use adelante_table::{LastLandscape, TileJob};

use crate::battle::ThinkingJob;
use crate::dialogs::FortunesJob;
use crate::launch::Launch;
use crate::picker::{LevellingJob, LevellingTools, MapJob};
use crate::storage::ExportJob;

/// The tools of every kind of job.
pub struct Worker {
    lobby: Lobby,
    fonts: Fonts,
    quick_battles: Arc<QuickBattles>,
    landscape: LastLandscape,
}

impl Worker {
    /// It takes what the window would.
    pub fn new(Launch { lobby, fonts, quick_battles, .. }: Launch) -> Self {
        Self { lobby, fonts, quick_battles: Arc::new(quick_battles), landscape: LastLandscape::default() }
    }

    /// Runs a job to its end. One that is no longer wanted is stopped by ending the worker.
    pub fn answer(&self, name: &str, request: &[u8]) -> Result<Vec<u8>, String> {
        let lobby = self.lobby.clone();
        let answer = match name {
            ThinkingJob::NAME => answer_job::<ThinkingJob>(request, lobby),
            FortunesJob::NAME => answer_job::<FortunesJob>(request, lobby),
            ExportJob::NAME => answer_job::<ExportJob>(request, (lobby, self.fonts)),
            MapJob::NAME => answer_job::<MapJob>(request, (lobby.library, self.fonts)),
            TileJob::NAME => answer_job::<TileJob>(request, self.landscape.clone()),
            TrialJob::NAME => {
                let tools =
                    TrialTools { library: lobby.library, computers: lobby.computers, is_stopped: Arc::default() };
                answer_job::<TrialJob>(request, tools)
            }
            LevellingJob::NAME => {
                let battles = self.quick_battles.clone();
                let tools = LevellingTools { library: lobby.library, battles, is_stopped: Arc::default() };
                answer_job::<LevellingJob>(request, tools)
            }
            _ => return Err(format!("there is no job called {name}")),
        };
        answer.map_err(|error| error.to_string())
    }
}
