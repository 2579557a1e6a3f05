//! Who can shoot at what: range, arc and sight, measured figure by figure.

use std::cell::Cell;

use adelante_engine::{Feature, FeatureId, Screen, Sightlines, UnitId};
use adelante_geometry::{BaseSize, Bounds};

use crate::sword::charts::{Weapon, look_up};
use crate::sword::movement::open_ground_slots;
use crate::sword::prelude::*;

/// How far outside a house its loopholes are taken to be, so that the house does not screen them.
const SILL: Inches = 0.01;

/// What is being shot at or looked for.
#[derive(Clone, Debug)]
pub struct Quarry {
    pub unit: Option<UnitId>,
    /// The places that a line may be drawn to.
    pub marks: Vec<Base>,
    /// Where its men stand, for judging cover; for a vehicle, its hull.
    pub bodies: Vec<Base>,
    pub pose: Pose,
    pub house: Option<FeatureId>,
    /// Whether it is being caught at an earlier point of its move.
    pub is_in_passing: bool,
}

impl Quarry {
    /// A unit where it stands. A garrison is shot at through the walls of its house.
    pub fn standing(table: &Table, troop: &Troop) -> Option<Self> {
        let bases = match troop.house {
            Some(house) => faces(table.ground.feature(house), 3).map(|pose| Base::spot(pose.at)).collect(),
            None => troop.bases().collect(),
        };
        Some(Self { house: troop.house, ..Self::of(table, troop, troop.pose?, bases) })
    }

    /// A unit as it was on reaching one point of this turn's move.
    pub fn passing(table: &Table, troop: &Troop, pose: Pose) -> Self {
        let pose = if troop.is.reversing { Pose::new(pose.at, pose.facing.reversed()) } else { pose };
        let slots = open_ground_slots(troop, troop.formation, pose).into_iter().map(|slot| slot.base);
        let bases = slots.filter(|base| table.ground.bounds().contains(base.at())).collect();
        Self { is_in_passing: true, ..Self::of(table, troop, pose, bases) }
    }

    fn of(table: &Table, troop: &Troop, pose: Pose, bases: Vec<Base>) -> Self {
        let gun = usize::from(troop.piece.is_some() && troop.arm() != Arm::Vehicle && troop.house.is_none());
        let bodies = bases.iter().skip(gun).copied().collect();
        let marks = bases.into_iter().filter(|base| !is_in_mountains(table, base.at())).collect();
        Self { unit: Some(troop.id), marks, bodies, pose, house: None, is_in_passing: false }
    }

    /// Spots on the ground or on a wall.
    pub fn spots(centre: Point, spots: impl IntoIterator<Item = Point>) -> Self {
        let (marks, pose) = (spots.into_iter().map(Base::spot).collect(), Pose::new(centre, Heading::EAST));
        Self { unit: None, marks, bodies: Vec::new(), pose, house: None, is_in_passing: false }
    }

    /// The walls of a house.
    pub fn house(house: &Feature) -> Self {
        Self::spots(house.outline.centre(), faces(house, 3).map(|pose| pose.at))
    }

    fn bounds(&self) -> Bounds {
        Bounds::of(self.marks.iter().map(Base::at))
    }
}

/// Troops on the mountain road neither shoot nor are shot.
fn is_in_mountains(table: &Table, point: Point) -> bool {
    table.ground.find(TerrainKind::Mountains, point).is_some()
}

/// Evenly spaced loopholes along every face of a house, each looking outwards.
fn faces(house: &Feature, to_a_face: usize) -> impl Iterator<Item = Pose> + '_ {
    house.outline.edges().flat_map(move |face| {
        let loophole = move |index: usize| face.at((index as f64 + 0.5) / to_a_face as f64);
        (0..to_a_face).map(move |index| Pose::new(loophole(index), face.heading().right()).shifted(SILL, 0.0))
    })
}

/// One figure's shot.
#[derive(Clone, Copy, Debug)]
pub struct LineOfFire<'a> {
    pub line: Segment,
    /// From base edge to base edge.
    pub range: Inches,
    pub weapon: &'a Weapon,
    pub dice: usize,
}

/// The nearest that any figure came to having a shot.
#[derive(Clone, Copy)]
enum Failure<'a> {
    Nothing,
    OutOfRange(Inches),
    OutOfArc,
    Blocked(Screen<'a>),
}

/// One unit taking aim at one quarry.
pub struct Aim<'a> {
    table: &'a Table,
    firer: &'a Troop,
    quarry: &'a Quarry,
    sight: std::cell::OnceCell<Sightlines<'a>>,
    failure: Cell<Failure<'a>>,
    /// Whether the firer needs to see what it aims at.
    is_direct: bool,
}

impl<'a> Aim<'a> {
    pub fn new(table: &'a Table, firer: &'a Troop, quarry: &'a Quarry) -> Self {
        Self { table, firer, quarry, sight: Default::default(), failure: Cell::new(Failure::Nothing), is_direct: true }
    }

    /// Needs range and arc, but no sight.
    pub fn indirect(self) -> Self {
        Self { is_direct: false, ..self }
    }

    /// Whether anyone has a shot.
    pub fn is_possible(&self) -> bool {
        let reach = self.firer.weapon().map_or(0.0, Weapon::range) + 4.0;
        self.firer.bounds.grown(reach).meets(self.quarry.bounds()) && !self.shots(1).is_empty()
    }

    /// Every figure's shot, or why there is none.
    pub fn lines(&self) -> Result<Vec<LineOfFire<'a>>, Refusal> {
        let lines = self.shots(usize::MAX);
        if !lines.is_empty() {
            return Ok(lines);
        }
        let reach = inches(self.firer.weapon().map_or(0.0, Weapon::range));
        Err(match self.failure.get() {
            Failure::Nothing => "Troops in the mountains neither shoot nor are shot.".into(),
            Failure::OutOfRange(range) => {
                format!("Out of range: it is {} away, and they reach {reach}.", inches(range))
            }
            Failure::OutOfArc => {
                format!("Outside the arc of fire, which is {}° to either side.", self.half_arc().unwrap_or(180.0))
            }
            Failure::Blocked(Screen::Terrain(feature)) => format!("No line of sight past {}.", feature.title()),
            Failure::Blocked(Screen::Troops(unit)) => format!("No line of fire past {}.", self.table.troop(unit).name),
        }
        .into())
    }

    fn half_arc(&self) -> Option<f64> {
        half_arc(self.table, self.firer)
    }

    fn shots(&self, most: usize) -> Vec<LineOfFire<'a>> {
        let arms = arms(self.table, self.firer).into_iter();
        let Some(house) = self.firer.house else {
            return arms.filter_map(|(base, weapon, dice)| self.shot(base?, weapon, dice)).take(most).collect();
        };
        // A garrison sends each man in turn to the next loophole that bears.
        let to_a_face = if self.firer.piece.is_some() { 1 } else { self.table.charts.fire.figures_a_face.into() };
        let mut loopholes = faces(self.table.ground.feature(house), to_a_face);
        let at_loophole =
            |(_, weapon, dice)| loopholes.find_map(|pose| self.shot(Base::new(pose, BaseSize::POINT), weapon, dice));
        arms.map_while(at_loophole).take(most).collect()
    }

    /// The shot at the nearest mark that is in range, in arc and in sight.
    fn shot(&self, from: Base, weapon: &'a Weapon, dice: usize) -> Option<LineOfFire<'a>> {
        if is_in_mountains(self.table, from.at()) {
            return None;
        }
        let mut marks: Vec<(Inches, &Base)> = self.quarry.marks.iter().map(|mark| (from.gap_to(mark), mark)).collect();
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (range, mark) in marks {
            if !within(range, weapon.range()) {
                self.fail(Failure::OutOfRange(range));
                return None;
            }
            if self.half_arc().is_some_and(|arc| !from.pose.has_in_arc(arc, mark.at(), mark.size.radius())) {
                self.fail(Failure::OutOfArc);
                continue;
            }
            let sight = || self.sight.get_or_init(|| sightlines(self.table, self.firer, self.quarry, true));
            match self.is_direct.then(|| sight().blocker(from.at(), mark.at())).flatten() {
                Some(screen) => self.fail(Failure::Blocked(screen)),
                None => return Some(LineOfFire { line: Segment::new(from.at(), mark.at()), range, weapon, dice }),
            }
        }
        None
    }

    fn fail(&self, new: Failure<'a>) {
        self.failure.set(match (self.failure.get(), new) {
            (Failure::OutOfRange(old), Failure::OutOfRange(range)) => Failure::OutOfRange(old.min(range)),
            (old @ Failure::Blocked(_), _) | (old @ Failure::OutOfArc, Failure::OutOfRange(_)) => old,
            _ => new,
        });
    }
}

/// A turret fires all round; so does a garrison, but each man through his own face.
fn half_arc(table: &Table, troop: &Troop) -> Option<f64> {
    let chart = &table.charts.fire;
    (troop.arm() != Arm::Vehicle).then_some(if troop.house.is_some() { chart.garrison_arc } else { chart.arc })
}

/// The weapons that a unit can bring to bear, each with its base and its dice.
fn arms<'a>(table: &'a Table, troop: &'a Troop) -> Vec<(Option<Base>, &'a Weapon, usize)> {
    let Some(weapon) = troop.weapon() else { return Vec::new() };
    if let (Some(piece), Some(kind)) = (troop.piece, troop.piece_type()) {
        let gunners = troop.men.len().min(kind.gunners.into());
        return (gunners > 0).then_some((piece.base, weapon, gunners * usize::from(weapon.dice))).into_iter().collect();
    }
    let front = troop.men.iter().map(|man| man.rank).min().unwrap_or(0);
    let ranks_firing = match troop.formation {
        Formation::Column => 1,
        Formation::Line => 2,
        _ => u8::MAX,
    };
    let pistol = look_up("weapon", &table.charts.weapons, &table.charts.fire.leader_weapon).map_or(weapon, |row| row.1);
    let firers = troop.men.iter().filter(|man| !man.has_molotov && man.rank - front < ranks_firing);
    let armed = firers.map(|man| (man.base, if man.is_leader { pistol } else { weapon }));
    armed.map(|(base, weapon)| (base, weapon, weapon.dice.into())).collect()
}

/// Formed troops and vehicles block sight. Nobody fires through his own side, however loosely it stands.
fn sightlines<'a>(table: &'a Table, from: &Troop, quarry: &Quarry, is_firing: bool) -> Sightlines<'a> {
    let corners = [from.bounds.min, from.bounds.max, quarry.bounds().min, quarry.bounds().max];
    let area = Bounds::of(corners).grown(0.5);
    let is_party = |id: UnitId| id == from.id || Some(id) == quarry.unit;
    let screens = table.troops.iter().filter(|other| {
        let is_formed = other.formation.is_close_order() && !other.is_prone() || other.arm() == Arm::Vehicle;
        other.is_present()
            && other.house.is_none()
            && other.bounds.meets(area)
            && !(is_party(other.id) || other.towed_by.is_some())
            && (is_formed || is_firing && other.side == from.side)
    });
    Sightlines::new(&table.ground, area, screens.flat_map(|other| other.bases().map(|base| (other.id, base))))
}

/// Whether any figure of a unit is within `limit` of a quarry and can see it, whichever way he faces.
pub fn sees(table: &Table, observer: &Troop, quarry: &Quarry, limit: Inches) -> bool {
    if !observer.bounds.grown(limit + 4.0).meets(quarry.bounds()) {
        return false;
    }
    let sight = sightlines(table, observer, quarry, false);
    let eyes = Quarry::standing(table, observer).map(|own| own.marks).unwrap_or_default();
    let is_seen =
        |eye: &Base, mark: &Base| within(eye.gap_to(mark), limit) && sight.blocker(eye.at(), mark.at()).is_none();
    eyes.iter().any(|eye| quarry.marks.iter().any(|mark| is_seen(eye, mark)))
}

/// A unit's arc and range, to draw.
pub fn field_of_fire(table: &Table, troop: &Troop) -> Vec<Mark> {
    let (Some(pose), Some(weapon)) = (troop.pose, troop.weapon()) else { return Vec::new() };
    let arc = |half_angle, firers: &[Base], facing: Heading| {
        let leftness = |base: &&Base| facing.vector().perp_dot(base.at());
        let front = Segment::new(least(firers, |base| -leftness(base))?.at(), least(firers, leftness)?.at());
        let range = weapon.range() + firers[0].size.depth / 2.0;
        Some(Mark::Arc { front, origin: Pose::new(front.middle(), facing), half_angle, range })
    };
    match (half_arc(table, troop), troop.house) {
        (None, _) => {
            let radius = weapon.range() + troop.piece.map_or(0.0, |piece| piece.size.radius());
            vec![Mark::Circle { centre: pose.at, radius, tone: Tone::Guide }]
        }
        (Some(half_angle), Some(house)) => {
            let to_a_face =
                if troop.piece.is_some() { 1 } else { usize::from(table.charts.fire.figures_a_face).max(1) };
            let loopholes: Vec<Base> =
                faces(table.ground.feature(house), to_a_face).map(|p| Base::new(p, BaseSize::POINT)).collect();
            loopholes.chunks(to_a_face).filter_map(|face| arc(half_angle, face, face[0].pose.facing)).collect()
        }
        (Some(half_angle), None) => {
            let front = troop.men.iter().map(|man| man.rank).min();
            let men = troop.men.iter().filter(|man| Some(man.rank) == front && troop.piece.is_none());
            let firers: Vec<Base> = troop.piece.iter().chain(men).filter_map(|man| man.base).collect();
            arc(half_angle, &firers, pose.facing).into_iter().collect()
        }
    }
}
