//! Following the battle: playing out each order that carries it on, and dropping everything at any other change.

mod duels;
mod script;
mod timeline;
mod unit_events;

use adelante_engine::{Event, Library, View, Viewer};
use adelante_play::{Game, PrivacyScreen, revision};
use bevy::prelude::Resource;

pub use timeline::{Deal, Scene, Throw, Timeline};

/// In seconds: how long the table stays in the past after an event has been shown again.
const LOOKING_BACK: f64 = 1.2;

#[derive(Resource, Default)]
pub struct Playback {
    timeline: Timeline,
    /// Where the battle was when it was last followed, and its table then.
    followed: Option<(Place, View)>,
    /// The table that an event from the log left, while that event is being shown again.
    past: Option<View>,
    /// The table as it looks now, while that is not as the battle has it, and its revision.
    table: Option<(View, u64)>,
}

#[derive(Clone, Copy)]
struct Place {
    revision: u64,
    battle: u32,
    rewinds: u32,
    viewer: Viewer,
    steps: usize,
    /// On the timeline, in a replay.
    stop: Option<usize>,
}

impl Place {
    fn of(game: &Game) -> Self {
        let steps = game.review().map_or(game.steps(), |review| review.step() + 1);
        let stop = game.review().map(|review| review.place());
        Self {
            revision: game.revision(),
            battle: game.tag,
            rewinds: game.rewinds(),
            viewer: game.view().viewer,
            steps,
            stop,
        }
    }
}

impl Playback {
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn is_playing(&self) -> bool {
        !self.timeline.is_empty()
    }

    /// Whether the next order may be given. Smoke and dice may still be about, and a march may be ending.
    pub fn is_ready(&self) -> bool {
        self.timeline.ready <= self.timeline.now
    }

    /// Whether the battle's last change is on the timeline.
    pub fn has_followed(&self, game: &Game) -> bool {
        self.followed.as_ref().is_some_and(|(place, _)| place.revision == game.revision())
    }

    /// The table as it should look now and its revision, unless that is as the battle has it.
    pub fn table(&self) -> Option<(&View, u64)> {
        self.table.as_ref().map(|(view, revision)| (view, *revision))
    }

    /// The table of the past, if one is on show.
    pub fn past(&self) -> Option<&View> {
        self.past.as_ref()
    }

    /// How many of the latest orders are still being played out, and so must not show their results yet.
    pub fn untold_orders(&self) -> usize {
        if self.past.is_some() { usize::MAX } else { self.timeline.orders.iter().map(|(_, count)| count).sum() }
    }

    /// How many of the log's last entries have yet to be seen on the table.
    fn untold_events(&self) -> usize {
        if self.past.is_some() { 0 } else { self.timeline.told.len() }
    }

    /// Whether the log's last entry has been seen on the table.
    pub fn has_told_all(&self) -> bool {
        self.untold_events() == 0
    }

    /// The log, as far as it has been played out.
    pub fn told_log<'a>(&self, game: &'a Game) -> &'a [Event] {
        &game.log()[..game.log().len().saturating_sub(self.untold_events())]
    }

    /// Whether the battle is over, and its end has been played out.
    pub fn has_told_the_end(&self, game: &Game) -> bool {
        game.is_over() && self.has_told_all()
    }

    /// The battle as far as it has been played out, for the clock and the score.
    pub fn told_view<'a>(&'a self, game: &'a Game) -> &'a View {
        self.table().filter(|_| self.past.is_none()).map_or(game.view(), |(view, _)| view)
    }

    pub fn skip(&mut self) {
        (self.timeline, self.past, self.table) = Default::default();
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.timeline.advance(seconds) {
            self.lay_table();
        }
    }

    /// Catches up with the battle, playing what is new at so many times the usual speed, or with none not at all.
    pub fn follow(&mut self, game: &Game, tempo: Option<f64>) {
        let now = Place::of(game);
        if self.followed.as_ref().is_some_and(|(then, _)| then.revision == now.revision) {
            return;
        }
        let Some((then, before)) = self.followed.replace((now, game.view().clone())) else { return };
        let is_onward = match (then.stop, now.stop) {
            _ if then.rewinds != now.rewinds => false,
            (None, None) => then.steps <= now.steps,
            (Some(from), Some(to)) => from == to || from + 1 == to,
            _ => false,
        };
        // The end of a battle opens everyone's eyes, but its last order is still worth seeing.
        let is_same_eyes = then.viewer == now.viewer || now.stop.is_none() && game.is_over();
        let is_in_sight = !matches!(game.privacy_screen(), PrivacyScreen::HandingOver(..));
        let tempo = tempo.filter(|_| then.battle == now.battle && is_onward && is_same_eyes && is_in_sight);
        if tempo.is_none() || self.past.is_some() {
            self.skip();
        }
        if let Some(tempo) = tempo.filter(|_| then.steps < now.steps) {
            let orders = game.events_by_step(then.steps..now.steps, then.viewer);
            self.timeline.add(&before, &orders, game.view(), tempo);
        }
        self.lay_table();
    }

    /// Plays the order that an entry of the log came of, on the table as it then was.
    pub fn show_again(&mut self, game: &Game, library: &Library, place: usize, tempo: f64) -> Result<(), String> {
        let Some(step) = game.step_of(place).filter(|step| *step > 0) else { return Ok(()) };
        let [before, after] = game.views_either_side_of(library, step)?;
        self.skip();
        // A moment to take in the table as it was.
        self.timeline.ready = 0.3;
        self.timeline.add(&before, &[game.told_with(place).to_vec()], &after, tempo);
        self.timeline.linger(LOOKING_BACK);
        self.past = Some(after);
        self.lay_table();
        Ok(())
    }

    fn lay_table(&mut self) {
        self.timeline.advance(0.0);
        let is_behind = !self.timeline.orders.is_empty();
        self.past.take_if(|_| !is_behind);
        let last = self.past.as_ref().or(self.followed.as_ref().map(|(_, view)| view)).filter(|_| is_behind);
        self.table = last.map(|last| (self.timeline.table(last), revision::fresh()));
    }
}
