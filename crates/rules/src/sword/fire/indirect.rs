//! Indirect fire: an observer sees the spot, and a D6 says how far long or short the shell falls.

use adelante_engine::{Distribution, UnitId};

use super::aim::aim;
use crate::sword::explosives::{Blast, Source, toll};
use crate::sword::prelude::*;
use crate::tabletop::marks::shot_tag;
use crate::tabletop::quarry::Quarry;
use crate::tabletop::sight::sees;

pub fn plugin(world: &mut World) {
    world.add_observer(fire_indirect);
}

/// A 1 is exact. Any other face misses by that many inches: long if odd, short if even.
fn scatter(face: u8) -> Inches {
    match face {
        1 => 0.0,
        _ if face % 2 == 1 => face.into(),
        _ => -f64::from(face),
    }
}

pub fn offer(table: &Table, gun: &Troop) -> Option<Choice> {
    let help =
        "Pick a spot that a friend can see. The shell scatters along the line of fire, and bursts like a small mine.";
    let choice =
        || Action::FireIndirect.button(gun.subject(), "Fire indirectly", help).asking("Spot", FieldKind::Point);
    let radius = table.charts.fire.indirect_minimum + gun.piece?.size.reach();
    let too_close = Mark::Circle { centre: gun.pose?.at, radius, tone: Tone::Beyond };
    gun.weapon().filter(|weapon| weapon.indirect).map(|_| choice().showing(too_close))
}

/// The nearest steady friend who can see a spot. A house or a unit on the spot hides it, so it is enough to see them.
fn observer(table: &Table, side: SideId, point: Point) -> Option<&Troop> {
    let is_on_spot = |enemy: &&Troop| within(enemy.gap_to_point(point), table.charts.explosives.small_mine.core);
    let enemy = table.enemies_of(side).find(is_on_spot).and_then(|enemy| Quarry::standing(table, enemy));
    let house = table.ground.find(TerrainKind::House, point).map(Quarry::house);
    let seen: Vec<Quarry> = [house, enemy, Some(Quarry::spots(point, [point]))].into_iter().flatten().collect();
    let able = table.army(side).filter(|own| own.is_steady() && own.towed_by.is_none());
    let mut observers: Vec<_> = able.map(|own| (own.centre().distance(point), own)).collect();
    observers.sort_by(|a, b| a.0.total_cmp(&b.0));
    observers
        .into_iter()
        .map(|(_, own)| own)
        .find(|own| seen.iter().any(|quarry| sees(table, own, quarry, table.ground.size.length())))
}

/// The chances of each number of a side's men dying, given where each face of the die would drop the shell.
/// One that leaves the table is not among the `falls`, and hurts nobody.
fn losses(table: &Table, falls: &[Point], side: SideId) -> Vec<f64> {
    let mut chances = vec![(6 - falls.len()) as f64 / 6.0];
    for toll in falls.iter().map(|at| toll(table, *at, table.charts.explosives.small_mine, Source::Shell, side)) {
        chances.resize(chances.len().max(toll.len()), 0.0);
        chances.iter_mut().zip(toll).for_each(|(total, chance)| *total += chance / 6.0);
    }
    chances
}

pub fn check(table: &Table, gun: &Troop, order: &Order) -> Ruling {
    let (ground, point) = (&table.ground, order.point()?);
    if !ground.bounds().contains(point) {
        return Err("That is off the table.".into());
    }
    if ground.find(TerrainKind::Mountains, point).is_some() {
        return Err("Troops in the mountains neither shoot nor are shot.".into());
    }
    let spot = Quarry::spots(point, [point]);
    let shot = aim(table, gun, &spot).indirect().lines()?[0];
    let minimum = table.charts.fire.indirect_minimum;
    if !within(minimum, shot.range) {
        return Err(format!(
            "Too close: it is {} away, and indirect fire needs {}.",
            inches(shot.range),
            inches(minimum)
        )
        .into());
    }
    let observer = observer(table, gun.side, point).ok_or("None of your units can see that spot.")?;

    let size = table.charts.explosives.small_mine;
    let falls = (1..=6).map(|face| point + shot.line.heading().vector() * scatter(face));
    let falls: Vec<Point> = falls.filter(|at| ground.bounds().contains(*at)).collect();
    let [theirs, ours] = [gun.side.enemy(), gun.side].map(|side| losses(table, &falls, side));

    let mut preview = Preview::new("Fire indirectly");
    preview.line("Range", inches(shot.range), Rule::Measuring.key());
    preview.line("Observer", &observer.name, Rule::Indirect.key());
    preview.line("One D6", "1 exact, odd long, even short", Rule::Indirect.key());
    preview.odds = Some(Odds::new("Kills at least one enemy", 1.0 - theirs[0]));
    preview.risks.extend((ours[0] < 1.0 - 1e-9).then(|| Odds::new("Kills your own men", 1.0 - ours[0])));
    preview.marks.push(Mark::Route(Path::new(shot.line.from, [point]), Tone::Beyond));
    preview.marks.extend(falls.iter().map(|at| Mark::Circle { centre: *at, radius: size.core, tone: Tone::Beyond }));
    preview.marks.extend([size.core, size.reach()].map(|radius| Mark::Circle {
        centre: point,
        radius,
        tone: Tone::Danger,
    }));
    preview.marks.push(shot_tag(shot.line, shot.range, 1.0 - theirs[0]));
    preview.distribution = Some(Distribution { noun: "kill", chances: theirs });
    Ok(Checked::new(preview).then(Lob { gun: gun.id, line: shot.line }).then(GoUsed::by(gun)))
}

#[derive(Event)]
struct Lob {
    gun: UnitId,
    line: Segment,
}

fn fire_indirect(lob: On<Lob>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (gun, face) = (table.troop(lob.gun), hand.dice.roll(6));
    let centre = lob.line.to + lob.line.heading().vector() * scatter(face);
    let is_on_table = table.ground.bounds().contains(centre);
    let fall = match scatter(face) {
        _ if !is_on_table => "off the table".into(),
        miss if miss > 0.0 => format!("{} long", inches(miss)),
        miss if miss < 0.0 => format!("{} short", inches(-miss)),
        _ => "on the spot".into(),
    };
    let roll = Roll::new("Scatter", 6, &[face], |face| face == 1).needing("1 is exact, odd long, even short");
    let fired = Happening::Fired {
        unit: gun.id,
        lines: vec![Segment::new(lob.line.from, centre)],
        hits: u32::from(face == 1),
        expected: 1.0 / 6.0,
    };
    let deed = format!("fired indirectly, and the shell fell {fall}");
    hand.tell(Rule::Indirect.deed(gun, deed).rolling([roll]).showing(fired));
    super::reveal(&table, &mut hand, gun);
    if is_on_table {
        let size = table.charts.explosives.small_mine;
        hand.commands.trigger(Blast { centre, size, source: Source::Shell, text: "The shell burst.".into() });
    }
}
