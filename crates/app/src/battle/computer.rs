//! Letting the computer act, or a replay play, slowly enough for a player to follow.

use std::time::Duration;

use adelante_engine::{Event, Happening};
use adelante_platform::tasks::Task;
use adelante_platform::{IS_BROWSER, Notices};
use adelante_play::{ComputerAnswer, Game, Lobby, is_drawn, tags_of};
use adelante_story::{Importance, importance};
use adelante_table::{Playback, animation};
use adelante_ui::frame::UpdateSet;
use adelante_ui::preferences::{Preferences, Speed};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::thinking::start_thinking;
use crate::navigation::Dialog;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speed>();
    app.add_systems(Update, (let_computer_act, play_replay).chain().in_set(UpdateSet::Computer).run_if(is_at_work));
}

/// How long a frame waits for quick answers, so that a run of them does not take a frame each.
const PATIENCE: Duration = Duration::from_millis(25);
const POLL: Duration = Duration::from_millis(1);
const MAX_TAGS_TO_READ: usize = 3;
/// How many times faster a spectator sees orders that hurt nobody.
const DULL_HASTE: f64 = 3.0;

/// How fast the computer's orders play out, if they do.
pub(super) fn tempo(speed: Speed, preferences: &Preferences) -> Option<f64> {
    let factor = match speed {
        Speed::Slow | Speed::Steady => 1.0,
        Speed::Fast => 1.8,
        Speed::Instant => return None,
    };
    Some(animation::tempo(preferences)? * factor)
}

/// The least time that some events are given. Marches that are played out set their own pace, and overlap.
pub(super) fn pause_for(speed: Speed, events: &[Event], preferences: &Preferences) -> Duration {
    let is_march = |event: &Event| matches!(event.happening, Happening::Moved { .. });
    let is_marching = events.iter().all(|event| is_march(event) || pauses_for(std::slice::from_ref(event)) == 0);
    let is_paced = is_marching && speed != Speed::Slow && tempo(speed, preferences).is_some();
    if is_paced { Duration::ZERO } else { one_pause(speed) * pauses_for(events) }
}

/// How many times faster than usual some events go by. The slowest speed is for those who want to see everything.
fn haste(game: &Game, speed: Speed, events: &[Event]) -> f64 {
    let is_dull = events.iter().all(|event| importance(event) == Importance::Routine);
    if is_dull && !game.has_human() && speed != Speed::Slow { DULL_HASTE } else { 1.0 }
}

fn one_pause(speed: Speed) -> Duration {
    Duration::from_millis(match speed {
        Speed::Slow => 1800,
        Speed::Steady => 800,
        Speed::Fast => 250,
        Speed::Instant => 0,
    })
}

/// The computer's progress in the battle in hand.
#[derive(Resource, Default)]
pub struct Pace {
    thinking: Option<Task<ComputerAnswer>>,
    /// How much of the log has had its pause.
    told: usize,
    /// When the pause ends.
    pause: Option<Instant>,
    is_hurried: bool,
    /// It counts only while nobody is playing.
    is_paused: bool,
    /// Whether to go on, though paused, until there is something new in the log.
    is_stepping: bool,
}

impl Pace {
    /// A battle of the computer's that is taken up part-way waits for its viewer.
    pub fn new(game: &Game) -> Self {
        Self { is_paused: !game.has_human() && game.steps() > 1, ..default() }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
        self.is_stepping = false;
        self.pause = None;
    }

    /// Lets one order be seen, and pauses after it.
    pub fn step(&mut self) {
        self.is_paused = true;
        self.is_stepping = true;
    }

    fn lets_computer_act(&self, game: &Game) -> bool {
        game.awaits_computer() && (game.has_human() || !self.is_paused || self.is_stepping)
    }

    /// Drops the pauses until it is a player's go again. With no player, it drops the next one.
    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }

    /// Whether it has been hurried since the last call.
    pub(super) fn take_hurry(&mut self) -> bool {
        std::mem::take(&mut self.is_hurried)
    }
}

/// Whether the computer has something to do, or a replay is playing. Any dialog holds them up.
pub fn is_at_work(game: Option<Res<Game>>, pace: Option<Res<Pace>>, dialog: Res<Dialog>) -> bool {
    let is_busy = game.zip(pace).is_some_and(|(game, pace)| pace.lets_computer_act(&game) || is_playing(&game));
    is_busy && *dialog == Dialog::None
}

fn is_playing(game: &Game) -> bool {
    game.review().is_some_and(|review| review.playing().is_some())
}

/// How many of a speed's pauses it takes to follow some events. Words on the table take time to read.
fn pauses_for(events: &[Event]) -> u32 {
    let is_worth_a_look = events.iter().any(|event| is_drawn(event) || !event.rolls.is_empty());
    u32::from(is_worth_a_look) + events.iter().flat_map(tags_of).take(MAX_TAGS_TO_READ).count() as u32
}

fn let_computer_act(
    mut game: ResMut<Game>,
    mut pace: ResMut<Pace>,
    lobby: Res<Lobby>,
    speed: Res<Speed>,
    preferences: Res<Preferences>,
    mut playback: ResMut<Playback>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let began = Instant::now();
    while pace.lets_computer_act(&game) {
        let news = game.log().get(pace.told..).unwrap_or_default();
        let pause = pause_for(*speed, news, &preferences).div_f64(haste(&game, *speed, news));
        if game.view().turn > 0 && !pause.is_zero() {
            pace.pause = Some(Instant::now() + pause);
        }
        pace.told = game.log().len();
        if pace.thinking.is_none() {
            pace.thinking = game.consult().map(|consultation| start_thinking(consultation, &lobby));
        }
        let is_waiting = !playback.is_ready() || pace.pause.is_some_and(|end| Instant::now() < end);
        if is_waiting && !pace.is_hurried && !pace.is_stepping {
            return;
        }
        if began.elapsed() > PATIENCE {
            redraw.write(RequestRedraw);
            return;
        }
        if let Some(Some(answer)) = Task::collect_within(&mut pace.thinking, POLL) {
            for warning in game.apply_answer(answer) {
                warn!("{warning}");
            }
            let haste = haste(&game, *speed, game.log().get(pace.told..).unwrap_or_default());
            playback.follow(
                &game,
                tempo(*speed, &preferences)
                    .map(|tempo| tempo * haste)
                    .filter(|_| !pace.is_hurried || !game.has_human()),
            );
            pace.is_stepping &= game.log().len() == pace.told;
            pace.pause = None;
            pace.is_hurried &= game.has_human();
        } else if IS_BROWSER {
            // A worker's answer can come only between frames.
            return;
        }
    }
    *pace = Pace { told: game.log().len(), is_paused: pace.is_paused, ..default() };
}

fn play_replay(
    mut game: ResMut<Game>,
    speed: Res<Speed>,
    preferences: Res<Preferences>,
    mut playback: ResMut<Playback>,
    notices: Res<Notices>,
    mut shown: Local<Option<Instant>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if !is_playing(&game) {
        return;
    }
    let pause =
        game.news_by_order().next_back().map_or(Duration::ZERO, |events| pause_for(*speed, events, &preferences));
    if playback.is_ready() && shown.is_none_or(|then| then.elapsed() >= pause.max(one_pause(*speed) / 4)) {
        notices.check_replay(game.play_next());
        playback.follow(&game, tempo(*speed, &preferences));
        *shown = Some(Instant::now());
        redraw.write(RequestRedraw);
    }
}

#[cfg(test)]
mod tests {
    use adelante_play::Commander::{Computer, Human};
    use adelante_toy::{PLACES, blast, counting_computer, game, give, solo};

    use super::*;

    fn watching() -> App {
        let game = game([Computer(counting_computer()), Computer(counting_computer())]);
        let mut app = App::new();
        app.add_plugins(plugin).add_message::<RequestRedraw>().init_resource::<Dialog>().init_resource::<Notices>();
        app.init_resource::<Playback>().init_resource::<Preferences>().insert_resource(adelante_toy::lobby());
        app.insert_resource(Pace { is_paused: true, ..Pace::new(&game) }).insert_resource(game);
        app
    }

    /// Runs frames until the computer stops, and returns the length of the log.
    fn run(app: &mut App) -> usize {
        while app.world_mut().run_system_cached(is_at_work).unwrap() {
            app.update();
        }
        app.world().resource::<Game>().log().len()
    }

    #[test]
    fn a_paused_battle_goes_on_only_a_step_at_a_time() {
        let mut app = watching();
        assert_eq!(run(&mut app), 0);
        for steps in 1..=3 {
            app.world_mut().resource_mut::<Pace>().step();
            assert_eq!(run(&mut app), steps);
        }
    }

    #[test]
    fn the_computer_waits_for_what_is_playing_out_unless_that_is_skipped() {
        let mut app = watching();
        let mut game = solo();
        let mut playback = Playback::default();
        playback.follow(&game, Some(1.0));
        blast(&mut game, PLACES[2]);
        playback.follow(&game, Some(1.0));
        give(&mut game, "pass");
        let told = game.log().len();
        app.insert_resource(game).insert_resource(playback).insert_resource(Speed::Instant);
        (0..5).for_each(|_| app.update());
        assert_eq!(app.world().resource::<Game>().log().len(), told);
        app.world_mut().resource_mut::<Playback>().skip();
        assert_eq!(run(&mut app), told + 1);
    }

    #[test]
    fn a_pause_does_not_hold_up_the_enemy_of_a_viewer_who_takes_over() {
        let mut app = watching();
        app.world_mut().resource_mut::<Game>().appoint(adelante_engine::SideId::First, Human);
        assert_eq!(run(&mut app), 2);
        assert!(app.world().resource::<Game>().decision().is_some());
    }
}
