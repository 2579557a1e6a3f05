//! Standing a unit on the table: fitting its formation to the ground so that no bases overlap.

use adelante_engine::components::{Position, Standing};
use adelante_engine::{Feature, FeatureId, Form, Wall};
use adelante_geometry::formation::{Slot, fill_room, fit};
use adelante_geometry::{Bounds, TOLERANCE, rounded};

use super::gait::solids_near;
use super::going::surface_at;
use super::men::box_round;
use super::prelude::*;
use super::slots::{manning_slots, open_ground_slots, ranks, with_leaders};

/// How far a figure may be put from its place in the formation.
const LEEWAY: Inches = 3.4;
/// How much of the ground behind it a unit remembers.
const TRAIL_KEPT: Inches = 16.0;

/// Where and how a unit is asked to stand.
#[derive(Clone, Debug)]
pub struct Stance {
    pub front: Pose,
    pub formation: Formation,
    /// The way it came, for a column or a towed gun to follow.
    pub trail: Option<Path>,
    /// Whether it may stand right up against the enemy.
    pub is_desperate: bool,
}

impl Stance {
    pub fn at(front: Pose, formation: Formation) -> Self {
        Self { front, formation, trail: None, is_desperate: false }
    }

    /// A stance that may be right up against the enemy.
    pub fn desperate(front: Pose, formation: Formation) -> Self {
        Self { is_desperate: true, ..Self::at(front, formation) }
    }
}

/// A place for every base of a unit, and of any gun that it tows.
#[derive(Clone, Debug)]
pub struct Placing {
    unit: Entity,
    pub pose: Pose,
    pub formation: Formation,
    pub house: Option<FeatureId>,
    trail: Option<Path>,
    figures: Vec<(Entity, Slot)>,
    tow: Option<Box<Placing>>,
}

impl Placing {
    pub fn bases(&self) -> Vec<Base> {
        self.figures.iter().chain(self.tow.iter().flat_map(|tow| &tow.figures)).map(|(_, slot)| slot.base).collect()
    }

    /// The same places, under another formation's name.
    pub fn called(self, formation: Formation) -> Self {
        Self { formation, ..self }
    }

    /// Moves a copy of a unit's figures here, for measuring what would follow.
    pub fn apply_to(&self, body: &mut Body) {
        for man in body.piece.iter_mut().chain(&mut body.men) {
            if let Some((_, slot)) = self.figures.iter().find(|(figure, _)| *figure == man.entity) {
                (man.base, man.rank) = (Some(slot.base), slot.rank);
            }
        }
        (body.pose, body.house, body.formation) = (Some(self.pose), self.house, self.formation);
        body.bounds = box_round(body.bases());
    }

    pub fn ghost(&self) -> Mark {
        Mark::Ghost(self.bases())
    }

    fn of(troop: &Body, pose: Pose, formation: Formation, slots: Vec<Slot>) -> Self {
        let figures = troop.piece.iter().chain(&troop.men).map(|man| man.entity).zip(slots).collect();
        Self { unit: troop.entity, pose, formation, house: None, trail: None, figures, tow: None }
    }
}

/// Puts a unit's figures where a placing says.
#[derive(Event)]
pub struct Relocated(pub Placing);

pub fn plugin(world: &mut World) {
    world.add_observer(relocate);
}

/// Fits a unit in at the nearest spot to `front` that has room, however near the enemy.
pub fn stand_near(table: &Board<impl Mustered>, troop: &Body, front: Pose, formation: Formation) -> Option<Placing> {
    let around = |step: u32| (0..8).map(move |turn| (f64::from(step), f64::from(turn) * 45.0));
    let spots =
        (1..=12).flat_map(around).map(|(out, turn)| front.at + front.facing.turned(180.0 + turn).vector() * out);
    let is_outdoors = |at: &Point| table.ground.find(TerrainKind::House, *at).is_none();
    let stance = |at| Stance::desperate(Pose::new(at, front.facing), formation);
    std::iter::once(front.at).chain(spots).filter(is_outdoors).find_map(|at| stand(table, troop, &stance(at)).ok())
}

fn relocate(relocated: On<Relocated>, mut commands: Commands) {
    for placing in std::iter::once(&relocated.0).chain(relocated.0.tow.as_deref()) {
        let mut unit = commands.entity(placing.unit);
        unit.insert((Position(placing.pose), placing.formation)).remove::<(Queued, Garrison, Trail)>();
        if let Some(house) = placing.house {
            unit.insert(Garrison(house));
        }
        if let Some(trail) = &placing.trail {
            unit.insert(Trail(trail.reversed().truncated(TRAIL_KEPT).reversed()));
        }
        for (figure, slot) in &placing.figures {
            commands.entity(*figure).insert(Standing { base: slot.base, rank: slot.rank });
        }
    }
}

/// Everything near a spot that a base must keep clear of.
struct Surroundings<'a, T> {
    table: &'a Board<T>,
    arm: Arm,
    /// Other bases, each with the room to leave it.
    others: Vec<(Base, Inches)>,
    walls: Vec<&'a Wall>,
}

impl<'a, T: Mustered> Surroundings<'a, T> {
    fn new(table: &'a Board<T>, troop: &Body, stance: &Stance) -> Self {
        let area = Bounds::of([stance.front.at])
            .grown(troop.men.len() as f64 * (1.0 + table.drill.spacing[1] / 4.0) + LEEWAY + 8.0);
        let is_other =
            |other: &&T| other.id != troop.id && other.towed_by != Some(troop.id) && other.bounds.meets(area);
        let others = table.troops.iter().filter(is_other).flat_map(|other| {
            let keeps_off = other.side != troop.side && other.is_present() && !stance.is_desperate;
            other.bases().map(move |base| (base, if keeps_off { table.drill.keep_off } else { 0.0 }))
        });
        Self { table, arm: troop.arm(), others: others.collect(), walls: table.ground.walls.iter().collect() }
    }

    /// Forgets the bases and walls that none of these slots could come up against, however it is shifted.
    fn keep_near(&mut self, slots: &[Slot]) {
        let reach = slots.iter().map(|slot| slot.base.size.reach()).fold(0.0, f64::max) + LEEWAY + 0.1;
        let area = Bounds::of(slots.iter().map(|slot| slot.base.at())).grown(reach);
        self.others.retain(|(other, room)| area.grown(other.size.reach() + room).contains(other.at()));
        self.walls.retain(|wall| area.grown(Wall::THICKNESS).is_crossed_by(wall.line));
    }

    fn objection(&self, base: &Base) -> Option<&'static str> {
        let ground = &self.table.ground;
        if !ground.holds(base) {
            return Some("That is off the table.");
        }
        if let Some((_, room)) = self.others.iter().find(|(other, room)| base.crowds(other, *room)) {
            return Some(if *room > 0.0 { "Only a charge may come so near the enemy." } else { "Others stand there." });
        }
        let radius = base.size.radius() - TOLERANCE;
        let spine = base.spine();
        if solids_near(ground, spine, radius).any(|solid| solid.outline.is_nearer_than(radius, spine)) {
            return Some("A building is in the way.");
        }
        if self.walls.iter().any(|wall| wall.gap_to(base) < -TOLERANCE) {
            return Some("A wall is in the way.");
        }
        if self.table.fires.iter().any(|(centre, radius)| base.gap_to_point(*centre) < *radius) {
            return Some("The ground is on fire there.");
        }
        surface_at(ground, base.at()).why_closed_to(self.arm)
    }

    fn allows(&self, base: &Base) -> bool {
        self.objection(base).is_none()
    }
}

/// Fits a unit to the ground at a stance, or says what is in the way.
pub fn stand(table: &Board<impl Mustered>, troop: &Body, stance: &Stance) -> Result<Placing, Refusal> {
    let ground = &table.ground;
    let front = Pose::new(rounded(stance.front.at), stance.front.facing);
    if let Some(house) = ground.find(TerrainKind::House, front.at) {
        return garrison(table, troop, house, stance);
    }
    let is_in_pass = ground.find(TerrainKind::Mountains, front.at).is_some();
    let formation = if is_in_pass && troop.is_body_of_men() { Formation::Column } else { stance.formation };
    let mut around = Surroundings::new(table, troop, stance);
    let lead = troop.piece.or(troop.men.first().copied()).ok_or("There is nobody left to place.")?;
    let manning = manning_slots((ground, table.drill), troop, formation, front, |base| around.allows(base));
    if let (None, Some(objection)) = (&manning, around.objection(&Base::new(front, lead.size))) {
        return Err(objection.into());
    }

    let trail = stance.trail.clone().filter(|_| formation == Formation::Column || troop.arm() == Arm::Vehicle);
    let (slots, is_one_body) = match (manning, &trail) {
        (Some(slots), _) => (slots, false),
        (None, Some(trail)) if troop.is_body_of_men() => {
            let ranks = ranks(table.drill, troop, formation);
            (with_leaders(troop, ranks, ranks.along_trail(trail)), false)
        }
        _ => (open_ground_slots(table.drill, troop, formation, front), true),
    };
    // Nobody is put across a wall from the rest, or he would cross it for nothing.
    let is_cut_off = |base: &Base| {
        is_one_body && ground.walls.iter().any(|wall| wall.line.crossing(Segment::new(front.at, base.at())).is_some())
    };
    if table.tow_of(troop).is_none() {
        around.keep_near(&slots);
    }
    let slots = fit(&slots, LEEWAY, |base| around.allows(base) && !is_cut_off(base)).ok_or(NO_ROOM)?;
    // Men who man something face the way it does, and the unit with them.
    let pose = if is_one_body || trail.is_some() { front } else { slots[0].base.pose };
    around.others.extend(slots.iter().map(|slot| (slot.base, 0.0)));
    let tow = table.tow_of(troop).map(|gun| hitch(&around, gun, Base::new(front, lead.size), trail.as_ref()));
    Ok(Placing { trail, tow: tow.transpose()?.map(Box::new), ..Placing::of(troop, pose, formation, slots) })
}

const NO_ROOM: &str = "There is no room for the whole unit there.";

/// Places a towed gun behind its vehicle, muzzle to the rear.
fn hitch(
    around: &Surroundings<impl Mustered>,
    gun: &Body,
    vehicle: Base,
    trail: Option<&Path>,
) -> Result<Placing, Refusal> {
    let size = gun.piece.ok_or(NO_ROOM)?.size;
    let back = (vehicle.size.depth + size.depth) / 2.0 + 0.15;
    let at = trail.map_or(vehicle.pose.offset(-back, 0.0), |trail| trail.pose_at(trail.length() - back).at);
    let pose = Pose::new(at, Heading::between(vehicle.at(), at).unwrap_or(vehicle.pose.facing.reversed()));
    let slots = fit(&[Slot { base: Base::new(pose, size), rank: 0 }], LEEWAY, |base| around.allows(base));
    let slots = slots.ok_or("There is no room for the gun behind it.")?;
    Ok(Placing::of(gun, slots[0].base.pose, Formation::Crew, slots))
}

fn garrison(table: &Board<impl Mustered>, troop: &Body, house: &Feature, stance: &Stance) -> Result<Placing, Refusal> {
    let (Arm::Foot | Arm::MachineGun, &Form::Block { centre, length, width }) = (troop.arm(), &house.form) else {
        return Err("Only men on foot can enter a house.".into());
    };
    if let Some(other) = table.troops.iter().find(|other| other.house == Some(house.id) && other.id != troop.id) {
        return Err(format!("A house holds one unit, and this one holds {}.", other.name).into());
    }
    let sizes: Vec<_> = troop.piece.iter().chain(&troop.men).map(|man| man.size).collect();
    let largest = least(&sizes, |size| -size.reach()).ok_or(NO_ROOM)?;
    let mut slots = fill_room(centre, length, width, sizes.len(), *largest);
    slots.iter_mut().zip(&sizes).for_each(|(slot, size)| slot.base.size = *size);
    let placing = Placing::of(troop, Pose::new(centre.at, stance.front.facing), stance.formation, slots);
    Ok(Placing { house: Some(house.id), ..placing })
}
