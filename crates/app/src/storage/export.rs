//! The files that show a battle to someone else.

use adelante_art::{Fonts, Style};
use adelante_engine::Record;
use adelante_platform::tasks::{Bytes, Job};
use adelante_play::{Game, Lobby};
use adelante_report::{GIF_WIDTH, Telling, WIDTH};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Export {
    Report,
    Animation,
    Picture,
    Drawing,
    Log,
    Scenario,
}

impl Export {
    pub const ALL: [Self; 6] = [Self::Report, Self::Animation, Self::Picture, Self::Drawing, Self::Log, Self::Scenario];

    pub fn noun(self) -> &'static str {
        ["report", "animation", "picture", "drawing", "log", "scenario"][self as usize]
    }

    pub fn ending(self) -> &'static str {
        ["html", "gif", "png", "svg", "txt", "ron"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Report => "One web page, that tells the battle by its turning points.",
            Self::Animation => "The whole battle as a moving picture. It may take a minute to make.",
            Self::Picture => "The table at the moment on show.",
            Self::Drawing => "The table at the moment on show, in a form that prints at any size.",
            Self::Log => "Everything that happened, with its dice, as plain text.",
            Self::Scenario => "A new scenario that begins with the table on show. It keeps no markers or mines.",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ExportJob {
    pub export: Export,
    /// The player's own words, for a report.
    pub title: String,
    pub notes: String,
    record: Record,
    /// The moment on show.
    step: usize,
    style: Style,
}

impl ExportJob {
    pub fn new(export: Export, game: &Game, style: Style) -> Self {
        Self {
            export,
            title: String::new(),
            notes: String::new(),
            record: game.for_export(),
            step: game.review().map_or(usize::MAX, |review| review.step()),
            style,
        }
    }
}

impl Job for ExportJob {
    const NAME: &str = "export";
    type Tools = (Lobby, Fonts);
    type Output = Result<Bytes, String>;

    /// A file is for passing on, so until the battle is over it holds only what both sides know.
    fn run(self, (lobby, fonts): Self::Tools) -> Self::Output {
        let Self { export, title, notes, record, step, style } = self;
        let viewer = record.spectator();
        let mut replay = lobby.library.replay(record).map_err(|error| error.to_string())?;
        let telling = Telling { judge: lobby.chance_of_winning, title, notes };
        let made = match export {
            Export::Report => adelante_report::html(&mut replay, viewer, &fonts, &telling).map(String::into_bytes),
            Export::Animation => adelante_report::gif(&mut replay, viewer, &fonts, &telling, GIF_WIDTH),
            Export::Picture => adelante_report::png(&replay.view(step, viewer)?, &fonts, style, WIDTH),
            Export::Drawing => {
                adelante_report::svg(&replay.view(step, viewer)?, &fonts, style, WIDTH).map(String::into_bytes)
            }
            Export::Scenario => Ok(lobby.library.scenario_at(&mut replay, step, viewer)?.to_ron().into_bytes()),
            Export::Log => Ok(adelante_report::log(replay.record(), viewer).into_bytes()),
        };
        made.map(Bytes).map_err(|error| error.to_string())
    }
}
