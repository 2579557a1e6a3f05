//! Looking back over the battle on the table. It stands still meanwhile.

use adelante_engine::{Event, Library, Record, Replay, SideId, Step, View, Viewer};
use adelante_story::{Importance, importance};

use super::Game;

/// Which way a replay goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// A replay, and the moment that it shows.
pub struct Review {
    replay: Replay,
    /// The steps that it can show. One that the viewer knows nothing of is not even counted.
    stops: Vec<usize>,
    place: usize,
    pub(super) view: View,
    playing: Option<Direction>,
}

impl Review {
    pub fn place(&self) -> usize {
        self.place
    }

    pub fn last_place(&self) -> usize {
        self.stops.len() - 1
    }

    pub fn playing(&self) -> Option<Direction> {
        self.playing
    }

    /// Each turn's number, and the place where it begins.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (u32, usize)> {
        let turn_at = |place: usize| self.replay.record().steps()[self.stops[place]].turn;
        let begins = move |place: &usize| turn_at(*place) > place.checked_sub(1).map_or(0, turn_at);
        (0..self.stops.len()).filter(begins).map(move |place| (turn_at(place), place))
    }

    /// Each great moment that its viewer knows of, with its place.
    pub fn great_moments(&self) -> impl Iterator<Item = (usize, &Event)> {
        let steps = self.replay.record().steps().iter().enumerate();
        steps.filter_map(|(number, step)| {
            let mut known = step.events.iter().filter(|event| self.view.viewer.knows(event.audience));
            let event = known.find(|event| importance(event) == Importance::Great)?;
            Some((self.stops.partition_point(|stop| *stop < number), event))
        })
    }

    pub fn next_step(&self, direction: Direction) -> usize {
        if direction == Direction::Forward {
            self.last_place().min(self.place + 1)
        } else {
            self.place.saturating_sub(1)
        }
    }

    pub fn next_turn(&self, direction: Direction) -> usize {
        let mut starts = self.turns().map(|(_, place)| place);
        match direction {
            Direction::Forward => starts.find(|start| *start > self.place).unwrap_or(self.last_place()),
            Direction::Back => starts.rfind(|start| *start < self.place).unwrap_or(0),
        }
    }

    pub fn step(&self) -> usize {
        self.stops[self.place]
    }
}

/// The last step before each that the viewer would notice, and the last of all.
fn stops(record: &Record, viewer: Viewer) -> Vec<usize> {
    let is_noticed = |step: &Step| {
        let is_own = step.order.as_ref().is_some_and(|(side, _)| viewer == Viewer::Side(*side));
        is_own || step.events.iter().any(|event| viewer.knows(event.audience))
    };
    let steps = record.steps();
    (0..steps.len()).filter(|step| steps.get(step + 1).is_none_or(is_noticed)).collect()
}

impl Game {
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// Whose eyes a replay may use. While the battle lasts, none that a human has been fighting against.
    pub fn eyes_on_offer(&self) -> Vec<Viewer> {
        let is_open = |side: &SideId| {
            self.is_over()
                || self.battle.shows_secrets()
                || !self.slot(side.enemy()).has_held_human
                || self.viewer() == Viewer::Side(*side)
        };
        let sides = SideId::BOTH.into_iter().filter(is_open).map(Viewer::Side);
        sides.chain([if self.battle.shows_secrets() { Viewer::Umpire } else { self.record().spectator() }]).collect()
    }

    /// Opens the replay: at the start of a finished battle, and otherwise at the present.
    pub fn begin_review(&mut self, library: &Library) -> Result<(), String> {
        let replay = self.open_replay(library)?;
        let stops = stops(self.record(), self.viewer());
        let view = self.battle.view(self.viewer());
        let place = if self.is_over() { 0 } else { stops.len() - 1 };
        self.review = Some(Review { replay, stops, place, view, playing: None });
        self.show_place(place, self.viewer())
    }

    /// Opens the replay where the news begins, and plays it.
    pub fn review_news(&mut self, library: &Library) -> Result<(), String> {
        self.review_from(library, self.last_order.end.saturating_sub(1))
    }

    /// Opens the replay after a step of the history, and plays on from there.
    pub fn review_from(&mut self, library: &Library, step: usize) -> Result<(), String> {
        self.begin_review(library)?;
        let earlier = self.review.iter().flat_map(|review| &review.stops).filter(|stop| **stop <= step).count();
        self.seek(earlier.saturating_sub(1))?;
        self.play(Some(Direction::Forward))
    }

    pub fn end_review(&mut self) {
        self.review = None;
        self.refresh();
    }

    /// Goes to a place on the timeline, and stops there.
    pub fn seek(&mut self, place: usize) -> Result<(), String> {
        self.play(None)?;
        match &self.review {
            Some(review) if review.place != place => self.show_place(place, self.view.viewer),
            _ => Ok(()),
        }
    }

    /// Sets the replay playing, from the far end if it has nowhere to go, or stops it.
    pub fn play(&mut self, direction: Option<Direction>) -> Result<(), String> {
        let Some(review) = &mut self.review else { return Ok(()) };
        review.playing = direction;
        let far_end = review.last_place() - review.place;
        match direction {
            Some(direction) if review.next_step(direction) == review.place => {
                self.show_place(far_end, self.view.viewer)
            }
            _ => Ok(()),
        }
    }

    /// Takes a playing replay one step further.
    pub fn play_next(&mut self) -> Result<(), String> {
        let Some(review) = &mut self.review else { return Ok(()) };
        let Some(place) = review.playing.map(|direction| review.next_step(direction)) else { return Ok(()) };
        review.playing.take_if(|_| place == 0 || place + 1 == review.stops.len());
        self.show_place(place, self.view.viewer)
    }

    pub fn look_through(&mut self, eyes: Viewer) -> Result<(), String> {
        if !self.eyes_on_offer().contains(&eyes) {
            return Err("that would give away secrets before the battle is over".into());
        }
        let Some(review) = &mut self.review else { return Ok(()) };
        let step = review.step();
        review.stops = stops(self.battle.record(), eyes);
        let place = review.stops.partition_point(|stop| *stop < step);
        self.show_place(place, eyes)
    }

    /// A history that cannot be laid out ends the replay.
    fn show_place(&mut self, place: usize, eyes: Viewer) -> Result<(), String> {
        let Some(mut review) = self.review.take() else { return Ok(()) };
        review.place = place.min(review.last_place());
        let shown = review.replay.view(review.step(), eyes).map(|view| self.review = Some(Review { view, ..review }));
        self.refresh();
        shown
    }
}
