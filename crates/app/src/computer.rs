//! Letting the computer act, slowly enough for a player to follow.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use adelante_engine::{Event, Order};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::frame::Stage;
use crate::game::Game;
use crate::panels::Dialog;
use crate::table::news;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speed>();
    app.add_systems(Update, let_computer_act.in_set(Stage::Computer).run_if(is_at_work));
}

/// How long a frame waits for quick answers, so that a run of them does not take a frame each.
const PATIENCE: Duration = Duration::from_millis(25);
const MOST_TAGS_TO_READ: usize = 3;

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
    /// When the pause began, and how many times the usual length it is.
    pause: Option<(Instant, u32)>,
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

/// How many of a speed's pauses it takes to follow some events. Words on the table take time to read.
fn pauses_for(events: &[Event]) -> u32 {
    let is_worth_a_look = events.iter().any(|event| news::is_drawn(event) || !event.rolls.is_empty());
    u32::from(is_worth_a_look) + events.iter().flat_map(news::tags_of).take(MOST_TAGS_TO_READ).count() as u32
}

fn let_computer_act(
    mut game: ResMut<Game>,
    mut pace: ResMut<Pace>,
    speed: Res<Speed>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let began = Instant::now();
    while game.awaits_computer() {
        let pauses = pauses_for(game.log().get(pace.told..).unwrap_or_default());
        if game.view().turn > 0 && pauses > 0 {
            pace.pause = Some((Instant::now(), pauses));
        }
        pace.told = game.log().len();
        if pace.thinking.is_none() {
            pace.thinking = game.consult();
        }
        if !pace.is_hurried && pace.pause.is_some_and(|(began, pauses)| began.elapsed() < speed.pause() * pauses) {
            return;
        }
        if began.elapsed() > PATIENCE {
            redraw.write(RequestRedraw);
            return;
        }
        match pace.thinking.take_if(|thread| thread.is_finished()) {
            Some(thread) => {
                game.obey(thread.join().ok().flatten());
                pace.pause = None;
                pace.is_hurried &= game.has_human();
            }
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
    *pace = Pace { told: game.log().len(), ..default() };
}
