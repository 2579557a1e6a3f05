//! Where a unit in each state goes. The way out itself is found by the retreat that all the games share.

use adelante_tabletop::movement::journey::Facing;
use adelante_tabletop::retreat::{Retreat, Run, WayOut, away_from, ends_nearer_the_enemy};

use super::hiding::Sought;
use super::withdrawal::{Going, Manner, Pinned, Response, Stand};
use crate::charts::Shelter;
use crate::rules::fire::cover::{shelter, shelter_on};
use crate::rules::movement::rate::full_rate;
use crate::rules::prelude::*;

/// A router that cannot make this share of its run is trapped.
const MIN_SHARE_OF_ROUT: f64 = 1.0 / 3.0;
/// How many times a broken unit's run is lengthened for the sake of its last man.
const MAX_LENGTHENINGS: usize = 3;

/// One unit looking for a way back from one danger.
pub struct Search<'a> {
    pub(super) table: &'a Table<'a, 'a>,
    pub(super) charts: &'a Charts,
    profiles: &'a Profiles<'a, 'a>,
    pub(super) unit: &'a Body,
    pub(super) danger: Point,
    pub(super) away: Heading,
    pub(super) is_mob: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        table: &'a Table<'a, 'a>,
        charts: &'a Charts,
        profiles: &'a Profiles<'a, 'a>,
        unit: &'a Body,
        danger: Point,
        is_mob: bool,
    ) -> Self {
        let away = away_from(danger, unit).unwrap_or(table.scenario.side(unit.side).home);
        Self { table, charts, profiles, unit, danger, away, is_mob }
    }

    pub fn go_to_ground(&self, why: Pinned) -> Response {
        Response::GoesToGround { why, goes_prone: self.profiles.is_afoot(self.unit) && self.unit.house.is_none() }
    }

    /// So far away from the danger, by the safest way that is open.
    pub fn driven_back(&self, distance: Inches) -> Response {
        match self.run(distance) {
            Some(run) => goes(run, if self.is_mob { Manner::Runs } else { Manner::FallsBack }),
            None => Response::Stands(Stand::NowhereToGo),
        }
    }

    /// To cover if it has none, or else straight back, unless that is worse than where it is.
    pub fn wavering(&self) -> Response {
        let distance = self.charts.morale.waver_run;
        let cover = shelter(self.table, self.charts, self.unit, self.danger);
        if cover == Shelter::Open {
            let hidden = self.hide(distance, Sought::CoverBehind).or_else(|| self.hide(distance, Sought::CoverInFront));
            if let Some(going) = hidden {
                return Response::Goes(going);
            }
        }
        let is_no_worse = |run: &Run| {
            !ends_nearer_the_enemy(self.table, self.unit, &run.placing)
                && shelter_on(self.table, self.charts, self.unit, run.placing.bases(), self.danger) >= cover
        };
        match self.run(distance) {
            Some(run) if is_no_worse(&run) => goes(run, Manner::Retires),
            _ if cover > Shelter::Open => self.go_to_ground(Pinned::InCover),
            _ => self.go_to_ground(Pinned::MoreDangerBehind),
        }
    }

    /// To dead ground, or until the gap is wide enough; and at least one move.
    pub fn broken(&self, at_least: Inches) -> Response {
        let one_move = full_rate(self.charts, self.profiles, self.unit).each;
        let mut distance = self.short_of_safety(self.unit.bases()).max(one_move).max(at_least);
        if let Some(going) = self.hide(distance, Sought::DeadGround)
            && within(at_least, going.run.path.length())
        {
            return Response::Goes(going);
        }
        let Some(mut run) = self.run(distance) else { return self.go_to_ground(Pinned::NoWayOut) };
        // A mob trails behind its head, so the head goes on until the last man is far enough too.
        for _ in 0..MAX_LENGTHENINGS {
            let short = self.short_of_safety(run.placing.bases()) + self.table.rules.contact;
            if run.meets_edge || !within(distance, run.path.length()) || short <= 0.0 {
                break;
            }
            distance += short;
            let Some(further) = self.run(distance) else { break };
            run = further;
        }
        goes(run, Manner::Runs)
    }

    /// Routers do not stop at the table's edge if they are there already.
    pub fn routed(&self, distance: Inches) -> Option<Response> {
        let retreat = Retreat { min_distance: distance * MIN_SHARE_OF_ROUT, can_leave: true, ..self.retreat(distance) };
        Some(match retreat.search(self.table, self.unit)? {
            WayOut::Runs(run) => goes(run, Manner::Flees),
            WayOut::LeavesTable => Response::Leaves,
        })
    }

    /// Troops who keep their formation keep their faces to the enemy.
    pub(super) fn retreat(&self, distance: Inches) -> Retreat<'static> {
        let plain = if self.is_mob && self.unit.is_body_of_men() {
            Retreat::new(Some(self.away), distance, Formation::Mob, Facing::Onward)
        } else {
            Retreat::new(Some(self.away), distance, self.unit.formation, Facing::Towards(self.danger))
        };
        Retreat { must_keep_away: true, can_climb: self.profiles.can_climb(self.unit), ..plain }
    }

    fn run(&self, distance: Inches) -> Option<Box<Run>> {
        self.retreat(distance).search(self.table, self.unit)?.run()
    }

    /// How much further from the danger a broken unit on these bases would need to be.
    fn short_of_safety(&self, bases: impl IntoIterator<Item = Base>) -> Inches {
        let gap = bases.into_iter().map(|base| base.gap_to_point(self.danger)).fold(f64::INFINITY, f64::min);
        self.charts.morale.break_gap - gap
    }
}

fn goes(run: Box<Run>, manner: Manner) -> Response {
    Response::Goes(Going { run, manner, hiding: None })
}
