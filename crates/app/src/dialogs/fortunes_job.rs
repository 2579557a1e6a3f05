//! Working out how the chance of winning moved through a finished battle.

use adelante_engine::{Record, Viewer};
use adelante_platform::tasks::Job;
use adelante_play::Lobby;
use adelante_story::{Chronicle, Fortunes, Moment, Swing};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct FortunesJob(pub Record);

/// As much of the [`Fortunes`] as the result's chart shows.
#[derive(Serialize, Deserialize)]
pub struct ChartedFortunes {
    pub moments: Vec<Moment>,
    pub turning_points: Vec<ChartedPoint>,
}

#[derive(Serialize, Deserialize)]
pub struct ChartedPoint {
    pub headline: String,
    pub swing: Option<Swing>,
    pub step: usize,
}

impl Job for FortunesJob {
    const NAME: &str = "fortunes";
    type Tools = Lobby;
    type Output = Option<ChartedFortunes>;

    fn run(self, lobby: Lobby) -> Self::Output {
        let mut replay = lobby.library.replay(self.0).ok()?;
        let chronicle = Chronicle::new(&mut replay, Viewer::Umpire).ok()?;
        let Fortunes { moments, turning_points } = Fortunes::of(&chronicle, lobby.chance_of_winning);
        let points = turning_points.into_iter();
        let points =
            points.map(|point| ChartedPoint { headline: point.headline, swing: point.swing, step: point.step });
        Some(ChartedFortunes { moments, turning_points: points.collect() })
    }
}
