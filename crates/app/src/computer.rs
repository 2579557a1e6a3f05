//! Letting the computer act, slowly enough for a player to follow.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use adelante_engine::{Event, Happening, Order};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::frame::Stage;
use crate::game::Game;
use crate::panels::Dialog;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speed>();
    app.add_systems(Update, let_computer_act.in_set(Stage::Computer).run_if(is_at_work));
}

/// How long a frame waits for quick answers, so that a run of them does not take a frame each.
const PATIENCE: Duration = Duration::from_millis(25);

/// How fast the computer plays.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    Slow,
    #[default]
    Steady,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Steady, Self::Fast, Self::Instant];

    pub fn name(self) -> &'static str {
        ["Slow", "Steady", "Fast", "Instant"][self as usize]
    }

    fn pause(self) -> Duration {
        Duration::from_millis([1800, 800, 250, 0][self as usize])
    }
}

/// The computer's progress in the battle in hand.
#[derive(Resource, Default)]
pub struct Pace {
    thinking: Option<JoinHandle<Option<Order>>>,
    /// How much of the log has had its pause.
    told: usize,
    pause_began: Option<Instant>,
    is_hurried: bool,
}

impl Pace {
    /// Drops the pauses until it is a player's go again. With no player, it drops the next one.
    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }
}

/// Whether the battle is waiting on the computer. The menu holds it up.
pub fn is_at_work(game: Option<Res<Game>>, dialog: Option<Res<Dialog>>) -> bool {
    game.zip(dialog).is_some_and(|(game, dialog)| game.awaits_computer() && *dialog == Dialog::None)
}

fn is_worth_a_pause(event: &Event) -> bool {
    let is_drawn = matches!(event.happening, Happening::Moved { .. } | Happening::Fired { .. });
    is_drawn || matches!(event.happening, Happening::Blast { .. }) || !event.rolls.is_empty()
}

fn let_computer_act(
    mut game: ResMut<Game>,
    mut pace: ResMut<Pace>,
    speed: Res<Speed>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let began = Instant::now();
    while game.awaits_computer() {
        if game.view().turn > 0 && game.log().iter().skip(pace.told).any(is_worth_a_pause) {
            pace.pause_began = Some(Instant::now());
        }
        pace.told = game.log().len();
        if pace.thinking.is_none() {
            pace.thinking = game.consult();
        }
        if !pace.is_hurried && pace.pause_began.is_some_and(|pause| pause.elapsed() < speed.pause()) {
            return;
        }
        if began.elapsed() > PATIENCE {
            redraw.write(RequestRedraw);
            return;
        }
        match pace.thinking.take_if(|thread| thread.is_finished()) {
            Some(thread) => {
                game.obey(thread.join().ok().flatten());
                pace.pause_began = None;
                pace.is_hurried &= game.has_human();
            }
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
    *pace = Pace { told: game.log().len(), ..default() };
}
