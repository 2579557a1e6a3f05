//! Blasts: a core that destroys everything, and a ring in which each man dices for his life.

use adelante_engine::{Audience, Feature, LossCause, Wall, chance};
use adelante_tabletop::terrain::breaches::{breach, walls_within};

use super::spawn_token;
use crate::charts::{BlastSize, MineSize};
use crate::rules::casualties::{Destroyed, Harm, chance_from, dice_for_lives};
use crate::rules::fire::bombard::{HouseHit, HouseLevelled};
use crate::rules::fire::damage::Damaged;
use crate::rules::movement::travel::BridgeFell;
use crate::rules::prelude::*;
use crate::rules::troop::units_round_point;

/// What blew up. A mine or a bomb levels a house that it is under; a shell is one hit on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Mine(MineSize),
    HumanBomb,
    Shell,
}

#[derive(Event, Clone, Copy)]
pub struct Blast {
    pub centre: Point,
    pub size: BlastSize,
    pub source: Source,
}

pub struct WallsBlownDown<'a>(pub &'a [Wall]);

/// A vehicle that has just been wrecked blows up.
#[derive(Event)]
pub struct Exploded(pub UnitId);

pub struct VehicleBlewUp {
    pub vehicle: UnitId,
    pub centre: Point,
    pub radius: Inches,
}

/// The mark that a blast leaves. It has no effect on play.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Crater(pub Inches);

impl Blast {
    /// A bomb or a shell bursts like a small mine.
    pub fn new(charts: &Charts, source: Source, centre: Point) -> Self {
        let size = if let Source::Mine(size) = source { size } else { MineSize::Small };
        Self { centre, size: charts.explosives.mine(size), source }
    }

    /// The chances of each number of one side's men dying in it.
    pub fn toll(self, table: &Table, charts: &Charts, side: SideId) -> Vec<f64> {
        let mut risks = Vec::new();
        for unit in table.army(side) {
            let carrier = unit.towed_by.map_or(unit, |vehicle| table.unit(vehicle));
            if carrier.arm != Arm::Gun && self.destroys_piece(carrier) {
                risks.extend(unit.men.iter().map(|_| 1.0));
            } else if unit.house.is_some_and(|house| self.is_hit_on(table.ground.feature(house))) {
                risks.extend(unit.men.iter().map(|_| chance_from(charts.fire.occupant_dies_from)));
            } else {
                let (core, ring) = self.catches(unit);
                risks.extend(core.iter().map(|_| 1.0));
                risks.extend(ring.iter().map(|_| chance_from(charts.explosives.ring_kills_from)));
            }
        }
        chance::successes(risks)
    }

    fn reaches(self, man: &Man, radius: Inches) -> bool {
        man.base.is_some_and(|base| within(base.gap_to_point(self.centre), radius))
    }

    /// Walls protect nobody. A house protects from a shell.
    fn spares(self, unit: &Body) -> bool {
        self.source == Source::Shell && unit.house.is_some()
    }

    /// A unit's men in the core, and those in the ring. Men who ride in a vehicle are in neither.
    fn catches(self, unit: &Body) -> (Vec<Man>, Vec<Man>) {
        let caught = unit.men.iter().filter(|man| !self.spares(unit) && self.reaches(man, self.size.reach()));
        caught.partition(|man| self.reaches(man, self.size.core))
    }

    fn destroys_piece(self, unit: &Body) -> bool {
        !self.spares(unit) && unit.piece.is_some_and(|piece| self.reaches(&piece, self.size.core))
    }

    /// Whether it is a shell that strikes a house.
    fn is_hit_on(self, house: &Feature) -> bool {
        self.source == Source::Shell && within(house.outline.distance_to_point(self.centre), self.size.core)
    }

    fn is_under(self, feature: &Feature) -> bool {
        within(feature.outline.centre().distance(self.centre), self.size.core)
    }
}

pub fn plugin(world: &mut World) {
    world.register_saved::<Crater>("crater");
    world.add_observer(burst);
    world.add_observer(explode_vehicle);
}

fn burst(blast: On<Blast>, table: Table, charts: Res<Charts>, mut commands: RuleCommands) {
    let blast = *blast;
    let Blast { centre, size, source } = blast;
    commands.log(&blast);
    spawn_token(&mut commands, Audience::Everyone, centre, Crater(size.core));

    let nearby: Vec<&Body> = units_round_point(&table, centre, size.reach()).collect();
    for unit in &nearby {
        let (core, ring) = blast.catches(unit);
        dice_for_lives(&mut commands, unit, &core, &ring, charts.explosives.ring_kills_from, Harm::BLAST);
    }
    for unit in nearby.iter().filter(|unit| blast.destroys_piece(unit)) {
        commands.trigger(Destroyed { unit: unit.id, harm: Harm::BLAST });
    }

    let walls = walls_within(&table.ground, centre, size.core);
    if !walls.is_empty() {
        commands.log(&WallsBlownDown(&walls));
        commands.alter_ground(move |ground| breach(ground, centre, size.core));
    }
    for house in table.ground.all(TerrainKind::House) {
        if blast.is_hit_on(house) {
            commands.trigger(HouseHit(house.id));
        } else if source != Source::Shell && blast.is_under(house) {
            commands.trigger(HouseLevelled(house.id));
        }
    }
    for bridge in table.ground.features.iter().filter(|feature| feature.is_bridge() && blast.is_under(feature)) {
        commands.trigger(BridgeFell(bridge.id));
    }
}

/// Men nearby dice for their lives, and other vehicles draw a card. A wreck draws none, so none explodes twice.
fn explode_vehicle(exploded: On<Exploded>, table: Table, charts: Res<Charts>, mut commands: RuleCommands) {
    let vehicle = table.unit(exploded.0);
    let Some(hull) = vehicle.piece.and_then(|piece| piece.base) else { return };
    let reach = charts.armour.explosion_reach;
    commands.log(&VehicleBlewUp { vehicle: vehicle.id, centre: hull.at(), radius: reach + hull.size.radius() });

    let is_near = |man: &Man| man.base.is_some_and(|base| within(base.gap_to(&hull), reach));
    let dies_from = charts.explosives.ring_kills_from;
    let nearby: Vec<&Body> = units_round_point(&table, hull.at(), reach + hull.size.reach()).collect();
    for unit in &nearby {
        let at_risk: Vec<Man> = unit.men.iter().copied().filter(is_near).collect();
        dice_for_lives(&mut commands, unit, &[], &at_risk, dies_from, Harm::EXPLODING_VEHICLE);
    }
    for other in nearby.iter().filter(|other| other.arm == Arm::Vehicle && other.piece.iter().any(is_near)) {
        commands.trigger(Damaged { unit: other.id, cards: 1, cause: LossCause::Blast });
    }
}
