//! A march that takes several turns, and what halts it.

use adelante_engine::{Choice, FieldKind, Key, Model, Order, Presence, Reach, Subject, UnitId, UnitView, Value, View};
use adelante_geometry::{Heading, Inches, Path, Point, Pose, rounded};
use serde::{Deserialize, Serialize};

use crate::question::Question;

/// A goal no further than this outside a unit's reach is meant for this turn.
const JUST_BEYOND: Inches = 1.5;
/// A unit is at its goal or a waypoint when this near, or when it is near enough and can get no nearer.
const THERE: Inches = 2.0;
const NEAR_ENOUGH: Inches = 8.0;
/// A shorter move is no progress. It halts after so many of them in a row.
const MIN_PROGRESS: Inches = 0.5;
const MAX_STALLS: u8 = 2;
/// An enemy halts it by coming this near, or by appearing this near.
const CLOSE: Inches = 10.0;
const IN_SIGHT: Inches = 24.0;
/// It halts once it has lost one man in so many.
const LOSS_THAT_HALTS: u32 = 4;
/// A column spreads out at its goal: so many abreast, so far apart.
const ABREAST: usize = 4;
const SPACING: Inches = 7.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LongMarch {
    /// Those still ahead of it, ending with its goal.
    pub waypoints: Vec<Point>,
    facing: Option<Heading>,
    /// What was picked in the panel, such as its formation.
    options: Vec<Key>,
    /// Why it waits for the player, if it does.
    pub halted_by: Option<String>,
    stalls: u8,
    known: Situation,
}

/// What the player knew when he last sent it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Situation {
    strength: u32,
    setbacks: Vec<Key>,
    enemies: Vec<UnitId>,
    close_enemies: Vec<UnitId>,
}

fn enemies_within<'a>(view: &'a View, unit: &'a UnitView, range: Inches) -> impl Iterator<Item = &'a UnitView> {
    let is_near = move |enemy: &UnitView| {
        let mut bases = enemy.figures.iter().map(|figure| figure.base.at());
        unit.place().is_some_and(|pose| bases.any(|at| at.distance(pose.at) <= range))
    };
    // An officer on his own stops nobody.
    let is_officer = |enemy: &UnitView| enemy.full_strength == 1 && matches!(enemy.model, Model::Foot | Model::Rider);
    let are_troops = move |enemy: &UnitView| enemy.strength > 0 && !is_officer(enemy);
    view.scene.units.iter().filter(move |enemy| enemy.side != unit.side && are_troops(enemy) && is_near(enemy))
}

impl Situation {
    fn of(view: &View, unit: &UnitView) -> Self {
        let within = |range| enemies_within(view, unit, range).map(|enemy| enemy.id).collect();
        let setbacks = unit.markers.iter().filter(|marker| marker.badge.is_bad()).map(|marker| marker.key.clone());
        Self {
            strength: unit.strength,
            setbacks: setbacks.collect(),
            enemies: within(Inches::INFINITY),
            close_enemies: within(CLOSE),
        }
    }

    /// What has changed that the player would want to answer.
    fn news(&self, view: &View, unit: &UnitView) -> Option<String> {
        let lost = self.strength.saturating_sub(unit.strength);
        let mut setbacks = unit.markers.iter().filter(|marker| marker.badge.is_bad() && !marker.label.is_empty());
        if let Some(marker) = setbacks.find(|marker| !self.setbacks.contains(&marker.key)) {
            // A label of several words may be no adjective: "must test".
            let label = &marker.label;
            Some(if label.contains(' ') { format!("it is marked “{label}”") } else { format!("it is {label}") })
        } else if lost > 0 && lost.saturating_mul(LOSS_THAT_HALTS) >= self.strength {
            Some(format!("it has lost {lost} of {}", self.strength))
        } else if let Some(enemy) = enemies_within(view, unit, IN_SIGHT).find(|it| !self.enemies.contains(&it.id)) {
            Some(format!("{} has appeared", enemy.name))
        } else {
            let enemy = enemies_within(view, unit, CLOSE).find(|enemy| !self.close_enemies.contains(&enemy.id))?;
            Some(format!("{} is close", enemy.name))
        }
    }
}

impl LongMarch {
    pub fn to(goal: Point, view: &View, unit: &UnitView) -> Self {
        let known = Situation::of(view, unit);
        Self { waypoints: vec![goal], facing: None, options: Vec::new(), halted_by: None, stalls: 0, known }
    }

    /// The march that a move begins.
    pub fn of_order(order: &Order, view: &View) -> Option<Self> {
        let (waypoints, facing) = order.path().ok()?;
        let march = Self::to(*waypoints.last()?, view, view.unit(order.subject.unit()?)?);
        Some(Self { waypoints: waypoints.to_vec(), facing, options: Vec::from_iter(order.option().cloned()), ..march })
    }

    /// This turn's move.
    pub fn order(&self, choice: &Choice) -> Option<Order> {
        let values = choice.fields.iter().map(|field| match &field.kind {
            FieldKind::Path => Some(Value::Path { waypoints: self.waypoints.clone(), facing: self.facing }),
            FieldKind::Option { options, .. }
                if let Some((picked, _)) = options.iter().find(|(option, _)| self.options.contains(option)) =>
            {
                Some(Value::Option(picked.clone()))
            }
            other => other.usual(),
        });
        Some(choice.order(values.collect::<Option<_>>()?))
    }

    /// Notes how far a move took it, if anywhere.
    pub fn note_progress(&mut self, went: Option<&Path>) {
        let Some(path) = went.filter(|path| path.length() >= MIN_PROGRESS) else {
            self.stalls = self.stalls.saturating_add(1);
            return;
        };
        self.stalls = 0;
        while self.waypoints.len() > 1 && path.nearest(self.waypoints[0]).at.distance(self.waypoints[0]) <= THERE {
            self.waypoints.remove(0);
        }
    }

    pub fn is_over(&self, view: &View, unit: &UnitView) -> bool {
        let Some(goal) = self.waypoints.last().filter(|_| unit.place().is_some()) else { return true };
        let Some(pose) = unit.pose().filter(|_| self.waypoints.len() == 1) else { return false };
        let is_inside = unit.inside.is_some_and(|house| view.ground.feature(house).outline.contains(*goal));
        is_inside || pose.at.distance(*goal) <= if self.stalls > 0 { NEAR_ENOUGH } else { THERE }
    }

    /// Halts it if there is a reason to, and says whether there was.
    pub fn halt_for_news(&mut self, view: &View, unit: &UnitView) -> bool {
        if self.halted_by.is_some() || unit.pose().is_none() {
            return false;
        }
        let is_stuck = self.stalls >= MAX_STALLS;
        self.halted_by = self.known.news(view, unit).or_else(|| is_stuck.then(|| "it can get no further".into()));
        self.known.enemies = Situation::of(view, unit).enemies;
        self.halted_by.is_some()
    }

    pub fn resume(&mut self, view: &View, unit: &UnitView) {
        self.halted_by = None;
        self.stalls = 0;
        self.known = Situation::of(view, unit);
    }
}

/// Whether a move from a spot is well beyond the furthest that its unit could go this turn.
pub fn is_beyond_reach(order: &Order, from: Point, reaches: &[Reach]) -> bool {
    let (Ok((waypoints, _)), Some(Reach { region, .. })) = (order.path(), reaches.last()) else { return false };
    let path = Path::new(from, waypoints.iter().copied());
    let furthest = region.corners().map(|corner| corner.distance(from)).fold(0.0, f64::max);
    let is_near_edge =
        region.rings.iter().any(|ring| ring.nearest_on_edge(path.end()).distance(path.end()) <= JUST_BEYOND);
    path.length() > furthest + JUST_BEYOND || !region.contains(path.end()) && !is_near_edge
}

/// The units that wait to come on by the same way as the next that can, and that way. Guns in tow are left out.
pub fn column(question: Question) -> Option<(Vec<UnitId>, Pose)> {
    let view = question.view;
    let is_next = |unit: &&UnitView| unit.pose().is_none() && question.march_choice(Subject::Unit(unit.id)).is_some();
    let entry = question.ready_units().find(is_next)?.place()?;
    let is_in_tow = |unit: &UnitView| view.scenario.units().any(|(.., other)| other.tows.as_ref() == Some(&unit.name));
    let own = view.scene.units.iter().filter(|unit| unit.side == question.decision.side && !unit.is_hidden);
    let waiting = own.filter(|unit| unit.presence == Presence::Waiting(entry) && !is_in_tow(unit));
    Some((waiting.map(|unit| unit.id).collect(), entry))
}

/// A place for each of so many units about a goal, in rows across the way that they come.
pub fn places_for_column(view: &View, entry: Pose, goal: Point, count: usize) -> Vec<Point> {
    let front = Pose::new(goal, Heading::between(entry.at, goal).unwrap_or(entry.facing));
    let abreast = count.clamp(1, ABREAST);
    let place = |number: usize| {
        let left = (number % abreast) as f64 - (abreast - 1) as f64 / 2.0;
        let at = front.offset(-((number / abreast) as f64) * SPACING * 0.6, left * SPACING);
        rounded(at.min(view.ground.size - THERE).max(Point::splat(THERE)))
    };
    (0..count).map(place).collect()
}
