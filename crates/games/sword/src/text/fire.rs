//! Volleys, and shots on the armour table.

use std::fmt;

use adelante_engine::{Distribution, chance};
use adelante_tabletop::text::fire::hits_scored;
use adelante_tabletop::text::marks::shot_tag;

use super::prelude::*;
use crate::components::Moved;
use crate::rules::fire::armour::{ArmourAttacked, ArmourShot, Facing, Means};
use crate::rules::fire::cover::Reason;
use crate::rules::fire::shot::{Attack, CannotFire, Shot};
use crate::rules::fire::volley::{Pool, PoolName, Volley, VolleyFired, hit_chances};

const CLASS_NUMERALS: [&str; 4] = ["I", "II", "III", "IV"];

pub fn preview_shot(
    InRef(shot): InRef<Shot>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    moves: Query<&Moved>,
) -> Preview {
    let mut preview = Preview::new(format!("Fire at {}", names.unit(shot.target)));
    preview.line("Range", inches(shot.range), Rule::Measuring);
    match &shot.attack {
        Attack::Volley(volley) => explain_volley(table.unit(shot.firer), volley, &mut preview),
        Attack::Armour(attack) => {
            explain_armour(&charts, attack.shot, &mut preview);
            let tag = shot_tag(attack.line, shot.range, attack.shot.chance(&charts.armour));
            preview.marks = vec![Mark::Shot(attack.line), tag];
        }
    }

    if let Some(bases) = &shot.in_passing {
        preview.headline += ", as it passed";
        if let Ok(Moved(path)) = moves.get(table.unit(shot.target).entity) {
            preview.marks.push(Mark::Route(path.clone(), Tone::Guide));
        }
        preview.marks.push(Mark::Ghost(bases.clone()));
    }
    preview
}

fn explain_volley(firer: &Body, volley: &Volley, preview: &mut Preview) {
    if firer.is_body_of_men() {
        preview.line("Figures with a clear shot", format!("{} of {}", volley.lines.len(), firer.men.len()), Rule::Fire);
    }
    if firer.arm == Arm::Horse {
        preview.line("From the saddle", "half the dice", Rule::Fire);
    }
    preview.line(format!("Target {}", reason(volley)), class(volley), Rule::Cover);
    if let Some(wall) = volley.class.wall_modifier() {
        let label = format!("The class needs {}; the cover adds", span(1, volley.pools[0].printed));
        preview.line(label, format!("{} to the roll", signed(wall.amount)), Rule::Cover);
    }
    let any_hit = explain_pools(&volley.pools, preview);
    preview.marks.extend(volley.lines.iter().copied().map(Mark::Shot));
    preview.marks.push(shot_tag(volley.nearest, volley.range, any_hit));
}

/// Adds each pool and the odds to a preview, and returns the chance of at least one hit.
pub fn explain_pools(pools: &[Pool], preview: &mut Preview) -> f64 {
    // The main weapon's line comes last, as the result of the sum.
    for pool in pools.iter().rev() {
        preview.line(&pool.label, format!("{} D20 on {}", pool.dice, span(1, pool.needed)), Rule::Weapons);
    }
    let chances = hit_chances(pools);
    let any_hit = chance::at_least(&chances, 1);
    preview.odds = Some(Odds::new("At least one hit", any_hit));
    preview.distribution = Some(Distribution { noun: "hit", chances });
    any_hit
}

/// "Field gun, canister", "Veteran rifles".
impl fmt::Display for PoolName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match (self.band, self.class) {
            (Some(band), _) => format!("{}, {band}", self.weapon),
            (None, Some(class)) => format!("{class} {}", self.weapon),
            (None, None) => self.weapon.into(),
        };
        f.write_str(&capitalised(&label))
    }
}

fn class(volley: &Volley) -> String {
    format!("class {}", CLASS_NUMERALS[volley.class.column])
}

/// Why the target is of its class: "close order in the open".
fn reason(volley: &Volley) -> String {
    let reason = match volley.class.reason {
        Reason::Prone => "prone".into(),
        Reason::Standing(_, cover) if cover.shelters() => cover.name().into(),
        Reason::Standing(Formation::Crew, cover) => format!("gunners {}", cover.name()),
        Reason::Standing(formation, cover) if formation.is_close_order() => format!("close order {}", cover.name()),
        Reason::Standing(_, cover) => format!("open order {}", cover.name()),
    };
    if volley.is_class_at_end_of_move { format!("ending its move {reason}") } else { reason }
}

/// A shot at a unit, with its `working` in brackets.
fn fired(
    names: &Names,
    rule: Rule,
    [firer, target]: [UnitId; 2],
    is_in_passing: bool,
    working: &str,
    result: &str,
) -> Event {
    let passing = if is_in_passing { " in passing" } else { "" };
    let deed = format!("fired at {}{passing}", names.unit(target));
    names
        .deed("fired", rule, firer, format!("{deed} ({working}): {result}"))
        .briefly(format!("{} {deed}: {result}.", names.unit(firer)))
        .with_target(target)
}

impl Loggable for VolleyFired<'_> {
    fn entry(&self, names: &Names) -> Event {
        let volley = self.volley;
        let working = format!("{}, {}, {}", inches(volley.range), reason(volley), class(volley));
        let shown = Happening::Fired {
            unit: volley.firer,
            lines: volley.lines.clone(),
            hits: self.hits as u32,
            expected: volley.expected_hits(),
        };
        fired(names, Rule::Fire, [volley.firer, volley.target], volley.is_in_passing, &working, &hits_scored(self.hits))
            .rolling(self.rolls.clone())
            .showing(shown)
    }
}

/// Adds the sum and the odds of one D10 shot to a preview.
pub fn explain_armour(charts: &Charts, shot: ArmourShot, preview: &mut Preview) {
    let chart = &charts.armour;
    let (name, row) = shot.row(chart);
    preview.line(name, format!("under {}", row.under), Rule::Armour);
    for modifier in shot.modifiers(chart) {
        preview.line(modifier.label, format!("{} to the roll", signed(modifier.amount)), Rule::Armour);
    }
    match shot.target {
        Facing::Artillery => preview.line("A hit kills each gunner on", span(chart.gunner_dies_from, D6), Rule::Armour),
        Facing::Structure => {}
        _ => preview.line("A hit draws", counted(row.cards.into(), "damage card"), Rule::Damage),
    }
    preview.line("One D10 hits on", span(1, shot.needed(chart)), Rule::Armour);
    preview.odds = Some(Odds::new("A hit", shot.chance(chart)));
}

impl Loggable for ArmourAttacked<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { attack, roll, chance } = self;
        let result = if roll.succeeded() { "a hit" } else { "a miss" };
        let event = match attack.means {
            Means::Fire { range, is_in_passing } => {
                fired(names, Rule::Armour, [attack.firer, attack.target], is_in_passing, &inches(range), result)
            }
            Means::ByHand => {
                let deed = format!("set about {}: {result}", names.unit(attack.target));
                names.deed("assaulted-vehicle", Rule::Armour, attack.firer, deed).with_target(attack.target)
            }
        };
        let hits = roll.succeeded().into();
        let shown = Happening::Fired { unit: attack.firer, lines: vec![attack.line], hits, expected: *chance };
        event.rolling([roll.clone()]).showing(shown)
    }
}

impl Worded for CannotFire {
    fn words(&self, names: &Names) -> String {
        match *self {
            Self::OwnSide => "That is your own side.".into(),
            Self::NobodyThere => "Nobody is there to shoot.".into(),
            Self::CrewAboard => "Its crew is aboard the vehicle: shoot at that.".into(),
            Self::Armoured => "Small arms cannot hurt an armoured vehicle.".into(),
            Self::NotOnTable => "It is not on the table.".into(),
            Self::NotSpotted { within } => {
                format!("Not spotted: it lies hidden until it moves or fires, or you come within {}.", inches(within))
            }
            Self::DidNotMove(unit) => format!("{} did not move this turn.", names.unit(unit)),
            Self::StillInReach(unit) => format!(
                "Fire at {} where they stand: men are caught in passing only once out of reach.",
                names.unit(unit)
            ),
            Self::OffItsPath(unit) => format!("Pick a point on the path of {}.", names.unit(unit)),
        }
    }
}
