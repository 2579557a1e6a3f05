//! Finding room beside each unit for what a player would lay there: its pipe cleaners and its dice.

use adelante_engine::{DieView, FigureView, Form, TerrainKind, UnitView, View, Wall};
use adelante_geometry::{Base, BaseSize, Bounds, Heading, Inches, Outline, Point, Pose, Segment};

use super::{cleaners, dice};
use crate::figures::usual_height;
use crate::{Drawing, Style, shapes};

/// How far a kit may stand off its unit.
const STAND_OFFS: [Inches; 6] = [0.25, 0.9, 1.6, 2.6, 4.0, 6.0];
/// Behind, either flank and ahead: degrees from the unit's facing, and the cost in inches of stand-off.
const SIDES: [(f64, f64); 4] = [(180.0, 0.0), (90.0, 1.5), (-90.0, 1.5), (0.0, 4.5)];
/// The cost of an inch along that side, away from the place of choice.
const SLIDING: f64 = 0.2;
/// The cost of covering one figure or one row of another kit.
const PIECE: f64 = 30.0;
/// The cost of lying on a wall or a roof.
const SCENERY: f64 = 6.0;

/// Things laid in rows, the first nearest their unit. Local x runs away from it, and y along the rows.
#[derive(Clone, Copy)]
pub struct Rows {
    pub count: usize,
    /// From one row to the next.
    pub pitch: Inches,
    pub length: Inches,
}

impl Rows {
    /// The local x of one row.
    pub fn x(self, row: usize) -> Inches {
        (row as f64 - (self.count as f64 - 1.0) / 2.0) * self.pitch
    }

    fn half(self) -> Point {
        Point::new(self.count as f64 * self.pitch, self.length) / 2.0
    }

    /// The ground that each row covers.
    fn bases(self, centre: Pose) -> impl Iterator<Item = Base> {
        let size = BaseSize { width: self.pitch, depth: self.length.max(self.pitch) };
        (0..self.count)
            .map(move |row| Base::new(Pose::new(centre.offset(self.x(row), 0.0), centre.facing.left()), size))
    }

    fn bounds(self, centre: Pose) -> Bounds {
        let Point { x, y } = self.half();
        Bounds::of([(x, y), (x, -y), (-x, y), (-x, -y)].map(|(ahead, left)| centre.offset(ahead, left)))
    }
}

/// One unit's pipe cleaners, or one tray of its dice, in place.
pub struct Kit<'a> {
    unit: &'a UnitView,
    /// Its dice; none for pipe cleaners.
    dice: Option<&'a [DieView]>,
    rows: Rows,
    centre: Pose,
}

impl Kit<'_> {
    pub fn drawing(&self) -> Drawing {
        match self.dice {
            Some(dice) => dice::drawing(dice, self.centre),
            None => cleaners::drawing(self.unit, self.centre),
        }
    }

    /// Boxes that cover it closely, however it is turned.
    pub fn rooms(&self) -> impl Iterator<Item = Bounds> {
        let parts = (self.rows.length / 1.5).ceil();
        let centre = self.centre;
        let part = Rows { length: self.rows.length / parts, ..self.rows };
        let length = self.rows.length;
        (0..parts as u32).map(move |n| part.bounds(centre.shifted(0.0, ((f64::from(n) + 0.5) / parts - 0.5) * length)))
    }
}

/// Every kit on the table. Pipe cleaners choose first, so that they keep still as dice come and go.
pub fn kits(view: &View) -> Vec<Kit<'_>> {
    let cleaners = view.scene.units.iter().map(|unit| (unit, None, cleaners::rows(unit)));
    let trays = view.scene.trays.iter();
    let trays = trays.filter_map(|tray| Some((view.unit(tray.unit)?, Some(&tray.dice[..]), dice::rows(&tray.dice))));
    let mut taken: Vec<Base> = view.scene.units.iter().flat_map(|unit| &unit.figures).flat_map(covered_by).collect();
    let mut kits = Vec::new();
    for (unit, dice, rows) in cleaners.chain(trays).filter(|(.., rows)| rows.count > 0) {
        // At opposite ends, which leaves the middle for a leader or a line of retreat.
        let places = places(view, unit, rows, if dice.is_some() { -1.0 } else { 1.0 });
        let Some(centre) = cheapest(view, &taken, rows, places) else { continue };
        taken.extend(rows.bases(centre));
        kits.push(Kit { unit, dice, rows, centre });
    }
    kits
}

/// A figure's base, and the ground that its body is seen against.
fn covered_by(figure: &FigureView) -> [Base; 2] {
    let rise = Style::Modelled.lift((usual_height(figure) - figure.base.size.radius()).max(0.0));
    [figure.base, Base { pose: Pose { at: figure.base.at() + rise, ..figure.base.pose }, ..figure.base }]
}

/// What a kit lies beside, as discs, and the way that it faces: the figures, or a garrison's house.
fn body(view: &View, unit: &UnitView) -> Option<(Vec<(Point, Inches)>, Heading)> {
    let first = unit.figures.first()?;
    let facing = unit.pose().unwrap_or(first.base.pose).facing;
    let Some(house) = unit.inside.map(|house| view.ground.feature(house)) else {
        let ends = |base: Base| [base.spine().from, base.spine().to].map(|end| (end, base.size.radius()));
        return Some((unit.figures.iter().flat_map(covered_by).flat_map(ends).collect(), facing));
    };
    let square = if let Form::Block { centre, .. } = house.form { centre.facing } else { Heading::EAST };
    let facing = square.turned(((facing.degrees() - square.degrees()) / 90.0).round() * 90.0);
    let along = |edge: Segment| (0..8).map(move |step| (edge.at(f64::from(step) / 8.0), 0.15));
    Some((house.outline.edges().flat_map(along).collect(), facing))
}

/// Places all round a unit and on the table, each with its cost. `end` picks the end of choice, by its sign.
fn places(view: &View, unit: &UnitView, rows: Rows, end: f64) -> Vec<(Pose, f64)> {
    let Some((body, facing)) = body(view, unit) else { return Vec::new() };
    let half = rows.half();
    let mut places = Vec::new();
    for (degrees, side_cost) in SIDES {
        let frame = Pose::new(Point::ZERO, facing.turned(degrees));
        let local: Vec<_> = body.iter().map(|(at, radius)| (shapes::local(frame, *at), *radius)).collect();
        let span = Bounds::of(local.iter().flat_map(|(at, radius)| [*at - *radius, *at + *radius]));
        let middle = span.min.y.midpoint(span.max.y);
        let reach = (span.max.y - span.min.y) / 2.0;
        let home = middle + end * (reach - half.y).max(0.0);
        let room = rows.bounds(frame).max + 0.1;
        for y in (-5..=5).map(|step| middle + (reach + half.y) * f64::from(step) / 5.0).chain([home]) {
            // Only those abreast count, so that it lies close to a ragged unit.
            let abreast = local.iter().filter(|(at, radius)| (at.y - y).abs() < half.y + radius + 0.3);
            let Some(edge) = abreast.map(|(at, radius)| at.x + radius).reduce(f64::max) else { continue };
            for stand_off in STAND_OFFS {
                let wanted = frame.offset(edge + stand_off + half.x, y);
                let at = wanted.min(view.ground.size - room).max(room);
                let cost = side_cost + stand_off + SLIDING * (y - home).abs() + at.distance(wanted);
                places.push((Pose::new(at, frame.facing), cost));
            }
        }
    }
    places
}

/// Tags are laid out afresh for every frame, so this stops at the first place that cannot be beaten.
fn cheapest(view: &View, taken: &[Base], rows: Rows, mut places: Vec<(Pose, f64)>) -> Option<Pose> {
    places.sort_by(|a, b| a.1.total_cmp(&b.1));
    let built = || [TerrainKind::House, TerrainKind::Tower].into_iter().flat_map(|kind| view.ground.all(kind));
    let mut best: Option<(Pose, f64)> = None;
    for (place, cost) in places {
        if best.is_some_and(|(_, least)| least <= cost) {
            break;
        }
        let bounds = rows.bounds(place).grown(0.3);
        let covers = |gap: &dyn Fn(&Base) -> Inches| rows.bases(place).any(|row| gap(&row) < 0.08);
        let is_under =
            |base: &&Base| bounds.grown(base.size.reach()).contains(base.at()) && covers(&|it| base.gap_to(it));
        let is_crossed = |wall: &Wall| Bounds::around(wall.line).meets(bounds) && covers(&|it| wall.gap_to(it));
        let is_roof = |roof: &Outline| roof.bounds().meets(bounds) && covers(&|it| roof.gap_to(it));
        let is_on_scenery = view.ground.walls.iter().any(is_crossed) || built().any(|it| is_roof(&it.outline));
        let total = cost + PIECE * taken.iter().filter(is_under).count() as f64 + SCENERY * f64::from(is_on_scenery);
        if best.is_none_or(|(_, least)| total < least) {
            best = Some((place, total));
        }
    }
    best.map(|(place, _)| place)
}
