//! Finding room: each label in turn takes the cheapest of about a hundred places.

use adelante_engine::{Building, Feature, FigureView, TerrainKind, UnitId, View};
use adelante_geometry::{Base, Bounds, Inches, Indexed, Point, Segment, centroid, min_by_score};

use super::{Label, pixel};
use crate::figures::usual_height;
use crate::shapes::towards;
use crate::{Style, pieces};

/// What it costs to cover a square pixel of troops or text, against a pixel's distance from home.
const TROOPS_OR_TEXT: f64 = 2.0;
/// What it costs to cover any of them at all: more than any distance.
const BARRED: f64 = 1e6;
/// What it costs to cover a square pixel of buildings and the like, which can be made out from what is left.
const SCENERY: f64 = 0.07;
/// The same for what a tag is there to explain.
const MEASUREMENT: f64 = 0.3;
/// Covering anything at all counts as this many square pixels more.
const NIBBLE: f64 = 30.0;
/// What it costs to stand as close to another unit as to one's own.
const AMBIGUITY: f64 = 18.0;
/// What it is worth for a label to stay where it was.
const HABIT: f64 = 10.0;
/// How far, in pixels, a label may stand off.
const STAND_OFFS: [f64; 7] = [3.0, 14.0, 28.0, 46.0, 70.0, 100.0, 140.0];
/// The gap, in pixels, beyond which it needs a leader.
const ADRIFT: f64 = 10.0;

/// What is on the table so far, each with the cost of covering it.
pub struct Layout {
    /// Every figure. There may be thousands.
    troops: Indexed<Bounds>,
    /// Everything else.
    taken: Vec<(Bounds, f64)>,
    table: Bounds,
    /// Where each unit's label was before, and how wide.
    earlier: Vec<(UnitId, Point, f64)>,
    /// The size of a pixel.
    pub pixel: Inches,
}

impl Layout {
    pub fn new(view: &View, style: Style, pixels_per_inch: f64) -> Self {
        use TerrainKind::{Bridge, House, Tower, Village, WeakBridge};
        let figures = view.scene.units.iter().flat_map(|unit| &unit.figures);
        let troops = figures.map(|figure| room_for(figure, style)).collect();
        let tokens = view.scene.tokens.iter().map(|token| Bounds::of([token.at]).grown(0.6));
        let flags = pieces::flags(view).into_iter().map(|flag| flag.bounds());
        let arrows = pieces::entries(view).into_iter().map(|entry| entry.drawing().bounds());
        let kits = pieces::kits(view);
        let kits = kits.iter().flat_map(pieces::Kit::rooms);
        let built = view.ground.features.iter().filter(|it| matches!(it.kind, House | Tower | Bridge | WeakBridge));
        let limits = view.ground.all(Village).flat_map(|village| village.outline.edges());
        let lines =
            view.ground.walls.iter().map(|wall| wall.line).chain(limits).map(|line| Bounds::around(line).grown(0.2));
        let scenery =
            built.map(|feature| room_for_building(feature, style)).chain(lines).map(|bounds| (bounds, SCENERY));
        let pieces = tokens.chain(flags).chain(arrows).chain(kits);
        let pieces = pieces.map(|bounds| (bounds, TROOPS_OR_TEXT));
        Self {
            taken: pieces.chain(scenery).collect(),
            troops,
            earlier: Vec::new(),
            table: view.ground.bounds(),
            pixel: pixel(pixels_per_inch),
        }
    }

    pub fn following(self, earlier: &[Label]) -> Self {
        Self { earlier: earlier.iter().filter_map(|it| Some((it.unit?, it.centre, it.size.x))).collect(), ..self }
    }

    /// Where a unit's label was, or with either end where that was. They cost only their distance from the unit.
    fn old_places(&self, label: &Label, things: &[Bounds]) -> Vec<(Point, f64)> {
        let Some((_, centre, width)) = self.earlier.iter().find(|(unit, ..)| Some(*unit) == label.unit) else {
            return Vec::new();
        };
        let priced = |end: f64| {
            let place = *centre + Point::X * end * (label.size.x - width) * self.pixel / 2.0;
            let gaps = things.iter().map(|thing| self.link(&Label { centre: place, ..label.clone() }, *thing).length());
            let gap = gaps.fold(f64::INFINITY, f64::min) / self.pixel;
            (gap < STAND_OFFS[5]).then_some((place, gap.max(STAND_OFFS[0]) - HABIT))
        };
        [0.0, -1.0, 1.0].into_iter().filter_map(priced).collect()
    }

    /// Keeps later labels off this one.
    pub fn reserve(&mut self, label: &Label) {
        self.taken.push((self.room(label, label.centre).grown(2.0 * self.pixel), TROOPS_OR_TEXT));
    }

    /// Keeps later labels off something else.
    pub fn bar(&mut self, room: Bounds) {
        self.taken.push((room, TROOPS_OR_TEXT));
    }

    /// Keeps later labels off a sign or part of a measurement, unless they would have to go far.
    pub fn spare(&mut self, room: Bounds) {
        self.taken.push((room, MEASUREMENT));
    }

    /// Puts a label next to some things, for choice on the side that `prefer` points to, if there is room.
    pub fn beside(&mut self, label: Label, things: &[Bounds], prefer: Point) -> Option<Label> {
        let mut places = [self.old_places(&label, things), self.places_round(&label, things, prefer)].concat();
        self.drop_barred(&label, &mut places);
        // Close by a neighbour, it might be taken for that neighbour's.
        for (place, cost) in &mut places {
            let room = self.room(&label, *place).grown(ADRIFT * self.pixel);
            if self.troops.any_near(room, |other| !things.contains(other)) {
                *cost += AMBIGUITY;
            }
        }
        let mut label = self.if_room(label, &places)?;
        let ends = things.iter().map(|thing| self.link(&label, *thing));
        label.leader = min_by_score(ends, |line| line.length()).filter(|line| line.length() > ADRIFT * self.pixel);
        self.taken.extend(label.leader.map(|line| (Bounds::around(line).grown(self.pixel), SCENERY * 5.0)));
        Some(label)
    }

    /// Leaves a label where it is if it can, and otherwise as near as it can.
    pub fn near(&mut self, mut label: Label) -> Label {
        // A long range may end far beyond the table, where all places would come to the same one.
        label.centre = label.centre.min(self.table.max).max(self.table.min);
        let spot = Bounds::of([label.centre]);
        let mut places = vec![(label.centre, -10.0)];
        places.extend(self.places_round(&label, &[spot], Point::Y));
        // Long labels about one spot can only be stacked.
        let step = label.size + 5.0;
        let first = self.on_table(&label, label.centre);
        let stack = (-8..=8).flat_map(|row| [-1.0, 0.0, 1.0].map(|column| Point::new(column, f64::from(row)) * step));
        places.extend(stack.map(|shift| (first + shift * self.pixel, 10.0 + shift.length() * 1.1)));
        let mut label = self.settle(label, &places);
        label.leader = Some(self.link(&label, spot)).filter(|line| line.length() > ADRIFT * self.pixel);
        label
    }

    /// Puts a label at the best of some places, each with its own cost, unless all would cover troops or text.
    pub fn if_room(&mut self, mut label: Label, places: &[(Point, f64)]) -> Option<Label> {
        label.centre = self.best(&label, places).filter(|(_, covering)| *covering < BARRED)?.0;
        self.reserve(&label);
        Some(label)
    }

    /// Places all round some things, just clear of them and further out, with their costs.
    pub fn places_round(&self, label: &Label, things: &[Bounds], prefer: Point) -> Vec<(Point, f64)> {
        let middle = centroid(things.iter().map(|thing| thing.min.midpoint(thing.max))).unwrap_or(label.centre);
        let half = label.size * self.pixel / 2.0;
        let mut places = Vec::new();
        for way in (0..16).map(|step| towards(22.5 * f64::from(step))) {
            for stand_off in STAND_OFFS {
                let reach = half + stand_off * self.pixel;
                let out = things.iter().map(|thing| exit(middle, way, thing.min - reach, thing.max + reach));
                let distance = out.fold(0.0, f64::max);
                let cost = stand_off + 0.12 * distance / self.pixel + 5.0 * (1.0 - way.dot(prefer));
                places.push((middle + way * distance, cost));
            }
        }
        places
    }

    fn settle(&mut self, mut label: Label, places: &[(Point, f64)]) -> Label {
        label.centre = self.best(&label, places).map_or(label.centre, |(centre, _)| centre);
        self.reserve(&label);
        label
    }

    /// The cheapest place, once moved onto the table, and the cost of what it covers there.
    fn best(&self, label: &Label, places: &[(Point, f64)]) -> Option<(Point, f64)> {
        let margin = (label.size / 2.0 + 3.0) * self.pixel;
        let on_table = |place: Point| self.on_table(label, place);
        let region = Bounds::of(places.iter().map(|(place, _)| on_table(*place))).grown(margin.max_element());
        let nearby: Vec<_> = self.taken.iter().copied().filter(|(thing, _)| thing.meets(region)).collect();
        let priced = places.iter().map(|&(place, cost)| {
            let room = self.room(label, on_table(place));
            let covered = |(thing, price): (Bounds, f64)| {
                let shared = shared_by(room, thing) / self.pixel;
                let bar = if price == TROOPS_OR_TEXT { BARRED } else { 0.0 };
                if shared.min_element() > 0.0 { (shared.element_product() + NIBBLE) * price + bar } else { 0.0 }
            };
            let troops = self.troops.near(room).map(|figure| (*figure, TROOPS_OR_TEXT));
            let covering = troops.chain(nearby.iter().copied()).map(covered).sum::<f64>();
            (on_table(place), covering, cost + covering)
        });
        min_by_score(priced, |(.., total)| *total).map(|(place, covering, _)| (place, covering))
    }

    /// Leaves out the places that would cover troops or text. On a crowded table that is nearly all, so few need pricing.
    fn drop_barred(&self, label: &Label, places: &mut Vec<(Point, f64)>) {
        let room_at = |place: Point| self.room(label, self.on_table(label, place));
        let region = Bounds::of(places.iter().map(|(place, _)| room_at(*place)).flat_map(|room| [room.min, room.max]));
        let barring = self.taken.iter().filter(|(thing, price)| *price == TROOPS_OR_TEXT && thing.meets(region));
        let barring: Vec<Bounds> = barring.map(|(thing, _)| *thing).collect();
        places.retain(|(place, _)| {
            let room = room_at(*place);
            let is_covered = |thing: &Bounds| thing.meets(room) && shared_by(room, *thing).min_element() > 0.0;
            !barring.iter().any(is_covered) && !self.troops.any_near(room, is_covered)
        });
    }

    /// The nearest place at which all of a label is on the table.
    fn on_table(&self, label: &Label, place: Point) -> Point {
        let margin = (label.size / 2.0 + 3.0) * self.pixel;
        place.min(self.table.max - margin).max(self.table.min + margin)
    }

    fn room(&self, label: &Label, centre: Point) -> Bounds {
        let half = label.size * self.pixel / 2.0;
        Bounds { min: centre - half, max: centre + half }
    }

    /// The short way from a label's edge to a thing.
    fn link(&self, label: &Label, thing: Bounds) -> Segment {
        let room = self.room(label, label.centre);
        let middle = thing.min.midpoint(thing.max);
        let from = middle.max(room.min).min(room.max);
        Segment::new(from, middle.move_towards(from, (thing.max - thing.min).min_element() / 2.0))
    }
}

/// The box round a base.
pub fn room_of(base: &Base) -> Bounds {
    Bounds::around(base.spine()).grown(base.size.radius())
}

/// The box round a figure and its base.
pub fn room_for(figure: &FigureView, style: Style) -> Bounds {
    let base = room_of(&figure.base);
    Bounds { max: base.max + style.lift((usual_height(figure) - figure.base.size.radius()).max(0.0)), ..base }
}

/// The box round a building or a bridge.
pub fn room_for_building(feature: &Feature, style: Style) -> Bounds {
    let height = match feature.kind {
        _ if feature.ruined => 0.5,
        TerrainKind::Tower => 3.0,
        TerrainKind::House if matches!(feature.building, Building::Church | Building::Mine) => 3.0,
        TerrainKind::House => 1.4,
        _ => 0.7,
    };
    let plan = feature.outline.bounds();
    let piers = if feature.is_bridge() { 0.6 } else { 0.0 };
    Bounds { min: plan.min - style.lift(piers), max: plan.max + style.lift(height) }
}

/// The width and height of what two boxes share. One is not positive if they share nothing.
fn shared_by(one: Bounds, other: Bounds) -> Point {
    one.max.min(other.max) - one.min.max(other.min)
}

/// How far along a ray it leaves a box; zero if it misses.
fn exit(from: Point, way: Point, min: Point, max: Point) -> Inches {
    let to_min = (min - from) / way;
    let to_max = (max - from) / way;
    let enters = to_min.min(to_max).max_element();
    let leaves = to_min.max(to_max).min_element();
    if enters <= leaves { leaves.max(0.0) } else { 0.0 }
}
