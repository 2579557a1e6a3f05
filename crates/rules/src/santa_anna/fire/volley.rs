//! A shot at a unit, with small arms, canister or roundshot: its dice, its odds and its roll.

use adelante_engine::{Distribution, chance};

use super::canister::{Caught, Spread};
use super::lie::{ranks_in_line, wedges};
use super::multipliers::{crew_factor, firers_facts, targets_facts};
use super::roundshot::{UnitBehind, units_behind};
use super::shot::{arms, why_not};
use super::sum::{With, pool, roundshot_rolls};
use crate::santa_anna::casualties::{Attack, Hit};
use crate::santa_anna::morale;
use crate::santa_anna::pool::Pool;
use crate::santa_anna::prelude::*;
use crate::santa_anna::sequence::Yielded;
use crate::tabletop::aim::Aim;
use crate::tabletop::hand::hits_scored;
use crate::tabletop::marks::shot_tag;
use crate::tabletop::quarry::Quarry;

/// Why a unit is firing.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// Guns then fire canister as far as it reaches, and roundshot beyond.
    Ordered,
    OrderedRoundshot,
    /// At a charger in contact.
    Charged,
}

#[derive(Clone, Copy, PartialEq)]
enum Load {
    SmallArms,
    Canister,
    Roundshot,
}

#[derive(Event)]
pub struct Volley {
    firer: UnitId,
    target: UnitId,
    load: Load,
    range: Inches,
    pool: Pool,
    rolls: usize,
    bystanders: Vec<Caught>,
    behind: Vec<UnitBehind>,
    lines: Vec<Segment>,
    /// The wedges, corridor or ranks, to draw again once the shot is fired.
    geometry: Vec<Mark>,
    is_in_contact: bool,
}

pub fn plugin(world: &mut World) {
    world.add_observer(fire);
}

pub fn check(table: &Table, firer: &Troop, order: &Order, occasion: Occasion) -> Ruling {
    let (preview, volley) = measure(table, firer, table.named_in(order)?, occasion)?;
    Ok(Checked::new(preview).then(Spent(firer.id, 1)).then(volley).then(Yielded::Stop))
}

pub fn measure(table: &Table, firer: &Troop, target: &Troop, occasion: Occasion) -> Result<(Preview, Volley), Refusal> {
    if let Some(reason) = why_not(table, firer, target) {
        return Err(reason.into());
    }
    let (chart, weapon) = (&table.charts.fire, firer.weapon().ok_or("It has nothing to fire.")?);
    let quarry = Quarry::standing(table, target).ok_or("It is not on the table.")?;
    let shots = Aim::new(table, firer, &quarry, arms(table, firer)).lines()?;
    let nearest = *min_by_score(&shots, |shot| shot.range).ok_or("It has no shot.")?;
    let load = match weapon.gun {
        None => Load::SmallArms,
        Some(_) if occasion != Occasion::OrderedRoundshot && within(nearest.range, chart.canister_range) => {
            Load::Canister
        }
        Some(_) => Load::Roundshot,
    };
    let (mut facts, is_in_contact) = (firers_facts(table, firer), occasion == Occasion::Charged);
    facts.extend(targets_facts(table, firer, target, is_in_contact));
    facts.extend((load == Load::Roundshot).then_some(With::Roundshot));
    let mut pool = pool(chart, weapon, shots.iter().map(|shot| shot.range), &facts);
    pool.factors.extend(crew_factor(table, firer));
    if pool.is_empty() {
        return Err("At that range it has no dice.".into());
    }

    let mut preview = Preview::new(format!("Fire {}", load.at(target)));
    preview.line("Range", inches(nearest.range), Rule::Weapons.key());
    if firer.piece.is_none() {
        let men = format!("{} of {}", shots.len(), firer.rank_and_file().count());
        preview.line("Men with a clear shot", men, Rule::Fire.key());
    }
    let mut volley = Volley {
        firer: firer.id,
        target: target.id,
        load,
        range: nearest.range,
        pool,
        rolls: 1,
        bystanders: Vec::new(),
        behind: Vec::new(),
        lines: shots.iter().map(|shot| shot.line).collect(),
        geometry: Vec::new(),
        is_in_contact,
    };
    // After the shot, an arc that the firer was not in is only clutter.
    let marks = if facts.contains(&With::Enfilade) { &mut volley.geometry } else { &mut preview.marks };
    marks.extend(wedges(table, target, firer.centre()));
    match load {
        Load::SmallArms => {}
        Load::Canister => volley.spread_canister(table, nearest.line, &mut preview),
        Load::Roundshot => {
            volley.follow_ball(table, nearest.line.from, &mut preview);
            volley.carry_on(table, &mut preview);
        }
    }
    volley.explain(table, nearest.line, &mut preview);
    Ok((preview, volley))
}

impl Load {
    /// "canister at Rifles".
    fn at(self, target: &Troop) -> String {
        match self {
            Self::SmallArms => format!("at {}", target.name),
            Self::Canister => format!("canister at {}", target.name),
            Self::Roundshot => format!("roundshot at {}", target.name),
        }
    }
}

impl Volley {
    fn spread_canister(&mut self, table: &Table, aimed: Segment, preview: &mut Preview) {
        let gun = table.troop(self.firer);
        let mut spread = Spread::of(table, gun, table.troop(self.target), aimed);
        for caught in &mut spread.caught {
            caught.pool.factors.extend(crew_factor(table, gun));
        }
        spread.explain(table, gun.side, preview);
        self.geometry.extend(spread.marks());
        self.bystanders = spread.caught;
    }

    /// Roundshot rolls for the formed ranks that it goes through.
    fn follow_ball(&mut self, table: &Table, muzzle: Point, preview: &mut Preview) {
        let [gun, target] = [self.firer, self.target].map(|unit| table.troop(unit));
        let Some((line, met)) = ranks_in_line(table, gun, target, muzzle) else { return };
        (self.rolls, self.lines) = (roundshot_rolls(&table.charts.fire, met.len()), vec![line]);
        let (ranks, rolls) = (counted(met.len(), "rank"), counted(self.rolls, "roll"));
        self.geometry.extend(met.iter().map(ring).chain([Mark::Tag(line.to, format!("{ranks}: {rolls}"))]));
        preview.line(format!("Through {ranks}"), rolls, Rule::Roundshot.key());
    }

    /// The ball rolls too for the formed ranks behind its target.
    fn carry_on(&mut self, table: &Table, preview: &mut Preview) {
        let gun = table.troop(self.firer);
        self.behind = units_behind(table, gun, table.troop(self.target), self.lines[0]);
        for unit in &self.behind {
            unit.explain(table, gun.side, preview);
            self.geometry.extend(unit.ranks.iter().map(ring));
        }
    }

    /// Adds the sum, its odds and what they would do to the target's morale.
    fn explain(&self, table: &Table, nearest: Segment, preview: &mut Preview) {
        let chances = self.pool.chances_over(self.rolls);
        morale::add_to_preview(table, table.troop(self.firer), table.troop(self.target), &chances, preview);
        self.pool.explain(preview, Rule::Multipliers);
        let any_hit = chance::at_least(&chances, 1);
        preview.odds = Some(Odds::new("At least one hit", any_hit));
        preview.distribution = Some(Distribution { noun: "hit", chances });
        preview.marks.extend(self.geometry.iter().cloned().chain(self.lines.iter().copied().map(Mark::Shot)));
        preview.marks.push(shot_tag(nearest, self.range, any_hit));
    }

    /// The words that go with its geometry, once so many bystanders have been hit.
    fn account(&self, struck: usize) -> adelante_engine::Event {
        match (self.load, self.bystanders.len()) {
            (Load::SmallArms, _) => Rule::Enfilade.says("The volley came in enfilade, along the ranks."),
            (Load::Roundshot, _) => {
                Rule::Roundshot.says(format!("The ball's path gave {}.", counted(self.rolls, "roll")))
            }
            (Load::Canister, 0) => Rule::Canister.says("Its spread caught nobody else."),
            (Load::Canister, caught) => {
                Rule::Canister.says(format!("Its spread caught {}, and hit {struck}.", counted(caught, "loose figure")))
            }
        }
    }
}

/// Marks a man in a ball's path.
fn ring(base: &Base) -> Mark {
    Mark::Circle { centre: base.at(), radius: base.size.radius() + 0.1, tone: Tone::Danger }
}

fn fire(volley: On<Volley>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (firer, target) = (table.troop(volley.firer), table.troop(volley.target));
    let (hits, rolls): (Vec<usize>, Vec<Roll>) = (0..volley.rolls).map(|_| volley.pool.roll(&mut hand)).unzip();
    let hits: usize = hits.into_iter().sum();
    let deed = format!("fired {} ({}): {}", volley.load.at(target), inches(volley.range), hits_scored(hits));
    let expected = chance::mean(&volley.pool.chances()) * volley.rolls as f64;
    let fired = Happening::Fired { unit: firer.id, lines: volley.lines.clone(), hits: hits as u32, expected };
    hand.tell(Rule::Fire.deed(firer, deed).rolling(rolls).showing(fired));
    super::discharge(&mut hand, firer);

    let (mut struck, mut rolls) = (Vec::new(), Vec::new());
    for caught in &volley.bystanders {
        let (hits, roll) = caught.pool.roll(&mut hand);
        struck.extend((hits > 0).then_some(caught));
        rolls.push(roll);
    }
    if !volley.geometry.is_empty() {
        hand.tell(volley.account(struck.len()).by(firer.side).rolling(rolls).marking(volley.geometry.clone()));
    }

    let from = morale::danger_point(&table, firer, target);
    let attack = Attack { by: firer.id, from, is_melee: false, is_in_contact: volley.is_in_contact };
    hand.commands.trigger(Hit::new(target, hits, attack));
    for behind in &volley.behind {
        let hits = behind.roll(&table, &mut hand, firer.side);
        if hits > 0 {
            hand.commands.trigger(Hit::new(table.troop(behind.unit), hits, Attack { is_in_contact: false, ..attack }));
        }
    }
    for troop in table.troops.iter() {
        let chosen: Vec<Entity> =
            struck.iter().filter(|caught| caught.unit == troop.id).map(|caught| caught.man.entity).collect();
        if !chosen.is_empty() {
            let hit = Hit::new(troop, chosen.len(), Attack { is_in_contact: false, ..attack });
            hand.commands.trigger(Hit { chosen, ..hit });
        }
    }
}
