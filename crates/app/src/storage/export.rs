//! The files that show a battle to someone else.

use std::sync::Arc;

use adelante_art::{Fonts, Style};
use adelante_engine::Library;
use adelante_play::Game;
use adelante_report::{GIF_WIDTH, Telling, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// Takes what it needs from the battle now, and leaves the slow part to be run elsewhere.
    ///
    /// A file is for passing on, so until the battle is over it holds only what both sides know.
    pub fn prepare(
        self,
        game: &Game,
        library: Arc<Library>,
        telling: Telling,
        fonts: Fonts,
        style: Style,
    ) -> impl FnOnce() -> Result<Vec<u8>, String> + Send + use<> {
        let step = game.review().map_or(usize::MAX, |review| review.step());
        let exported = game.for_export(&library);
        move || {
            let (mut replay, viewer) = exported?;
            let made = match self {
                Self::Report => adelante_report::html(&mut replay, viewer, &fonts, &telling).map(String::into_bytes),
                Self::Animation => adelante_report::gif(&mut replay, viewer, &fonts, &telling, GIF_WIDTH),
                Self::Picture => adelante_report::png(&replay.view(step, viewer)?, &fonts, style, WIDTH),
                Self::Drawing => {
                    adelante_report::svg(&replay.view(step, viewer)?, &fonts, style, WIDTH).map(String::into_bytes)
                }
                Self::Scenario => Ok(library.scenario_at(&mut replay, step, viewer)?.to_ron().into_bytes()),
                Self::Log => Ok(adelante_report::log(replay.record(), viewer).into_bytes()),
            };
            made.map_err(|error| error.to_string())
        }
    }
}
