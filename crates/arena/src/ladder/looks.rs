//! Counting how much an army's play looks like a general's.

use std::collections::BTreeSet;

use adelante_engine::{Battle, Happening, Model, Seat, SideId, UnitId, UnitView, Viewer};
use adelante_geometry::min_by_score;

const FIRST_TURN: u32 = 3;
const ASKEW: f64 = 30.0;

#[derive(Default)]
pub struct Looks {
    /// Steady foot and horse out of doors, counted once a turn; and those of them that faced away from their nearest friend.
    pub facings: usize,
    pub askew: usize,
    /// Troops that came onto the table; and those of them that never fired, fought hand to hand or lost a man.
    pub units: usize,
    pub idlers: usize,
    turn: u32,
    seen: BTreeSet<UnitId>,
}

impl Looks {
    /// It looks at a side's first decision of each turn. Troops on a fort's walls must face all ways, so no siege is counted.
    pub fn watch(&mut self, seat: &Seat, turn: u32, side: SideId) {
        if turn == self.turn || seat.side() != side {
            return;
        }
        self.turn = turn;
        let view = seat.view();
        let is_troops = |unit: &&UnitView| {
            unit.side == side
                && unit.pose().is_some()
                && !unit.is_baggage()
                && unit.figures.iter().any(|it| !it.is_leader)
        };
        self.seen.extend(view.scene.units.iter().filter(is_troops).map(|unit| unit.id));
        if turn < FIRST_TURN || view.ground.walls.iter().any(|wall| wall.kind.is_fort()) {
            return;
        }
        let is_in_line = |unit: &&UnitView| {
            matches!(
                unit.model.stand().map_or(unit.model, |(model, _)| model),
                Model::Foot | Model::Rider | Model::Lancer
            ) && unit.inside.is_none()
                && unit.markers.iter().all(|marker| !marker.badge.is_disaster())
        };
        let poses: Vec<_> =
            view.scene.units.iter().filter(is_troops).filter(is_in_line).filter_map(UnitView::pose).collect();
        for pose in &poses {
            let others = poses.iter().filter(|other| other.at != pose.at);
            if let Some(friend) = min_by_score(others, |other| other.at.distance(pose.at)) {
                self.facings += 1;
                self.askew += usize::from(!friend.facing.is_within(ASKEW, pose.facing));
            }
        }
    }

    pub fn count_fighters(&mut self, battle: &Battle) {
        let mut idlers = self.seen.clone();
        for event in battle.events(Viewer::Umpire) {
            match &event.happening {
                Happening::Fired { unit, .. } | Happening::Lost { unit, .. } => idlers.retain(|idler| idler != unit),
                Happening::Clashed { units } => idlers.retain(|idler| !units.contains(idler)),
                _ => {}
            }
        }
        self.units = self.seen.len();
        self.idlers = idlers.len();
    }
}
