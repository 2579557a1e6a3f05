//! Laying out on the timeline what came of an order, from its events and the tables before and after it.

use std::collections::BTreeMap;

use adelante_art::{self as art, Action, Activity, Manoeuvre, Rgba};
use adelante_engine::{Badge, Event, Gist, Happening, Model, UnitId, UnitView, View};
use adelante_geometry::{Bounds, Inches, Path, Point};
use adelante_play::is_drawn;
use adelante_story::{Importance, Journey, importance, scene_of};

use super::timeline::{Change, Clock, Cue, Deal, Scene, Throw, Timeline};
use super::unit_events::{UnitEvent, contacts, marched, strike};

/// In seconds at the usual speed: the shortest march and the longest, and closing up the ranks.
const MARCH: [f64; 2] = [0.5, 1.4];
const SHUFFLE: f64 = 0.35;
const INCHES_A_SECOND: f64 = 16.0;
/// The share of a march after which the next may begin.
const HEAD_START: f64 = 0.5;
/// In seconds: how long dice hold up the next event if they are all that happens, and how long they lie.
const ROLLING: f64 = 0.4;
const LYING: f64 = 1.9;
/// In seconds: how long a deal lies to be read, and how much longer for each card.
const READING: [f64; 2] = [1.0, 0.6];
/// An order with more events to show than this is hurried, so that it takes not much longer.
const UNHURRIED_EVENTS: f64 = 7.0;
/// How near a unit's move another must end, to be taken for its gun in tow or its officer.
const IN_COMPANY: Inches = 4.0;

pub(super) struct Script<'a> {
    pub timeline: &'a mut Timeline,
    before: &'a View,
    after: &'a View,
    /// Each unit that has yet to become what it is after the order, as it is so far.
    pub units: BTreeMap<UnitId, UnitView>,
    /// Where men have been seen to fall in duels, before their losses are told.
    pub fallen_in_duels: Vec<Point>,
    /// The turn and phase so far.
    clock: Clock,
    pub rate: f64,
    /// The rate before any hurrying.
    tempo: f64,
}

impl Timeline {
    /// Adds the events of some orders after whatever is playing. They must be only those that the views' viewer knows.
    pub fn add(&mut self, before: &View, orders: &[Vec<Event>], after: &View, tempo: f64) {
        let events = orders.concat();
        let unit_events: Vec<UnitEvent> = events.iter().map(UnitEvent::new).collect();
        let has_show = |event: &&Event| is_drawn(event) || !event.rolls.is_empty();
        let rate = tempo * (events.iter().filter(has_show).count() as f64 / UNHURRIED_EVENTS).max(1.0).powf(0.8);
        self.ready = self.ready.max(self.now);
        let units = before.scene.units.iter().map(|unit| (unit.id, unit.clone())).collect();
        let clock = Clock { turn: before.turn, phase: before.scene.phase };
        let mut script =
            Script { timeline: self, before, after, units, fallen_in_duels: Vec::new(), clock, rate, tempo };
        let mut last_blast = None;
        for (place, unit_event) in unit_events.iter().enumerate() {
            let later = &unit_events[place + 1..];
            script.play(unit_event, later, &unit_events);
            if matches!(unit_event.event.happening, Happening::Blast { .. }) {
                last_blast = Some(script.timeline.ready);
            }
            let is_done = |unit: &&UnitId| !later.iter().any(|unit_event| unit_event.units.contains(unit));
            unit_event.units.iter().filter(is_done).for_each(|unit| script.settle(*unit));
        }
        before.scene.units.iter().for_each(|unit| script.settle(unit.id));
        let clock = script.clock;
        self.clocks.push((self.ready, clock));
        self.scores.push((self.ready, before.scene.clone()));
        let end = self.at_rest(None).max(self.ready);
        self.measurements.iter_mut().filter(|(time, _)| time.end == f64::INFINITY).for_each(|(time, _)| time.end = end);
        let changed_at = last_blast.unwrap_or(self.ready);
        self.cues.extend(collapse(before, after).map(|action| Cue {
            start: changed_at,
            rate: tempo,
            action,
            doers: Vec::new(),
        }));
        self.scenery.push((changed_at, before.clone()));
        let is_great = events.iter().any(|event| importance(event) == Importance::Great);
        self.scenes.extend(scene_of(&events, after).map(|bounds| Scene { end: self.ready, bounds, is_great }));
        self.orders.push((end, orders.iter().filter(|events| !events.is_empty()).count()));
    }
}

impl Script<'_> {
    fn play(&mut self, unit_event: &UnitEvent, later: &[UnitEvent], all: &[UnitEvent]) {
        let event = unit_event.event;
        let start = match &event.happening {
            _ if let Some(journey) = unit_event.journey => self.march(journey, later, all),
            Happening::TurnBegan | Happening::PhaseBegan => self.move_clock_on(event),
            Happening::Fired { unit, lines, .. } => {
                let is_gun = |unit: &UnitView| {
                    matches!(unit.model, Model::FieldGun | Model::Howitzer | Model::Limber | Model::Tank)
                };
                let shell = lines.get(lines.len() / 2).filter(|_| self.units.get(unit).is_some_and(is_gun));
                let action = shell.map_or_else(|| Action::Volley(lines.clone()), |line| Action::Shell(*line));
                self.act(action, vec![(*unit, Activity::Firing)])
            }
            Happening::Blast { centre, radius } => {
                if event.gist == Gist::MineBlew {
                    self.act(Action::Fuse(*centre), Vec::new());
                }
                self.act(Action::Blast(*centre, *radius), Vec::new())
            }
            Happening::Clashed { units } if !event.duels.is_empty() => self.fight_duels(*units, &event.duels),
            Happening::Clashed { units: [attacker, defender] } => {
                let pair = self.units.get(attacker).zip(self.units.get(defender));
                let places = pair.map_or_else(Vec::new, |(attacker, defender)| contacts(attacker, defender));
                self.act(Action::Clash(places), vec![(*attacker, Activity::Fighting), (*defender, Activity::Fighting)])
            }
            Happening::Lost { unit, figures, at, .. } if !at.is_empty() => self.lose(*unit, *figures, at),
            _ if matches!(event.gist, Gist::Dealt | Gist::Damaged) && !event.cards.is_empty() => self.deal(event),
            _ if unit_event.units.is_empty()
                || unit_event.event.rolls.is_empty() && unit_event.event.cards.is_empty() =>
            {
                self.timeline.ready
            }
            _ => self.take_time(ROLLING),
        };
        if !unit_event.event.marks.is_empty() {
            self.timeline.measurements.push((start..f64::INFINITY, unit_event.event.marks.clone()));
        }
        self.throw(unit_event, start);
        // A march may be read of as it begins, and anything else once it has struck home.
        let told = if unit_event.journey.is_some() { start } else { self.timeline.ready };
        self.timeline.told.push(self.timeline.told.last().map_or(told, |last| last.max(told)));
    }

    fn move_clock_on(&mut self, heading: &Event) -> f64 {
        self.timeline.clocks.push((self.timeline.ready, self.clock));
        if heading.happening == Happening::TurnBegan {
            self.clock = Clock { turn: self.clock.turn + 1, phase: Some(0) };
        } else if heading.phase.is_some() {
            self.clock.phase = heading.phase;
        }
        self.timeline.ready
    }

    /// Waits for everyone to halt, holds up the next event for so long, and returns when that began.
    pub fn take_time(&mut self, seconds: f64) -> f64 {
        let start = self.timeline.at_rest(None).max(self.timeline.ready);
        self.timeline.ready = start + seconds / self.rate;
        start
    }

    fn act(&mut self, action: Action, doers: Vec<(UnitId, Activity)>) -> f64 {
        let start = self.take_time(action.impact());
        self.timeline.cues.push(Cue { start, rate: self.rate, action, doers });
        start
    }

    fn deal(&mut self, event: &Event) -> f64 {
        let start = self.take_time(0.0);
        self.timeline.ready += (READING[0] + READING[1] * event.cards.len() as f64) / self.tempo;
        let time = start..self.timeline.ready;
        self.timeline.deals.push(Deal { time, title: event.text.clone(), cards: event.cards.clone() });
        start
    }

    fn lose(&mut self, id: UnitId, men: u32, spots: &[Point]) -> f64 {
        let mut new = Vec::new();
        for spot in spots {
            match self.fallen_in_duels.iter().position(|seen| seen == spot) {
                Some(place) => _ = self.fallen_in_duels.swap_remove(place),
                None => new.push(*spot),
            }
        }
        if new.is_empty() {
            return self.timeline.ready;
        }
        let start = self.take_time(Action::Fall(Vec::new()).impact());
        self.fell(id, men.saturating_sub((spots.len() - new.len()) as u32), &new, start);
        start
    }

    pub fn fell(&mut self, id: UnitId, men: u32, spots: &[Point], start: f64) {
        let Some(unit) = self.units.get_mut(&id) else { return };
        let was = unit.clone();
        unit.strength = unit.strength.saturating_sub(men);
        let fall = |spot: &Point| {
            let (figure, is_gone) = strike(unit, *spot)?;
            let alone = UnitView { figures: vec![figure], ..was.clone() };
            Some((*spot, art::figures(&alone, self.after, None).pop().filter(|_| is_gone)))
        };
        let falling = spots.iter().filter_map(fall).collect();
        self.timeline.cues.push(Cue { start, rate: self.rate, action: Action::Fall(falling), doers: Vec::new() });
        self.timeline.falls.extend(spots.iter().map(|spot| (start, *spot)));
        self.timeline.changes.push(Change { time: start..start, was, march: None });
    }

    fn march(&mut self, Journey { unit: id, path, .. }: Journey, later: &[UnitEvent], all: &[UnitEvent]) -> f64 {
        let Some((was, last)) = self.units.get(&id).zip(self.after.unit(id)) else { return self.timeline.ready };
        let next = later.iter().position(|unit_event| unit_event.moves(id));
        let fallen: Vec<Point> =
            later[..next.unwrap_or(later.len())].iter().flat_map(|it| it.fallen(id)).copied().collect();
        let mut is = last.clone();
        if next.is_some() || last.figures.is_empty() {
            // Nothing says how it stood here, except where its men fell.
            is = marched(was, path);
            fallen.iter().for_each(|spot| _ = strike(&mut is, *spot));
        }
        let start = self.timeline.at_rest(Some(id)).max(self.timeline.ready);
        let seconds = (0.3 + path.length() / INCHES_A_SECOND).clamp(MARCH[0], MARCH[1]) / self.rate;
        self.timeline.ready = start + seconds * HEAD_START;
        self.go(id, Manoeuvre::new(path.clone(), was, &is, &fallen), &is, start..start + seconds);

        // What it tows or carries, and an officer who is with it, have no event of their own.
        for is in self.after.scene.units.iter().filter(|_| next.is_none()) {
            let Some(was) = self.units.get(&is.id) else { continue };
            let (from, Some(to)) = (was.pose().map_or(path.start(), |pose| pose.at), is.pose()) else { continue };
            let has_own_way = all.iter().any(|unit_event| unit_event.moves(is.id));
            let is_along = from.distance(path.start()).max(to.at.distance(path.end())) < IN_COMPANY;
            if !has_own_way && is_along && from.distance(to.at) > 0.5 && self.timeline.at_rest(Some(is.id)) <= start {
                self.go(is.id, Manoeuvre::new(path.clone(), was, is, &[]), is, start..start + seconds);
            }
        }
        start
    }

    pub fn go(&mut self, id: UnitId, way: Manoeuvre, is: &UnitView, time: std::ops::Range<f64>) {
        let Some(unit) = self.units.get_mut(&id) else { return };
        let arrived = UnitView { figures: way.figures(1.0), presence: is.presence, inside: is.inside, ..unit.clone() };
        let was = std::mem::replace(unit, arrived.clone());
        self.timeline.changes.push(Change { time, was, march: Some((way, arrived)) });
    }

    /// Makes a unit what it is after the order: it closes its ranks or turns, and takes its new markers.
    fn settle(&mut self, id: UnitId) {
        let Some((unit, is)) = self.units.get(&id).zip(self.after.unit(id)) else { return };
        let mut time = self.timeline.at_rest(Some(id)).max(self.timeline.ready);
        if let Some((from, to)) = unit.pose().zip(is.pose()).filter(|_| unit.figures != is.figures) {
            let way = Manoeuvre::new(Path::new(from.at, [to.at]), unit, is, &[]);
            if way.reach() > 0.05 {
                let seconds = (SHUFFLE + way.reach() / INCHES_A_SECOND).min(MARCH[1]) / self.rate;
                self.go(id, way, is, time..time + seconds);
                time += seconds;
            }
        }
        let Some(was) = self.units.remove(&id) else { return };
        let laid =
            is.markers.iter().filter(|marker| !was.markers.contains(marker)).find_map(|marker| match marker.badge {
                Badge::Warning | Badge::Yellow => Some(Rgba::GOLD),
                Badge::Alarm | Badge::Red | Badge::Fire => Some(Rgba::BLOOD.lighter(0.15)),
                Badge::Plain | Badge::Quiet => None,
            });
        if let Some((colour, Bounds { min, max })) = laid.zip(room_of(is)) {
            let action = Action::Marked(min.midpoint(max), min.distance(max) / 2.0, colour);
            self.timeline.cues.push(Cue { start: time, rate: self.tempo, action, doers: Vec::new() });
        }
        if (&was.figures, &was.markers, was.strength, was.side) != (&is.figures, &is.markers, is.strength, is.side) {
            self.timeline.changes.push(Change { time: time..time, was, march: None });
        }
    }

    fn throw(&mut self, UnitEvent { event, units, .. }: &UnitEvent, start: f64) {
        let Some(unit) = units.first().and_then(|id| self.units.get(id)) else { return };
        let stood = [Some(unit), self.before.unit(unit.id)].into_iter().flatten().find(|it| !it.figures.is_empty());
        let Some(stood) = stood.filter(|_| !event.rolls.is_empty() || !event.cards.is_empty()) else { return };
        let states = units.iter().flat_map(|id| [self.before.unit(*id), self.units.get(id), self.after.unit(*id)]);
        let mut clear_of: Vec<Bounds> = states.flatten().filter_map(room_of).collect();
        if let Happening::Moved { path, .. } = &event.happening {
            let girth = room_of(stood).map_or(1.0, |room| (room.max - room.min).min_element() / 2.0);
            clear_of.extend(path.stations(1.5).map(|pose| Bounds::of([pose.at]).grown(girth)));
        }
        // A unit's dice are picked up for its next.
        let earlier = self.timeline.throws.iter_mut().filter(|throw| throw.unit == unit.id);
        earlier.for_each(|throw| throw.time.end = throw.time.end.min(start));
        self.timeline.throws.push(Throw {
            time: start..start + LYING / self.tempo,
            unit: unit.id,
            rolls: event.rolls.clone(),
            cards: event.cards.iter().map(|(card, _)| *card).collect(),
            beside: stood.figures.iter().map(|figure| figure.base).collect(),
            clear_of,
        });
    }
}

/// The fall of whatever an order has ruined.
fn collapse(before: &View, after: &View) -> Option<Action> {
    let features = before.ground.features.iter().zip(&after.ground.features);
    let ruined = features.filter(|(was, is)| is.ruined != was.ruined).map(|(_, is)| &is.outline);
    let places: Vec<Point> =
        ruined.flat_map(|outline| outline.corners().iter().map(|corner| corner.midpoint(outline.centre()))).collect();
    (!places.is_empty()).then_some(Action::Collapse(places))
}

fn room_of(unit: &UnitView) -> Option<Bounds> {
    let rooms = unit.figures.iter().map(|figure| art::room_of(&figure.base));
    rooms.reduce(Bounds::joined)
}
