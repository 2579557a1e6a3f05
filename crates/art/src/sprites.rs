//! Putting troops and scenery in the order that they are painted in, with nothing hiding the troops.

use adelante_engine::{FeatureId, TerrainKind, TokenKind, UnitId, View};
use adelante_geometry::{Bounded, Bounds, Inches, Indexed, Outline, Point, Segment, min_by_score};

use crate::figures::{self, Activity, Figure, Miniature};
use crate::scenery::{Piece, Prop, Scenery};
use crate::{Drawing, Style};

/// The opacity of scenery that has troops behind it.
const FADED: f64 = 0.42;
/// The fallen are faint, so as not to be taken for men who are lying down.
const FALLEN: f64 = 0.72;
/// A figure is hidden if scenery covers it at this share of its height.
const CHEST: f64 = 0.52;
/// How far to either side of where it stands a figure's body may reach.
const GIRTH: Inches = 0.45;

/// Something that is drawn once and stamped wherever it stands. Equal sprites draw alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// A man, a horse, a gun or a vehicle.
    Miniature(Miniature),
    /// A piece of scenery.
    Prop(Prop),
}

impl Sprite {
    /// With its shadow, and with as much detail as this scale can show.
    pub fn drawing(&self, style: Style, pixels_per_inch: f64) -> Drawing {
        match self {
            Self::Miniature(miniature) => miniature.drawing(style, pixels_per_inch),
            Self::Prop(prop) => prop.drawing(style, pixels_per_inch),
        }
    }
}

/// A sprite in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// What is drawn.
    pub sprite: Sprite,
    /// Where its origin is.
    pub at: Point,
    /// From 0 to 1.
    pub opacity: f64,
}

impl Placed {
    fn figure(Figure { miniature, at }: Figure) -> Self {
        Self { sprite: Sprite::Miniature(miniature), at, opacity: 1.0 }
    }

    fn prop(prop: &Prop, at: Point) -> Self {
        Self { sprite: Sprite::Prop(prop.clone()), at, opacity: 1.0 }
    }

    /// A box that holds it and its shadow, found without drawing it.
    pub fn bounds(&self) -> Bounds {
        let own = match &self.sprite {
            Sprite::Miniature(miniature) => miniature.bounds(),
            Sprite::Prop(prop) => prop.bounds(),
        };
        Bounds { min: own.min + self.at, max: own.max + self.at }
    }
}

/// A table's sprites, each list in the order of painting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrangement {
    /// Bridge decks, floors, ruins and the fallen. Trays go over them.
    pub lying: Vec<Placed>,
    /// Troops and scenery, from north to south.
    pub standing: Vec<Placed>,
}

/// The miniatures of every unit, each doing what it is said to be.
pub fn troops(view: &View, activity: impl Fn(UnitId) -> Option<Activity>) -> Vec<Figure> {
    view.scene.units.iter().flat_map(|unit| figures::figures(unit, view, activity(unit.id))).collect()
}

/// One of what stands, on its way to being sorted.
struct Upright {
    placed: Placed,
    foot: Point,
    /// Its place in the order: its own northing, unless a large thing beside it says otherwise.
    rank: f64,
    /// The spot that must be seen, if it is troops.
    chest: Option<Point>,
}

impl Scenery {
    /// The scenery with a view's fallen and abandoned guns, and with some troops.
    pub fn arrange(&self, view: &View, troops: &[Figure], style: Style) -> Arrangement {
        let garrisons = view.scene.units.iter().filter(|unit| !unit.figures.is_empty());
        let held: Vec<FeatureId> = garrisons.filter_map(|unit| unit.inside).collect();
        let mut lying = Vec::from_iter(self.lying.iter().map(|prop| Placed::prop(prop, Point::ZERO)));
        let mut pieces = Vec::new();
        for piece in &self.standing {
            let opened = piece.opened.as_ref().filter(|opened| held.contains(&opened.house));
            lying.extend(opened.map(|opened| Placed::prop(&opened.floor, Point::ZERO)));
            let piece = opened.map_or(piece, |opened| &opened.far_walls);
            match style {
                Style::Modelled => pieces.push(piece),
                // From above, scenery is all under the troops and their trays.
                Style::Plan => lying.push(Placed::prop(&piece.prop, piece.at)),
            }
        }
        for fallen in &view.fallen {
            if view.ground.find(TerrainKind::House, fallen.at).is_none_or(|house| held.contains(&house.id)) {
                lying.push(Placed { opacity: FALLEN, ..Placed::figure(figures::fallen(fallen, view)) });
            }
        }

        let guns = view.scene.tokens.iter().filter(|token| token.kind == TokenKind::AbandonedGun);
        let figures = troops.iter().copied().chain(guns.map(|gun| figures::abandoned_gun(gun.at)));
        let mut uprights = Vec::from_iter(pieces.iter().map(|piece| upright_piece(piece)));
        uprights.extend(figures.map(|figure| upright_figure(figure, style)));
        rank_round_large_pieces(&pieces, &mut uprights);
        fade_what_hides_troops(&pieces, &mut uprights);
        uprights.sort_by(|a, b| b.rank.total_cmp(&a.rank).then(b.foot.y.total_cmp(&a.foot.y)));
        Arrangement { lying, standing: uprights.into_iter().map(|upright| upright.placed).collect() }
    }
}

fn upright_piece(piece: &Piece) -> Upright {
    let foot = Point::new(piece.at.x + piece.prop.silhouette().centre().x, piece.northing);
    Upright { placed: Placed::prop(&piece.prop, piece.at), foot, rank: piece.northing, chest: None }
}

fn upright_figure(figure: Figure, style: Style) -> Upright {
    let chest = figure.at + style.lift(figure.miniature.height() * CHEST);
    Upright { placed: Placed::figure(figure), foot: figure.at, rank: figure.at.y, chest: Some(chest) }
}

/// A man at the corner of a slanting house may be north of its middle and yet in front of it.
fn rank_round_large_pieces(pieces: &[&Piece], uprights: &mut [Upright]) {
    const NEAR: Inches = 3.0;
    const HAIR: f64 = 1e-6;
    let is_small = |index: usize| pieces.get(index).is_none_or(|piece| piece.footprint.is_none());
    for (piece, footprint) in pieces.iter().filter_map(|piece| Some((piece, piece.footprint.as_ref()?))) {
        let near = footprint.bounds().grown(NEAR);
        for (_, upright) in
            uprights.iter_mut().enumerate().filter(|(index, it)| near.contains(it.foot) && is_small(*index))
        {
            if footprint.contains(upright.foot) || meets_going(footprint, upright.foot, NEAR) {
                upright.rank = upright.rank.min(piece.northing - HAIR);
            } else if meets_going(footprint, upright.foot, -NEAR) {
                upright.rank = upright.rank.max(piece.northing + HAIR);
            }
        }
    }
}

/// Whether a figure would run into an outline if it went so far north.
fn meets_going(outline: &Outline, from: Point, north: Inches) -> bool {
    let lanes = [0.0, -GIRTH, GIRTH].map(|aside| from + Point::X * aside);
    lanes
        .into_iter()
        .any(|start| !outline.contains(start) && outline.meets(Segment::new(start, start + Point::Y * north)))
}

/// The part of a figure that must be seen.
struct Chest {
    at: Point,
    rank: f64,
}

impl Bounded for Chest {
    fn bounds(&self) -> Bounds {
        Bounds { min: self.at, max: self.at }
    }
}

/// The pieces come first among the uprights.
fn fade_what_hides_troops(pieces: &[&Piece], uprights: &mut [Upright]) {
    let chests: Indexed<Chest> =
        uprights.iter().filter_map(|it| Some(Chest { at: it.chest?, rank: it.rank })).collect();
    for (piece, upright) in pieces.iter().zip(uprights).filter(|(piece, _)| !piece.is_openwork) {
        let silhouette = piece.prop.silhouette();
        let covered = Bounds { min: silhouette.bounds().min + piece.at, max: silhouette.bounds().max + piece.at };
        if chests.any_near(covered, |chest| chest.rank > upright.rank && silhouette.contains(chest.at - piece.at)) {
            upright.placed.opacity = FADED;
        }
    }
}

/// The unit whose figure is seen at a spot: of several, the one in front.
pub fn unit_seen_at(view: &View, style: Style, spot: Point) -> Option<UnitId> {
    const REACH: Inches = 5.0;
    let mut seen = Vec::new();
    for unit in &view.scene.units {
        if unit.figures.iter().any(|figure| figure.base.at().distance(spot) < REACH) {
            let covering = figures::figures(unit, view, None).into_iter().filter(|figure| covers(figure, style, spot));
            seen.extend(covering.map(|figure| (unit.id, figure.at.y)));
        }
    }
    min_by_score(seen, |(_, northing)| *northing).map(|(unit, _)| unit)
}

fn covers(figure: &Figure, style: Style, spot: Point) -> bool {
    let (spine, girth) = figure.miniature.spine();
    let rise = style.lift((figure.miniature.height() - girth).max(0.0));
    // Anything that covers the spot stands on the line that runs down from it.
    spine.distance_to(Segment::new(spot - figure.at, spot - figure.at - rise)) <= girth
}
