//! What is yet to be played out, and how the table looks meanwhile. Times are seconds on the playback's clock.

use std::ops::Range;

use adelante_art::{self as art, Action, Activity, Drawing, Manoeuvre, Style};
use adelante_engine::{Badge, Card, FigureView, Mark, Presence, Roll, UnitId, UnitView, View};
use adelante_geometry::{Base, Bounds, Point};

#[derive(Default)]
pub struct Timeline {
    pub now: f64,
    /// When the next event may begin. A march lets the next begin before it ends.
    pub ready: f64,
    /// Each unit's are in order.
    pub changes: Vec<Change>,
    pub cues: Vec<Cue>,
    pub measurements: Vec<(Range<f64>, Vec<Mark>)>,
    pub throws: Vec<Throw>,
    pub deals: Vec<Deal>,
    /// Where each of the latest orders plays out, in order.
    pub scenes: Vec<Scene>,
    /// Earlier tables, each with the time until which its ground, tokens and dice are kept.
    pub scenery: Vec<(f64, View)>,
    /// Earlier scores, with the notes, sheets and card that went with them, each with the time until which it stands.
    pub scores: Vec<(f64, adelante_engine::Scene)>,
    /// Earlier turns and phases, each with the time at which it ends.
    pub clocks: Vec<(f64, Clock)>,
    /// When each of the latest fallen falls, and where.
    pub falls: Vec<(f64, Point)>,
    /// When each run of orders has been played out, and how many of them have any events.
    pub orders: Vec<(f64, usize)>,
    /// When each of the latest events may be read of, in order.
    pub told: Vec<f64>,
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub turn: u32,
    pub phase: Option<usize>,
}

/// A unit stays as it was until the change begins.
pub struct Change {
    pub time: Range<f64>,
    pub was: UnitView,
    /// Its move and how it arrives, unless it changes where it stands.
    pub march: Option<(Manoeuvre, UnitView)>,
}

pub struct Cue {
    pub start: f64,
    /// How many times faster than life it plays.
    pub rate: f64,
    pub action: Action,
    /// The units that are seen to do it.
    pub doers: Vec<(UnitId, Activity)>,
}

/// The dice and cards of one event.
pub struct Throw {
    pub time: Range<f64>,
    pub unit: UnitId,
    pub rolls: Vec<Roll>,
    pub cards: Vec<Card>,
    pub beside: Vec<Base>,
    /// The ground where the troops concerned have been or are going.
    pub clear_of: Vec<Bounds>,
}

/// Cards that are turned up one by one for all to read.
pub struct Deal {
    pub time: Range<f64>,
    pub title: String,
    /// Each with its meaning.
    pub cards: Vec<(Card, String)>,
}

/// What the camera should have in sight for a time.
#[derive(Clone, Copy)]
pub struct Scene {
    pub end: f64,
    pub bounds: Bounds,
    pub is_great: bool,
}

impl Timeline {
    pub fn is_empty(&self) -> bool {
        self.orders.is_empty() && self.cues.is_empty() && self.throws.is_empty()
    }

    /// Lets time pass, and says whether [`Self::table`] may have changed.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let state = |it: &Self| {
            let kept = it.scenery.len() + it.scores.len() + it.clocks.len() + it.falls.len() + it.orders.len();
            (it.changes.len(), it.marches().count(), kept)
        };
        let before = state(self);
        let now = self.now + seconds;
        self.now = now;
        self.changes.retain(|change| change.time.end > now);
        self.cues.retain(|cue| (now - cue.start) * cue.rate < cue.action.life());
        self.measurements.retain(|(time, _)| time.end > now);
        self.throws.retain(|throw| throw.time.end > now);
        self.deals.retain(|deal| deal.time.end > now);
        self.scenes.retain(|scene| scene.end > now);
        self.scenery.retain(|(until, _)| *until > now);
        self.scores.retain(|(until, _)| *until > now);
        self.clocks.retain(|(until, _)| *until > now);
        self.falls.retain(|(time, _)| *time > now);
        self.orders.retain(|(time, _)| *time > now);
        self.told.retain(|time| *time > now);
        before != state(self)
    }

    /// Keeps the last order and its measurements on the table for longer, and holds up the next.
    pub fn linger(&mut self, seconds: f64) {
        self.measurements.iter_mut().for_each(|(time, _)| time.end += seconds);
        if let Some((end, _)) = self.orders.last_mut() {
            *end += seconds;
            self.ready = *end;
        }
    }

    /// When some unit, or with none every unit, has finished changing.
    pub fn at_rest(&self, unit: Option<UnitId>) -> f64 {
        let changes = self.changes.iter().filter(|change| unit.is_none_or(|unit| change.was.id == unit));
        changes.map(|change| change.time.end).fold(self.now, f64::max)
    }

    /// The table that is on its way to being `last`. A unit on the march is already where it is going, for what
    /// lies about it to keep still, and it has left behind whatever would be laid beside it.
    pub fn table(&self, last: &View) -> View {
        let mut view = last.clone();
        if let Some((_, earlier)) = self.scenery.first() {
            view.ground = earlier.ground.clone();
            view.scene.tokens.clone_from(&earlier.scene.tokens);
            view.scene.trays.clone_from(&earlier.scene.trays);
        }
        if let Some((_, earlier)) = self.scores.first() {
            view.scene.objectives.clone_from(&earlier.objectives);
            view.scene.notes.clone_from(&earlier.notes);
            view.scene.score.clone_from(&earlier.score);
            view.scene.commands.clone_from(&earlier.commands);
            view.scene.card = earlier.card;
        }
        if let Some((_, clock)) = self.clocks.first() {
            view.turn = clock.turn;
            view.scene.phase = clock.phase;
        }
        for (_, spot) in &self.falls {
            if let Some(place) = view.fallen.iter().rposition(|fallen| fallen.at == *spot) {
                view.fallen.remove(place);
            }
        }
        for unit in &mut view.scene.units {
            let Some(change) = self.changes.iter().find(|change| change.was.id == unit.id) else { continue };
            match change.march.as_ref().filter(|_| change.time.start <= self.now) {
                Some((_, arrived)) => {
                    *unit = unencumbered(arrived);
                    view.scene.trays.retain(|tray| tray.unit != unit.id);
                    view.scene.objectives.retain(|objective| objective.prize != Some(unit.id));
                }
                None => unit.clone_from(&change.was),
            }
        }
        view
    }

    /// Each unit on the march, and the share of the way that it has gone.
    fn marches(&self) -> impl Iterator<Item = (UnitId, &Manoeuvre, f64)> {
        self.changes.iter().filter(|change| change.time.contains(&self.now)).filter_map(
            |Change { time, was, march }| {
                let share = (self.now - time.start) / (time.end - time.start);
                // Half eased, so that it steps off and halts gently but never races.
                Some((was.id, &march.as_ref()?.0, share.midpoint(share * share * (3.0 - 2.0 * share))))
            },
        )
    }

    pub fn is_marching(&self) -> bool {
        self.marches().next().is_some()
    }

    /// Where a unit's figures really are, if it is on the march.
    pub fn figures_of(&self, unit: UnitId) -> Option<Vec<FigureView>> {
        self.marches().find(|(id, ..)| *id == unit).map(|(_, way, share)| way.figures(share))
    }

    /// A unit as it really is, if it is on the march.
    pub fn on_the_march(&self, unit: &UnitView) -> Option<UnitView> {
        let (_, way, share) = self.marches().find(|(id, ..)| *id == unit.id)?;
        Some(UnitView { figures: way.figures(share), presence: Presence::OnTable(way.pose(share)), ..unit.clone() })
    }

    /// Who is seen to be doing what. Of two things, a unit does the first.
    pub fn activities(&self) -> Vec<(UnitId, Activity)> {
        /// In seconds: how long men hold their aim or their guard.
        const HELD: f64 = 1.5;
        let marching = self.marches().map(|(unit, ..)| (unit, Activity::Marching));
        let cues = self.cues.iter().rev().filter(|cue| (0.0..HELD).contains(&((self.now - cue.start) * cue.rate)));
        marching.chain(cues.flat_map(|cue| cue.doers.iter().copied())).collect()
    }

    /// The step from where [`Self::table`] has a unit to where it really is.
    pub fn lag_of(&self, unit: UnitId) -> Point {
        let march = self.marches().find(|(id, ..)| *id == unit);
        march.map_or(Point::ZERO, |(_, way, share)| way.pose(share).at - way.path().end())
    }

    /// The umpire's measurements, and the smoke and shot over them.
    pub fn drawing(&self, style: Style, pixels_per_inch: f64) -> Drawing {
        let measured = self.measurements.iter().filter(|(time, _)| time.start <= self.now);
        let actions =
            self.cues.iter().map(|cue| cue.action.drawing((self.now - cue.start) * cue.rate, style, pixels_per_inch));
        measured.map(|(_, marks)| art::marks(marks, pixels_per_inch)).chain(actions).collect()
    }
}

fn unencumbered(unit: &UnitView) -> UnitView {
    let mut unit = UnitView { inside: None, ..unit.clone() };
    unit.figures.iter_mut().for_each(|figure| figure.is_leader = false);
    for marker in &mut unit.markers {
        marker.badge = match marker.badge {
            Badge::Yellow => Badge::Warning,
            Badge::Red | Badge::Fire => Badge::Alarm,
            other => other,
        };
    }
    unit
}
