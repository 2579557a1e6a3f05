//! What one unit can see of a target, past the ground and the troops between them.

use std::cell::Cell;

use adelante_engine::{Feature, Screen, SideId, Sightlines, UnitId, Viewpoint, Wall};
use adelante_geometry::formation::ELBOW_ROOM;
use adelante_geometry::{Base, Inches, Segment, within};

use super::target::Target;
use crate::manning::manned_walls;
use crate::table::{BOX_SLACK, Body, Table, box_round};

/// Nobody fires over friends who are this near to his target.
const TOO_NEAR_TARGET: Inches = 2.0;
/// A line that ends this near to a town is drawn to it, and not across it.
const TOWN_EDGE: Inches = 0.1;

/// All that could come between one unit and one target.
pub struct Sight<'a> {
    ground: Sightlines<'a>,
    screens: Vec<&'a Body>,
    last_screen: Cell<Option<&'a Body>>,
    /// The side that is firing, if this is a line of fire.
    firing_side: Option<SideId>,
    /// The towns that have a garrison.
    towns: Vec<&'a Feature>,
    manned_by_watcher: Vec<Wall>,
    manned_by_target: Vec<Wall>,
}

impl<'a> Sight<'a> {
    /// Formed troops and vehicles block sight. Nobody fires through his own side, however loosely it stands.
    pub fn new(table: &'a Table, from: &Body, target: &Target, is_firing: bool) -> Self {
        let area = from.extent(&table.ground).joined(target.bounds()).grown(0.5);
        let is_party = |id: UnitId| id == from.id || Some(id) == target.unit;
        let screens = table.near(area).filter(|other| {
            other.bounds.meets(area)
                && other.is_present()
                && other.house.is_none()
                && !(is_party(other.id) || other.towed_by.is_some())
                && (other.blocks_sight() || is_firing && other.side == from.side)
        });
        Self {
            firing_side: is_firing.then_some(from.side),
            towns: table.held_towns(area),
            ground: Sightlines::new(&table.ground, area),
            screens: screens.collect(),
            last_screen: Cell::new(None),
            manned_by_watcher: manned_walls(table, from),
            manned_by_target: target.manned.clone(),
        }
    }

    /// For a watcher who mans other walls than his bases stand at.
    pub fn manning(self, walls: Vec<Wall>) -> Self {
        Self { manned_by_watcher: walls, ..self }
    }

    /// The same as [`Self::blocker`], but it may name any of several that are in the way. It looks first at the troops
    /// who blocked the last line, since they usually block the next.
    pub fn any_blocker(&self, eye: &Base, mark: &Base) -> Option<Screen<'a>> {
        if let Some(last) = self.last_screen.get() {
            let from = Viewpoint::new(*eye, &self.manned_by_watcher);
            let to = Viewpoint::new(*mark, &self.manned_by_target);
            if let Some(screen) = self.ground.blocker_among(from, to, last.bases().map(|base| (last.id, base))) {
                return Some(screen);
            }
        }
        let screen = self.blocker(eye, mark)?;
        if let Screen::Troops(unit) = screen {
            self.last_screen.set(self.screens.iter().copied().find(|screen| screen.id == unit));
        }
        Some(screen)
    }

    /// What hides one of the target's marks from one of the watcher's figures or loopholes.
    pub fn blocker(&self, eye: &Base, mark: &Base) -> Option<Screen<'a>> {
        let line = Segment::new(eye.at(), mark.at());
        let is_crossed = |other: &&&Body| other.bounds.grown(ELBOW_ROOM + BOX_SLACK).is_crossed_by(line);
        let crossed = self.screens.iter().filter(is_crossed);
        let from = Viewpoint::new(*eye, &self.manned_by_watcher);
        let to = Viewpoint::new(*mark, &self.manned_by_target);
        let troops = crossed.clone().flat_map(|other| other.bases().map(|base| (other.id, base)));
        if let Some(screen) = self.ground.blocker_among(from, to, troops) {
            return Some(screen);
        }
        let is_at_risk = |base: Base| base.crowds(mark, TOO_NEAR_TARGET) && base.gap_to_segment(line) < ELBOW_ROOM;
        let mut friends = crossed.filter(|other| Some(other.side) == self.firing_side);
        if let Some(friend) = friends.find(|friend| friend.bases().any(is_at_risk)) {
            return Some(Screen::Troops(friend.id));
        }
        self.towns.iter().copied().find(|town| lies_across(town, line)).map(Screen::Terrain)
    }
}

fn lies_across(town: &Feature, line: Segment) -> bool {
    let has_an_end = [line.from, line.to].into_iter().any(|end| town.outline.is_near_point(TOWN_EDGE, end));
    !has_an_end && town.outline.meets(line)
}

pub(crate) fn is_roughly_within(table: &Table, from: &Body, limit: Inches, target: &Target) -> bool {
    from.extent(&table.ground).grown(limit + BOX_SLACK).meets(box_round(target.marks.iter().copied()))
}

/// Whether any figure of a unit is within `limit` of a target and can see it, whichever way he faces.
pub fn sees(table: &Table, observer: &Body, target: &Target, limit: Inches) -> bool {
    if !is_roughly_within(table, observer, limit, target) {
        return false;
    }
    let sight = Sight::new(table, observer, target, false);
    let eyes = Target::standing(table, observer).map(|own| own.marks).unwrap_or_default();
    let is_seen = |eye: &Base, mark: &Base| within(eye.gap_to(mark), limit) && sight.any_blocker(eye, mark).is_none();
    eyes.iter().any(|eye| target.marks.iter().any(|mark| is_seen(eye, mark)))
}
