//! The checks that hold under any rule set. Each rule set checks its own troops when it sets them out.

use adelante_geometry::{Bounds, Inches, Point};

use super::terrain::Numbers;
use super::{Compass, Scenario, SideSpec, UnitSpec, resolve_area};
use crate::{Form, Ground, TerrainKind};

const TABLE_SIDE: std::ops::RangeInclusive<Inches> = 12.0..=600.0;
const MOST_TURNS: u32 = 500;
const MOST_UNITS: usize = 1000;
const MOST_FIGURES_IN_A_UNIT: u32 = 100;
const MOST_TERRAIN_POINTS: usize = 5000;
/// How far terrain may hang over the table's edge.
const OVERHANG: Inches = 24.0;

impl Scenario {
    pub(crate) fn check(&self) -> Result<(), String> {
        if !self.table.to_array().iter().all(|side| TABLE_SIDE.contains(side)) {
            return Err(format!("table: each side must be from {} to {} inches", TABLE_SIDE.start(), TABLE_SIDE.end()));
        }
        if !(1..=MOST_TURNS).contains(&self.turns) {
            return Err(format!("turns: must be from 1 to {MOST_TURNS}"));
        }
        let [first, second] = self.sides.as_slice() else {
            return Err(format!("sides: a battle needs two, and this has {}", self.sides.len()));
        };
        if first.id.eq_ignore_ascii_case(&second.id) {
            return Err(format!("sides: both have the id \"{}\"", first.id));
        }
        if self.units().count() > MOST_UNITS {
            return Err(format!("a battle may have at most {MOST_UNITS} units"));
        }
        if let Some(name) = repeated(self.units().map(|(.., unit)| unit.name.as_str())) {
            return Err(format!("two units are named \"{name}\""));
        }
        let ground = self.check_terrain()?;
        for side in &self.sides {
            check_side(side, &ground).map_err(|problem| format!("side \"{}\": {problem}", side.id))?;
            for unit in &side.units {
                self.check_unit(unit, side, &ground).map_err(|problem| format!("unit \"{}\": {problem}", unit.name))?;
            }
        }
        self.check_victory(&ground).map_err(|problem| format!("victory: {problem}"))
    }

    fn check_terrain(&self) -> Result<Ground, String> {
        let mut points = 0;
        for (number, spec) in (1..).zip(&self.terrain) {
            let numbers = spec.numbers();
            check_numbers(&numbers, self.table).map_err(|problem| format!("terrain entry {number}: {problem}"))?;
            points += numbers.points.len();
        }
        if points > MOST_TERRAIN_POINTS {
            return Err(format!("terrain: at most {MOST_TERRAIN_POINTS} points are allowed, and this has {points}"));
        }
        let ground = self.ground();
        if let Some(feature) = ground.features.iter().find(|f| f.form == Form::Area && !f.outline.is_simple()) {
            return Err(format!("terrain: the outline of {} crosses itself or encloses nothing", feature.title()));
        }
        match repeated(ground.features.iter().filter_map(|feature| feature.name.as_deref())) {
            Some(name) => Err(format!("two pieces of terrain are named \"{name}\"")),
            None => Ok(ground),
        }
    }

    fn check_unit(&self, unit: &UnitSpec, side: &SideSpec, ground: &Ground) -> Result<(), String> {
        let sizes = || unit.figures.into_iter().chain(unit.companies.iter().map(|company| company.figures));
        if sizes().any(|figures| figures == 0) || sizes().map(u64::from).sum::<u64>() > MOST_FIGURES_IN_A_UNIT.into() {
            return Err(format!("figures must be from 1 to {MOST_FIGURES_IN_A_UNIT}"));
        }
        if let Some(at) = unit.at.filter(|at| !ground.bounds().contains(*at)) {
            return Err(format!("({}, {}) is off the table", at.x, at.y));
        }
        let commands = || side.commands.iter().map(|command| &command.name);
        if let Some(name) = unit.command.as_ref().filter(|name| !commands().any(|known| known == *name)) {
            return Err(crate::words::unknown("command", name, commands()));
        }
        if let Some(gun) = &unit.tows {
            self.unit_named(gun)?;
            if side.units.iter().filter(|other| other.tows.as_ref() == Some(gun)).count() > 1
                || !side.units.iter().any(|other| other.name == *gun)
            {
                return Err(format!("\"{gun}\" must be on its own side, and towed by nothing else"));
            }
        }
        let is_towed = side.units.iter().any(|other| other.tows.as_ref() == Some(&unit.name));
        match unit.arrives {
            Some(turn) if !(1..=self.turns).contains(&turn) => {
                return Err(format!("`arrives` must be a turn from 1 to {}", self.turns));
            }
            Some(_) if is_towed => {
                return Err("it comes with the vehicle that tows it, so it takes no `arrives`".into());
            }
            Some(_) if unit.at.is_none() && side.enters_by.is_none() => {
                return Err("it has nowhere to arrive: give it `at`, or give its side `enters_by`".into());
            }
            _ => {}
        }
        if unit.at.is_none() && (unit.fixed || side.enters_by.is_none() && side.zone.is_empty()) && !is_towed {
            return Err("it has nowhere to start: give it `at`, or give its side a `zone` or `enters_by`".into());
        }
        unit.escapes_by.as_ref().map_or(Ok(()), |road| check_road_end(ground, road, End::Last))
    }

    fn check_victory(&self, ground: &Ground) -> Result<(), String> {
        let Some(victory) = &self.victory else { return Ok(()) };
        let attacker = self.side_named(&victory.attacker)?;
        if victory.hold.is_empty() {
            return Err("`hold` needs at least one place".into());
        }
        victory.hold.iter().try_for_each(|place| ground.named(place).map(|_| ()))?;
        victory.capture.iter().try_for_each(|prize| match self.unit_named(prize)? {
            (_, side, _) if side == attacker => Err(format!("\"{prize}\" is the attacker's own")),
            _ => Ok(()),
        })
    }
}

fn check_side(side: &SideSpec, ground: &Ground) -> Result<(), String> {
    if side.units.is_empty() {
        return Err("it has no units".into());
    }
    if let Some(name) = repeated(side.commands.iter().map(|command| command.name.as_str())) {
        return Err(format!("two commands are named \"{name}\""));
    }
    if side.replacements > 0 && side.enters_by.is_none() {
        return Err("`replacements` need a road to come by: give it `enters_by`".into());
    }
    if matches!(side.home, Compass::Degrees(_)) {
        return Err("home must be North, East, South or West".into());
    }
    resolve_area(&side.zone, ground).map_err(|problem| format!("zone: {problem}"))?;
    for (name, areas) in &side.areas {
        resolve_area(areas, ground).map_err(|problem| format!("area \"{name}\": {problem}"))?;
    }
    side.enters_by.as_ref().map_or(Ok(()), |road| check_road_end(ground, road, End::First))
}

enum End {
    First,
    Last,
}

fn check_road_end(ground: &Ground, name: &str, end: End) -> Result<(), String> {
    let road = Some(ground.named(name)?).filter(|feature| feature.is(TerrainKind::Road));
    let line = road.and_then(|road| road.line()).ok_or_else(|| format!("\"{name}\" is not a road"))?;
    let (point, which) = match end {
        End::First => (line.start(), "first"),
        End::Last => (line.end(), "last"),
    };
    let is_on_edge = ground.bounds().contains(point) && !ground.bounds().grown(-0.01).contains(point);
    if is_on_edge { Ok(()) } else { Err(format!("the {which} point of \"{name}\" must be on the table's edge")) }
}

pub(super) fn check_numbers(numbers: &Numbers, table: Point) -> Result<(), String> {
    let room = Bounds { min: Point::ZERO, max: table }.grown(OVERHANG);
    if let Some(point) = numbers.points.iter().find(|point| !room.contains(**point)) {
        return Err(format!("({}, {}) is off the table", point.x, point.y));
    }
    match numbers.sizes.iter().find(|size| !(0.1..=table.length() * 4.0).contains(*size)) {
        Some(size) => Err(format!("{size} is not a usable width or length")),
        None => Ok(()),
    }
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = std::collections::BTreeSet::new();
    names.find(|name| !seen.insert(*name))
}
