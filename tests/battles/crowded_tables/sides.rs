//! The two sides: where their units start, and how the rest come on.

use std::ops::Range;

use adelante_geometry::Point;

use super::forts::{Fort, inwards};
use super::site::{Site, degrees_of};
use super::terrain::ROAD;
use super::troops::{Arm, Army};
use crate::common_sense::geometry::{Capsule, Line, place};

pub const ATTACKER: &str = "Blue";
const DEFENDER: &str = "Red";
/// The ground that a unit is given, round the middle of its front.
const UNIT_RADIUS: f64 = 2.8;
/// From a wall's centre line to the middle of a front that mans it: of men, and of a gun.
const MEN_AT_WALL: f64 = 0.6;
const GUN_AT_WALL: f64 = 1.3;
/// The most units in a brigade under `mexican-war`.
const BRIGADE_SIZE: usize = 4;

/// One side, while its units are being placed.
struct Side<'a> {
    army: Army<'a>,
    name: &'static str,
    /// The shares of the way across the table that it starts in.
    across: Range<f64>,
    has_zone: bool,
    marches_on: bool,
    /// The lengths of its fort that nobody mans yet.
    free_walls: Vec<Line>,
}

/// A side's entry in the scenario file.
pub fn write_side(site: &mut Site, army: Army, fort: Option<&Fort>) -> String {
    let mut side = Side {
        army,
        name: if army.is_attacker { ATTACKER } else { DEFENDER },
        across: if army.is_attacker { 0.0..0.45 } else { 0.5..1.0 },
        has_zone: site.lots.chance(0.5),
        marches_on: army.rules == "sword" && army.is_attacker && site.has_road && site.lots.chance(0.5),
        free_walls: fort.map(|fort| fort.sides().split_off(2)).unwrap_or_default(),
    };
    let mut arms = vec![Arm::Foot, Arm::Foot];
    for (arm, chance) in [(Arm::Gun, 0.7), (Arm::Foot, 0.5), (Arm::Horse, 0.6), (Arm::Other, 0.4)] {
        if site.lots.chance(chance) {
            arms.push(arm);
        }
    }
    let mut units = Vec::new();
    for arm in arms {
        units.extend(side.write_unit(site, arm, units.len()));
    }
    format!("({}, units: [\n{}\n])", side.keys(site).join(", "), units.join(",\n"))
}

impl Side<'_> {
    fn keys(&self, site: &mut Site) -> Vec<String> {
        let home = if self.army.is_attacker == site.attacks_from_west { "West" } else { "East" };
        let mut keys = vec![format!("name: {:?}", self.name), format!("home: {home}")];
        if self.has_zone {
            let from = place(Point::new(site.x_at(self.across.start), 0.0));
            let to = place(Point::new(site.x_at(self.across.end), site.size.y));
            keys.push(format!("zone: [Rect(from: {from}, to: {to})]"));
        }
        if self.marches_on {
            keys.push(format!("enters_by: {ROAD:?}, replacements: {}", site.lots.pick(&[0, 20])));
        }
        let builds_walls = self.has_zone && !self.army.is_attacker && !self.army.is_in_mexico;
        match self.army.rules {
            "sword" if builds_walls && site.lots.chance(0.4) => keys.push("special: [\"defence-cards\"]".into()),
            "mexican-war" => {
                keys.push(format!("special: [{:?}]", if self.army.is_attacker { "us" } else { "mexican" }));
                keys.push(format!("commands: [(name: \"{} brigade\")]", self.name));
            }
            "brigade" => {
                let rating = site.lots.pick(&[15, 30, 45]);
                keys.push(format!("commands: [(name: \"{} brigade\", rating: {rating})]", self.name));
            }
            _ => {}
        }
        keys
    }

    /// There is no such unit if it finds no room.
    fn write_unit(&mut self, site: &mut Site, arm: Arm, index: usize) -> Option<String> {
        let troops = self.army.raise(&mut site.lots, arm);
        let mut keys = vec![format!("name: \"{} {arm:?} {}\"", self.name, index + 1), troops.keys];
        if self.army.rules == "brigade" || self.army.rules == "mexican-war" && index < BRIGADE_SIZE {
            keys.push(format!("command: \"{} brigade\"", self.name));
        }
        if let Some(post) = self.garrison_post(site, arm) {
            keys.push(post);
            return Some(format!("({})", keys.join(", ")));
        }
        if !troops.formations.is_empty() {
            keys.push(format!("formation: {:?}", site.lots.pick(troops.formations)));
        }
        let needs_no_place = if self.marches_on { arm != Arm::Gun } else { self.has_zone };
        if !needs_no_place || site.lots.chance(0.5) {
            keys.push(self.open_post(site, arm)?);
        }
        let has_way_on = self.marches_on || keys.iter().any(|key| key.starts_with("at:"));
        if self.army.rules == "sword" && index > 0 && has_way_on && site.lots.chance(0.25) {
            keys.push(format!("arrives: {}", site.lots.count(2, 3)));
        }
        Some(format!("({})", keys.join(", ")))
    }

    /// A defender's place at a wall of his fort, or in a house.
    fn garrison_post(&mut self, site: &mut Site, arm: Arm) -> Option<String> {
        if self.army.is_attacker || !matches!(arm, Arm::Foot | Arm::Gun) {
            return None;
        }
        if arm == Arm::Foot && self.army.rules != "brigade" && !site.empty_houses.is_empty() && site.lots.chance(0.3) {
            let house = site.empty_houses.remove(0);
            return Some(self.post(house, Point::X));
        }
        // Under `brigade` a town holds only one regiment.
        let is_full = self.army.rules == "brigade" && arm == Arm::Foot && self.free_walls.len() < 2;
        if is_full || site.lots.chance(0.3) {
            return None;
        }
        let wall = self.free_walls.pop()?;
        if self.army.rules == "brigade" {
            self.free_walls.truncate(1);
        }
        let behind = if arm == Arm::Gun { GUN_AT_WALL } else { MEN_AT_WALL };
        let at = wall.from.midpoint(wall.to) + inwards(wall) * behind;
        site.taken.push(Capsule::disc(at, UNIT_RADIUS));
        Some(self.post(at, -inwards(wall)))
    }

    fn open_post(&self, site: &mut Site, arm: Arm) -> Option<String> {
        let across = self.across.clone();
        let at = if arm == Arm::Other {
            site.level_spot(across, UNIT_RADIUS)?
        } else {
            site.free_spot(across, UNIT_RADIUS)?
        };
        site.taken.push(Capsule::disc(at, UNIT_RADIUS));
        let roughly_inwards = (site.size / 2.0 - at).normalize_or(Point::X) + site.lots.direction() * 0.6;
        Some(self.post(at, roughly_inwards))
    }

    fn post(&self, at: Point, facing: Point) -> String {
        format!("at: {}, facing: Degrees({}), fixed: {}", place(at), degrees_of(facing), self.has_zone)
    }
}
