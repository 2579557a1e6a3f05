//! How each scored goal stands, and the result that the points give.

use adelante_engine::{Feature, FeatureId, GoalStanding, Ground, SideId, TerrainKind, UnitId, Wall};

use bevy_ecs::prelude::World;

use super::deeds::{Deeds, GoalScored, beaten_of};
use super::{Ending, Goals, TimeUp, Verdict, is_fallen_bridge, is_wiped_out, prize_holder};
use crate::commands::RuleCommands;
use crate::components::Gone;
use crate::table::{Aim, Body, Goal, Quota, Scoring, Table, WinningScore};
use crate::wording::Worded;

/// The goals as they stood when a battle ended.
pub struct FinalScore {
    pub winner: Option<SideId>,
    pub time_up: Option<TimeUp>,
    /// What else ended it, such as an army that was wiped out or beaten.
    pub sudden_end: Option<Box<dyn Worded>>,
    /// Whether the winner has beaten his enemy, and his result counts goals that he has yet to meet.
    pub is_graded_by_the_field: bool,
    /// In the order of the goals.
    pub standings: Vec<GoalStanding>,
}

/// A side's points.
#[derive(Clone, Copy, Default)]
struct Points {
    /// Those that it cannot lose.
    secured: u32,
    now: u32,
    /// The most that it could come to.
    possible: u32,
}

impl Quota {
    /// Whether a unit is one that counts. Baggage and lone leaders count only by name.
    pub fn admits(&self, unit: &Body) -> bool {
        if !self.units.is_empty() {
            return self.units.contains(&unit.id);
        }
        !unit.is_baggage && (unit.piece.is_some() || unit.men.iter().any(|man| !man.is_leader))
    }
}

impl Goals<'_> {
    /// Each scored goal, with its place among them and how it stands.
    pub fn standings<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = (usize, &'a Goal, GoalStanding)> {
        let goals = table.scenario.scoring.iter().flat_map(|scoring| &scoring.goals).enumerate();
        goals.map(|(place, goal)| (place, goal, self.standing(table, place, goal)))
    }

    /// Whether a unit has already counted for a goal.
    pub fn has_counted(&self, goal: usize, unit: UnitId) -> bool {
        self.deeds.as_ref().is_some_and(|deeds| deeds.counted.contains(&(goal, unit)))
    }

    /// How far a goal that goes by steps has got, and how far it must.
    pub fn progress(&self, table: &Table, place: usize, goal: &Goal) -> Option<(usize, usize)> {
        let deeds = self.deeds.as_ref()?;
        match &goal.aim {
            Aim::Exit(_, quota) | Aim::Deliver(_, quota) => Some((deeds.count_for(place), quota.count)),
            Aim::Raze(places) => {
                let razed = places.iter().filter(|place| self.has_razed(table, goal, **place));
                Some((razed.count(), places.len()))
            }
            Aim::Break(units) => Some(beaten_of(table, units, goal.side.enemy())),
            Aim::Losses { percent } => Some((deeds.losses[goal.side.enemy().index()] as usize, *percent as usize)),
            Aim::Hold(_) | Aim::Destroy(_) | Aim::Capture(_) => None,
        }
    }

    /// Who has a prize. A gun that has been overrun is its captor's, though it is off the table.
    pub fn holder_of(&self, prize: &Body) -> Option<SideId> {
        let is_overrun = self.deeds.as_ref().is_some_and(|deeds| deeds.overrun_guns.contains(&prize.id));
        if is_overrun { Some(prize.side.enemy()) } else { prize_holder(prize) }
    }

    /// If it is one side's goal, it does not matter how the place fell.
    fn has_razed(&self, table: &Table, goal: &Goal, place: FeatureId) -> bool {
        let is_own_work = || self.deeds.as_ref().is_some_and(|deeds| deeds.razed.contains(&(goal.side, place)));
        is_destroyed(&table.ground, table.ground.feature(place)) && (!goal.is_shared || is_own_work())
    }

    fn standing(&self, table: &Table, place: usize, goal: &Goal) -> GoalStanding {
        let Some(deeds) = &self.deeds else { return GoalStanding::Open };
        let has_got_away = |unit: &Body| matches!(unit.gone, Some(Gone::Exited | Gone::Left(_)));
        match &goal.aim {
            Aim::Hold(held) if is_fallen_bridge(table.ground.feature(*held)) => GoalStanding::Missed,
            Aim::Hold(held) if self.holders(table).contains(&(*held, Some(goal.side))) => GoalStanding::Held,
            Aim::Exit(_, quota) | Aim::Deliver(_, quota) => {
                // The enemy's baggage may yet be taken.
                let could_count = |unit: &&Body| {
                    unit.is_in_play()
                        && (unit.side == goal.side || unit.is_baggage)
                        && quota.admits(unit)
                        && !self.has_counted(place, unit.id)
                };
                let counted = deeds.count_for(place);
                if counted >= quota.count {
                    GoalStanding::Won
                } else if counted + table.units_and_baggage().filter(could_count).count() < quota.count {
                    GoalStanding::Missed
                } else {
                    GoalStanding::Open
                }
            }
            Aim::Raze(places) if places.iter().all(|it| self.has_razed(table, goal, *it)) => GoalStanding::Won,
            Aim::Raze(places) if places.iter().all(|it| table.ground.feature(*it).ruined) => GoalStanding::Missed,
            Aim::Destroy(id) => match table.unit(*id) {
                unit if unit.gone == Some(Gone::Exited) => GoalStanding::Missed,
                unit if unit.is_wrecked || !unit.is_in_play() && !has_got_away(unit) => GoalStanding::Won,
                _ => GoalStanding::Open,
            },
            Aim::Capture(id) if deeds.overrun_guns.contains(id) => GoalStanding::Won,
            Aim::Capture(id) if deeds.abandoned_guns.iter().any(|it| it.gun == *id) => GoalStanding::Open,
            Aim::Capture(id) => match (prize_holder(table.unit(*id)), table.unit(*id).gone == Some(Gone::Exited)) {
                (Some(holder), true) if holder == goal.side => GoalStanding::Won,
                (Some(holder), false) if holder == goal.side => GoalStanding::Held,
                (Some(_), false) => GoalStanding::Open,
                _ => GoalStanding::Missed,
            },
            Aim::Break(_) | Aim::Losses { .. } if deeds.met.contains(&place) => GoalStanding::Won,
            _ => GoalStanding::Open,
        }
    }

    fn points_of(&self, table: &Table) -> [Points; 2] {
        let mut both = [Points::default(); 2];
        for (_, goal, standing) in self.standings(table) {
            let points = &mut both[goal.side.index()];
            let if_so = |counts: bool| if counts { goal.points } else { 0 };
            points.secured += if_so(standing == GoalStanding::Won);
            points.now += if_so(standing.counts());
            points.possible += if_so(standing != GoalStanding::Missed);
        }
        both
    }

    /// What each side has now.
    pub fn points(&self, table: &Table) -> [u32; 2] {
        self.points_of(table).map(|points| points.now)
    }

    /// Who would win if time were up now.
    pub fn leader(&self, table: &Table) -> Option<SideId> {
        let Some(scoring) = &table.scenario.scoring else {
            let attacker = table.scenario.assault.as_ref()?.attacker;
            let has_every_place = self.control.0.iter().all(|holder| *holder == Some(attacker));
            return Some(if has_every_place { attacker } else { attacker.enemy() });
        };
        let points = self.points_of(table);
        let met = scoring.results.iter().find(|result| points[result.side.index()].now >= result.points);
        met.map(|result| result.side).or_else(|| winner_without_a_result(scoring, points))
    }

    /// The result at the end of a turn, if a result is met, time is up or nothing more can change it.
    pub(super) fn scored_verdict(&self, table: &Table, scoring: &Scoring, time_up: Option<TimeUp>) -> Option<Verdict> {
        let points = self.points_of(table);
        let is_over = time_up.is_some() || self.is_settled(table, scoring, points);
        let mut results = scoring.results.iter().filter(|result| is_over || result.is_immediate);
        if let Some(result) = results.find(|result| points[result.side.index()].now >= result.points) {
            return Some(self.final_score(table, Some(result.side), time_up, wipe_out(table)).graded(&result.grade));
        }
        if !is_over {
            return None;
        }
        let winner = winner_without_a_result(scoring, points);
        let grade = if winner.is_some() { "Victory" } else { "Draw" };
        Some(self.final_score(table, winner, time_up, wipe_out(table)).graded(grade))
    }

    fn is_settled(&self, table: &Table, scoring: &Scoring, points: [Points; 2]) -> bool {
        let is_in_field = |side| table.army(side).any(Body::is_in_play);
        let has_baggage = |side| table.baggage().any(|unit| unit.side == side && unit.is_in_play());
        // A place or a prize can change hands only if its holder's enemy has somebody left.
        let could_change = |goal: &Goal, standing| match standing {
            GoalStanding::Open => is_in_field(goal.side) || has_baggage(goal.side),
            GoalStanding::Held => is_in_field(goal.side.enemy()),
            GoalStanding::Won | GoalStanding::Missed => false,
        };
        if !self.standings(table).any(|(_, goal, standing)| could_change(goal, standing)) {
            return true;
        }
        if scoring.results.is_empty() {
            return !scoring.waits_for_last_turn && uncatchable_side(points).is_some();
        }
        scoring.results.iter().all(|result| points[result.side.index()].possible < result.points)
    }

    /// A game's own way of ending a battle gives way to a result that the beaten side has already earned.
    /// Otherwise the side that has the field is credited with every goal that is still open to it.
    pub fn unless_scored(&self, table: &Table, sudden_end: Verdict) -> Verdict {
        let Some(scoring) = &table.scenario.scoring else { return sudden_end };
        let points = self.points_of(table);
        let has_the_field = |result: &WinningScore| sudden_end.winner == Some(result.side);
        let is_earned = |result: &WinningScore| {
            let own = points[result.side.index()];
            result.points <= if result.is_immediate || has_the_field(result) { own.now } else { own.secured }
        };
        let is_still_open = |result: &WinningScore| result.points <= points[result.side.index()].possible;

        let first_earned = scoring.results.iter().find(|result| is_earned(result));
        let result = match first_earned {
            Some(earned_in_defeat) if !has_the_field(earned_in_defeat) => Some(earned_in_defeat),
            _ => scoring.results.iter().find(|result| has_the_field(result) && is_still_open(result)),
        };
        if let Some(result) = result {
            let is_graded_by_the_field = !is_earned(result);
            let score = self.final_score(table, Some(result.side), None, Some(sudden_end.reason));
            return FinalScore { is_graded_by_the_field, ..score }.graded(&result.grade);
        }

        let winner_on_points = if scoring.results.is_empty() {
            uncatchable_side(points)
        } else if scoring.results.iter().any(has_the_field) {
            // The field is no use to a side that can no longer earn any of its results.
            scoring.otherwise
        } else {
            None
        };
        match winner_on_points {
            Some(winner) => self.final_score(table, Some(winner), None, Some(sudden_end.reason)).graded("Victory"),
            None => sudden_end,
        }
    }

    fn final_score(
        &self,
        table: &Table,
        winner: Option<SideId>,
        time_up: Option<TimeUp>,
        sudden_end: Option<Box<dyn Worded>>,
    ) -> FinalScore {
        let standings = self.standings(table).map(|(.., standing)| standing).collect();
        FinalScore { winner, time_up, sudden_end, is_graded_by_the_field: false, standings }
    }
}

impl FinalScore {
    fn graded(self, grade: &str) -> Verdict {
        Verdict { winner: self.winner, grade: grade.into(), reason: Box::new(self) }
    }
}

/// The side that has secured more points than its enemy could ever have.
fn uncatchable_side(points: [Points; 2]) -> Option<SideId> {
    SideId::BOTH.into_iter().find(|side| points[side.index()].secured > points[side.enemy().index()].possible)
}

fn winner_without_a_result(scoring: &Scoring, points: [Points; 2]) -> Option<SideId> {
    let is_ahead = |side: &SideId| points[side.index()].now > points[side.enemy().index()].now;
    SideId::BOTH.into_iter().find(is_ahead).filter(|_| scoring.results.is_empty()).or(scoring.otherwise)
}

fn wipe_out(table: &Table) -> Option<Box<dyn Worded>> {
    match SideId::BOTH.map(|side| is_wiped_out(table, side)) {
        [true, true] => Some(Box::new(Ending::BothWipedOut)),
        [true, false] => Some(Box::new(Ending::WipedOut(SideId::First))),
        [false, true] => Some(Box::new(Ending::WipedOut(SideId::Second))),
        [false, false] => None,
    }
}

/// Logs, once, each destruction or capture that has come to count for good. Other goals are logged as they are met.
pub fn announce_goals_won(table: Table, goals: Goals, mut commands: RuleCommands) {
    let Some(deeds) = &goals.deeds else { return };
    for (place, goal, standing) in goals.standings(&table) {
        let is_told_here = matches!(goal.aim, Aim::Raze(_) | Aim::Destroy(_) | Aim::Capture(_));
        if is_told_here && standing == GoalStanding::Won && !deeds.met.contains(&place) {
            commands.log(&GoalScored(place));
            commands.queue(move |world: &mut World| world.resource_mut::<Deeds>().met.push(place));
        }
    }
}

/// A wall is destroyed once it has been breached anywhere.
pub fn is_destroyed(ground: &Ground, place: &Feature) -> bool {
    let is_on_it = |breach: &Wall| place.outline.contains(breach.line.middle());
    place.ruined || place.kind == TerrainKind::WallLine && ground.breaches.iter().any(is_on_it)
}
