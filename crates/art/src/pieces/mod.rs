//! What lies on the table besides terrain and troops.

mod cleaners;
mod dice;
mod exits;
mod flags;
mod kit;
mod targets;
mod tokens;

use adelante_engine::{Badge, TokenKind, UnitView, View};
use adelante_geometry::{Base, Point, min_by_score};

pub(crate) use cleaners::{RED, YELLOW};
pub(crate) use flags::{entries, flags};
pub(crate) use kit::{Kit, kits};
pub use tokens::token;

use crate::clouds::{SOOT, flames, plume};
use crate::shapes::footprint;
use crate::{Drawing, Rgba, Style};

/// What troops stand on: craters, a ring round each leader who stands apart, and arrows where units enter and leave.
pub fn under_troops(view: &View) -> Drawing {
    let arrows = entries(view).into_iter().map(|entry| entry.drawing()).chain(exits::arrows(view));
    let craters =
        view.scene.tokens.iter().filter(|it| it.kind == TokenKind::Crater).map(|it| token(it, &view.scenario));
    let plinths = view.scene.units.iter().filter(|unit| unit.inside.is_none()).flat_map(lone_leaders).map(plinth);
    craters.chain(arrows).chain(plinths).collect::<Drawing>().clipped(view.ground.bounds())
}

/// What no roof or tree may hide: mines, fires and other tokens, pipe cleaners and dice, and a flag on each objective.
pub fn over_troops(view: &View, style: Style) -> Drawing {
    let tokens = view.scene.tokens.iter().filter(|it| it.kind != TokenKind::Crater).map(|it| token(it, &view.scenario));
    let mut drawing = tokens.collect::<Drawing>().clipped(view.ground.bounds());
    for unit in &view.scene.units {
        let Some(heart) = heart(unit).map(|heart| heart + style.lift(0.9)) else { continue };
        if unit.markers.iter().any(|marker| marker.badge == Badge::Fire) {
            drawing.add(flames(heart, 0.8));
        } else if unit.is_wrecked() {
            drawing.add(plume(heart, 0.8, SOOT));
        }
    }
    let kits = kits(view).into_iter().map(|kit| kit.drawing());
    let roundels = [targets::demolitions(view), targets::destinations(view)].concat();
    drawing.add(kits.chain(roundels).chain(flags(view).iter().map(flags::Flag::drawing)).collect());
    drawing
}

/// One of each sign that a map's key should explain, in its place and with its meaning.
pub fn signs(view: &View) -> Vec<(&'static str, Drawing)> {
    let entry = entries(view).first().map(|entry| ("Entry", entry.drawing()));
    let flag = flags(view).first().map(|flag| ("Objective, in its holder's colour", flag.drawing()));
    let exit = exits::arrows(view).into_iter().next().map(|arrow| ("Exit", arrow));
    let dummy = view.scene.tokens.iter().find(|token| matches!(token.kind, TokenKind::Dummy(_)));
    let dummy = dummy.map(|dummy| ("Hidden troops, or none", token(dummy, &view.scenario)));
    let demolition = targets::demolitions(view).into_iter().next().map(|sign| ("To be destroyed", sign));
    let destination = targets::destinations(view).into_iter().next().map(|sign| ("Destination", sign));
    [entry, exit, flag, demolition, destination, dummy].into_iter().flatten().collect()
}

/// The middle of a unit's gun or vehicle, or else of its first figure.
fn heart(unit: &UnitView) -> Option<Point> {
    min_by_score(&unit.figures, |figure| -figure.base.size.reach()).map(|figure| figure.base.at())
}

fn lone_leaders(unit: &UnitView) -> impl Iterator<Item = &Base> {
    let is_apart = |base: &&Base| unit.figures.iter().all(|other| other.is_leader || other.base.gap_to(base) > 0.2);
    unit.figures.iter().filter(|figure| figure.is_leader).map(|figure| &figure.base).filter(is_apart)
}

/// A gold ring round a base: from across the table, one figure alone is easily missed.
fn plinth(base: &Base) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.solid(footprint(base, 0.1), Rgba::hex(0xffd54a), 0.04);
    drawing
}
