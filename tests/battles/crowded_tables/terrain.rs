//! Crowding a table with walls, lanes, water, houses and hills.

use adelante_geometry::Point;

use super::forts::{Fort, add_house_against};
use super::site::{Site, degrees_of, listed};
use crate::common_sense::geometry::{Capsule, Line, legs, place};

pub const TALL_WALLS: [&str; 5] = ["Tall", "Palisade", "Palisade", "Rampart", "StoneRampart"];
const LOW_WALLS: [&str; 3] = ["Short", "Barricade", "Works"];
const HALF_WALL: f64 = 0.15;
const ROAD_WIDTH: f64 = 2.5;
const STREAM_WIDTH: f64 = 2.0;
const ANYWHERE: std::ops::Range<f64> = 0.15..0.95;

pub const OBJECTIVE: &str = "Village";
pub const ROAD: &str = "Road";

pub fn add_wall(site: &mut Site, kind: &str, through: &[Point]) {
    site.entries.push(format!("Wall(kind: {kind}, through: {})", listed(through)));
    site.taken.extend(legs(through).map(|spine| Capsule { spine, radius: HALF_WALL }));
}

pub fn add_house(site: &mut Site, at: Point, size: Point, along: Point) {
    site.entries.push(format!("House(at: {}, size: {}, degrees: {})", place(at), place(size), degrees_of(along)));
    site.taken.push(Capsule::disc(at, size.length() / 2.0));
    site.empty_houses.push(at);
}

/// The place that is fought for: the fort, or a village in the open.
pub fn add_objective(site: &mut Site, fort: Option<&Fort>) {
    let shape = if let Some(fort) = fort {
        // Its bounds may lie within the walls, along them or outside.
        let scale = site.lots.pick(&[0.8, 1.0, 1.0, 1.1]);
        let corners: Vec<Point> = fort.corners.iter().map(|corner| fort.centre.lerp(*corner, scale)).collect();
        format!("Outline({})", listed(&corners))
    } else {
        let half = Point::new(site.lots.between(4.0, 5.5), site.lots.between(3.5, 5.0));
        let at = site.free_spot(0.3..0.9, half.x).unwrap_or(Point::new(site.x_at(0.2), site.size.y / 2.0));
        let size = Point::new(2.4, 2.2);
        for corner in [Point::new(0.7, 0.7), Point::new(-0.7, 0.7)] {
            let plot = Capsule::disc(at + half * corner, size.length() / 2.0);
            if site.lots.chance(0.7) && site.is_free(plot) {
                add_house(site, plot.centre(), size, Point::X);
            }
        }
        format!("Rect(from: {}, to: {})", place(at - half), place(at + half))
    };
    site.entries.push(format!("Village(name: \"{OBJECTIVE}\", shape: {shape})"));
}

/// A road in from the attacker's edge, which may cross a stream by a bridge or a pond by a causeway.
pub fn add_road(site: &mut Site) {
    let y = site.lots.between(5.0, site.size.y - 5.0);
    let road = Line::new(Point::new(site.x_at(0.0), y), Point::new(site.x_at(0.4), y));
    let crossing = Point::new(site.x_at(0.27), y);
    let verges = Capsule { spine: road, radius: ROAD_WIDTH / 2.0 };
    if !site.is_free(verges) {
        return;
    }
    let through = listed(&[road.from, road.to]);
    site.entries.push(format!("Road(name: \"{ROAD}\", width: {ROAD_WIDTH}, through: {through})"));
    site.has_road = true;
    let pond = Capsule::disc(crossing, 4.0);
    if site.lots.chance(0.6) {
        add_stream(site, crossing);
    } else if site.lots.chance(0.6) && site.is_free(pond) {
        site.entries.push(format!("Pond(shape: Oval(at: {}, radii: (2.5, 4)))", place(crossing)));
        site.taken.push(pond);
    }
    site.taken.push(verges);
}

fn add_stream(site: &mut Site, crossing: Point) {
    let source = Point::new(crossing.x + site.lots.between(-2.0, 2.0), 0.0);
    let mouth = Point::new(crossing.x + site.lots.between(-2.0, 2.0), site.size.y);
    let course = [source, crossing, mouth];
    site.entries.push(format!("Stream(width: {STREAM_WIDTH}, through: {})", listed(&course)));
    let bridge = site.lots.pick(&["Bridge", "Bridge", "WeakBridge"]);
    site.entries.push(format!("{bridge}(at: {}, size: (4, 3))", place(crossing)));
    site.uneven.extend(legs(&course).map(|spine| Capsule { spine, radius: STREAM_WIDTH / 2.0 }));
}

/// Everything else, for as long as there is room.
pub fn scatter(site: &mut Site) {
    for _ in 0..site.lots.count(2, 4) {
        add_free_wall(site);
    }
    for _ in 0..site.lots.count(0, 2) {
        add_patch(site, "Pond", 3.5);
    }
    for _ in 0..site.lots.count(1, 3) {
        let size = Point::new(site.lots.between(2.2, 4.5), site.lots.between(2.2, 3.2));
        if let Some(at) = site.level_spot(ANYWHERE, size.length() / 2.0) {
            let along = site.lots.direction();
            add_house(site, at, size, along);
        }
    }
    for (kind, chance, largest) in
        [("Hill", 0.5, 4.5), ("Wood", 0.3, 3.5), ("Rough", 0.2, 3.5), ("Mountains", 0.15, 3.5), ("Tower", 0.15, 1.5)]
    {
        if site.lots.chance(chance) {
            add_patch(site, kind, largest);
        }
    }
}

/// A straight length, perhaps with a house against it; an angle; or a lane between two lengths.
fn add_free_wall(site: &mut Site) {
    let half_length = site.lots.between(2.5, 6.0);
    let Some(middle) = site.free_spot(ANYWHERE, half_length) else { return };
    let along = site.lots.direction();
    let kind = if site.lots.chance(0.7) { site.lots.pick(&TALL_WALLS) } else { site.lots.pick(&LOW_WALLS) };
    let wall = Line::new(middle - along * half_length, middle + along * half_length);
    match site.lots.pick(&["plain", "plain", "house", "angle", "lane"]) {
        "angle" => add_wall(site, kind, &[wall.from, middle + along.perp() * half_length * 0.8, wall.to]),
        "lane" => {
            let half_width = along.perp() * site.lots.between(0.7, 2.0);
            for aside in [half_width, -half_width] {
                add_wall(site, kind, &[wall.from + aside, wall.to + aside]);
            }
        }
        style => {
            add_wall(site, kind, &[wall.from, wall.to]);
            if style == "house" && half_length > 4.0 {
                add_house_against(site, wall);
            }
        }
    }
}

fn add_patch(site: &mut Site, kind: &str, largest: f64) {
    let length = site.lots.between(0.6, 1.0) * largest;
    let radii = Point::new(length, length * site.lots.between(0.4, 1.0));
    let Some(at) = site.free_spot(ANYWHERE, length) else { return };
    let along = site.lots.direction();
    let shape = format!("Oval(at: {}, radii: {}, degrees: {})", place(at), place(radii), degrees_of(along));
    site.entries.push(format!("{kind}(shape: {shape})"));
    match kind {
        "Hill" => site.uneven.push(Capsule::disc(at, length)),
        "Wood" | "Rough" => {}
        _ => site.taken.push(Capsule::disc(at, length)),
    }
}
