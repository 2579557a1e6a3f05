//! Indirect fire: an observer sees the spot, and a D6 says how far long or short the shell falls.

use adelante_engine::{Mark, Tone};
use adelante_tabletop::placing::Obstacle;
use adelante_tabletop::sight::aim::NoShot;
use adelante_tabletop::sight::line_of_sight::sees;
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::terrain::going::is_in_mountains;

use super::Gunnery;
use crate::rules::explosives::blast::{Blast, Source};
use crate::rules::prelude::*;
use crate::rules::troop::{reveal, units_round_point};

/// The face of the scatter die that drops the shell on its spot.
const EXACT: u8 = 1;

#[derive(Event)]
pub struct Lob {
    pub gun: UnitId,
    pub observer: UnitId,
    /// From the gun to the spot.
    pub line: Segment,
    pub range: Inches,
}

pub struct ShellFell<'a> {
    pub lob: &'a Lob,
    pub roll: Roll,
    pub at: Point,
    /// How far beyond its spot, or short of it if negative. There is none if it left the table.
    pub long_by: Option<Inches>,
}

pub enum CannotLob {
    TooClose { range: Inches, minimum: Inches },
    NoObserver,
}

impl Lob {
    fn fall(&self, face: u8) -> Point {
        self.line.to + self.line.heading().vector() * scatter(face)
    }

    /// Where each face of the die would drop the shell, less those that leave the table.
    pub fn falls(&self, table: &Table) -> Vec<Point> {
        (1..=D6).map(|face| self.fall(face)).filter(|at| table.ground.bounds().contains(*at)).collect()
    }

    /// The chances of each number of a side's men dying.
    pub fn toll(&self, table: &Table, charts: &Charts, side: SideId) -> Vec<f64> {
        let falls = self.falls(table);
        let mut chances = vec![(usize::from(D6) - falls.len()) as f64 / f64::from(D6)];
        for at in falls {
            let toll = Blast::new(charts, Source::Shell, at).toll(table, charts, side);
            chances.resize(chances.len().max(toll.len()), 0.0);
            for (total, chance) in chances.iter_mut().zip(toll) {
                *total += chance / f64::from(D6);
            }
        }
        chances
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(lob);
}

/// Any face but the exact one misses by that many inches: long if odd, short if even.
fn scatter(face: u8) -> Inches {
    match face {
        EXACT => 0.0,
        _ if face % 2 == 1 => face.into(),
        _ => -f64::from(face),
    }
}

pub fn offer(charts: &Charts, gun: Troop) -> Option<Choice> {
    if !gun.weapon()?.indirect {
        return None;
    }
    let radius = charts.fire.indirect_minimum + gun.piece?.size.reach();
    let too_close = Mark::Circle { centre: gun.pose?.at, radius, tone: Tone::Beyond };
    Some(Action::FireIndirect.button(gun.subject()).asking("spot", FieldKind::Point).showing(too_close))
}

/// The nearest steady friend who can see a spot. A house or a unit on the spot hides it, so it is enough to see them.
fn observer(table: &Table, charts: &Charts, side: SideId, point: Point) -> Option<UnitId> {
    let core = charts.explosives.small_mine.core;
    let is_on_spot = |unit: &&Body| unit.side != side && unit.is_present() && within(unit.gap_to_point(point), core);
    let enemy = units_round_point(table, point, core).find(is_on_spot);
    let mut sights = Vec::from_iter(table.ground.find(TerrainKind::House, point).map(Target::house));
    sights.extend(enemy.and_then(|enemy| Target::standing(table, enemy)));
    sights.push(Target::spots(point, [point]));

    let mut friends: Vec<&Body> = table.army(side).filter(|own| own.is_steady() && own.towed_by.is_none()).collect();
    friends.sort_by(|a, b| a.centre().distance(point).total_cmp(&b.centre().distance(point)));
    let can_see = |own: &&Body| sights.iter().any(|sight| sees(table, own, sight, table.ground.size.length()));
    friends.into_iter().find(can_see).map(|own| own.id)
}

pub fn check(InRef(order): InRef<Order>, table: Table, gunnery: Gunnery) -> Result<Lob, Objection> {
    let gun = gunnery.profiles.of(table.actor_of(order)?);
    let point = order.point()?;
    if !table.ground.bounds().contains(point) {
        return Err(Obstacle::TableEdge.into());
    }
    if is_in_mountains(&table.ground, point) {
        return Err(NoShot::InMountains.into());
    }

    let spot = Target::spots(point, [point]);
    let shot = gunnery.aim(&table, gun, &spot).indirect().lines()?[0];
    let minimum = gunnery.charts.fire.indirect_minimum;
    if !within(minimum, shot.range) {
        return Err(CannotLob::TooClose { range: shot.range, minimum }.into());
    }
    let observer = observer(&table, &gunnery.charts, gun.side, point).ok_or(CannotLob::NoObserver)?;
    Ok(Lob { gun: gun.id, observer, line: shot.line, range: shot.range })
}

fn lob(lob: On<Lob>, table: Table, charts: Res<Charts>, mut commands: RuleCommands) {
    let gun = table.unit(lob.gun);
    commands.trigger(GoUsed::by(gun));
    let throw = Throw::new("Scatter", 1, D6)
        .counting(EXACT..=EXACT)
        .hoped_for(Purpose::Fire)
        .needing("1 is exact, odd long, even short");
    let roll = commands.roll(gun.id, throw);
    let at = lob.fall(roll.face());
    let is_on_table = table.ground.bounds().contains(at);
    commands.log(&ShellFell { lob: &lob, at, long_by: is_on_table.then_some(scatter(roll.face())), roll });

    reveal(&table, &mut commands, gun);
    if is_on_table {
        commands.trigger(Blast::new(&charts, Source::Shell, at));
    }
}
