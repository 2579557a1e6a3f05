//! Who holds what, and how a battle ends.

mod deeds;
mod guns;
mod score;

use adelante_engine::RegisterSaved;
use adelante_engine::{Feature, FeatureId, Form, Outcome, SideId, TerrainKind, TurnWord, UnitId};
use adelante_geometry::{Base, Inches, within};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
pub use deeds::{Deeds, GoalScored, LossesInPercent, men_lost, note_men_at_start, tally};
pub use guns::{AbandonedGun, AbandonedGunTaken, GUN_RADIUS, GunOverrun, take_abandoned_guns};
pub use score::is_destroyed;
pub use score::{FinalScore, announce_goals_won};
use serde::{Deserialize, Serialize};

use crate::commands::RuleCommands;
use crate::components::Gone;
use crate::sequence::LastActiveTurn;
use crate::table::{BOX_SLACK, Body, ScenarioFacts, Table};
use crate::terrain::doors::is_walled_off;
use crate::wording::Worded;

/// Who holds each of the places that are being fought for.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control(pub Vec<Option<SideId>>);

pub struct PlaceTaken {
    pub side: SideId,
    pub place: FeatureId,
}

pub struct BattleEnded<'a>(pub &'a Outcome);

/// A result that has yet to be worded.
pub struct Verdict {
    pub winner: Option<SideId>,
    /// The kind of result: "Total victory".
    pub grade: String,
    pub reason: Box<dyn Worded>,
}

/// The reasons for a result that any game may have.
pub enum Ending {
    BothWipedOut,
    WipedOut(SideId),
    /// Nothing was being fought for, and both sides are left.
    Stalemate(TimeUp),
    PlacesTaken {
        side: SideId,
        places: Vec<FeatureId>,
        prizes: Vec<UnitId>,
    },
    PlacesHeld {
        side: SideId,
        places: Vec<FeatureId>,
        time_up: TimeUp,
    },
}

/// Why there is no more time.
#[derive(Clone, Copy)]
pub enum TimeUp {
    LastTurn { word: TurnWord, turn: u32 },
    Standstill { word: TurnWord, turns: u8 },
}

impl Verdict {
    pub fn won(winner: SideId, reason: impl Worded) -> Self {
        Self { winner: Some(winner), grade: "Victory".into(), reason: Box::new(reason) }
    }

    pub fn drawn(reason: impl Worded) -> Self {
        Self { winner: None, grade: "Draw".into(), reason: Box::new(reason) }
    }

    pub fn end_battle(self, commands: &mut RuleCommands) {
        let outcome = Outcome { winner: self.winner, grade: self.grade, reason: self.reason.words(&commands.names) };
        commands.log(&BattleEnded(&outcome));
        commands.insert_resource(outcome);
    }
}

pub fn plugin(world: &mut World) {
    let facts = world.resource::<ScenarioFacts>();
    let defender = facts.assault.as_ref().map(|assault| assault.attacker.enemy());
    world.insert_resource(Control(vec![defender; facts.places.len()]));
    deeds::plugin(world);
    guns::plugin(world);
    world.register_saved_resource::<Control>("control");
}

/// Answers who holds the objectives, and whether that has decided the battle.
#[derive(SystemParam)]
pub struct Goals<'w> {
    control: Res<'w, Control>,
    last_active: Res<'w, LastActiveTurn>,
    /// Only a scored battle has them.
    deeds: Option<Res<'w, Deeds>>,
}

impl Goals<'_> {
    /// Each place that is being fought for, and its holder.
    pub fn holders(&self, table: &Table) -> Vec<(FeatureId, Option<SideId>)> {
        table.scenario.places.iter().copied().zip(self.control.0.iter().copied()).collect()
    }

    /// Those that a goal asks for, and that nobody has yet reached.
    pub fn abandoned_guns(&self) -> impl Iterator<Item = AbandonedGun> {
        self.deeds.iter().flat_map(|deeds| &deeds.abandoned_guns).copied()
    }

    /// A place goes to a side with a steady unit there and no steady enemy near, and stays with it until then.
    /// A leader on his own is not a unit.
    pub fn take_places(&self, table: &Table, commands: &mut RuleCommands, contested_within: Inches) {
        let steady = |side| table.army(side).filter(|unit| unit.is_fighting_force());
        self.hand_over_places(table, commands, |place, side| {
            steady(side).any(|unit| is_at(table, unit, place))
                && !steady(side.enemy()).any(|unit| is_near(table, unit, place, contested_within))
        });
    }

    /// Gives each place to a side that `takes` it.
    pub fn hand_over_places(
        &self,
        table: &Table,
        commands: &mut RuleCommands,
        takes: impl Fn(&Feature, SideId) -> bool,
    ) {
        let mut control = Vec::new();
        for (place, holder) in self.holders(table) {
            let feature = table.ground.feature(place);
            if table.scenario.scoring.is_some() && is_fallen_bridge(feature) {
                control.push(None);
                continue;
            }
            let taker = SideId::BOTH.into_iter().find(|side| holder != Some(*side) && takes(feature, *side));
            if let Some(side) = taker {
                commands.log(&PlaceTaken { side, place });
            }
            control.push(taker.or(holder));
        }
        if control != self.control.0 {
            commands.insert_resource(Control(control));
        }
    }

    /// The attacker's result, if it holds every place.
    pub fn attackers_win(&self, table: &Table) -> Option<Verdict> {
        let goal = table.scenario.assault.as_ref()?;
        let side = goal.attacker;
        if self.control.0.iter().any(|holder| *holder != Some(side)) {
            return None;
        }
        let places = goal.places.clone();
        let has_every_prize = goal.prizes.iter().all(|prize| prize_holder(table.unit(*prize)) == Some(side));
        if goal.prizes.is_empty() || !has_every_prize {
            return Some(Verdict::won(side, Ending::PlacesTaken { side, places, prizes: Vec::new() }));
        }
        let ending = Ending::PlacesTaken { side, places, prizes: goal.prizes.clone() };
        Some(Verdict { grade: "Total victory".into(), ..Verdict::won(side, ending) })
    }

    pub fn time_up(&self, table: &Table, word: TurnWord, still_turns: u8) -> Option<TimeUp> {
        let turn = table.turn();
        if turn >= table.scenario.last_turn {
            Some(TimeUp::LastTurn { word, turn })
        } else if turn - self.last_active.0 >= still_turns.max(1).into() {
            Some(TimeUp::Standstill { word, turns: still_turns })
        } else {
            None
        }
    }

    /// The result at the end of a turn, if there is one.
    pub fn verdict(&self, table: &Table, time_up: Option<TimeUp>) -> Option<Verdict> {
        if let Some(scoring) = &table.scenario.scoring {
            return self.scored_verdict(table, scoring, time_up);
        }
        let wiped_out: Vec<SideId> = SideId::BOTH.into_iter().filter(|side| is_wiped_out(table, *side)).collect();
        if wiped_out.len() == SideId::BOTH.len() {
            return Some(Verdict::drawn(Ending::BothWipedOut));
        }
        let Some(goal) = &table.scenario.assault else {
            return match wiped_out.first() {
                Some(&loser) => Some(Verdict::won(loser.enemy(), Ending::WipedOut(loser))),
                None => Some(Verdict::drawn(Ending::Stalemate(time_up?))),
            };
        };
        if let Some(verdict) = self.attackers_win(table) {
            return Some(verdict);
        }
        let defender = goal.attacker.enemy();
        if wiped_out.contains(&goal.attacker) {
            return Some(Verdict::won(defender, Ending::WipedOut(goal.attacker)));
        }
        let held = self.holders(table).into_iter().filter(|(_, holder)| *holder == Some(defender));
        let places = held.map(|(place, _)| place).collect();
        Some(Verdict::won(defender, Ending::PlacesHeld { side: defender, places, time_up: time_up? }))
    }
}

/// In a scored battle, a place begins as nobody's unless one side's troops stand in it.
pub fn claim_starting_places(table: Table, mut commands: Commands) {
    if table.scenario.scoring.is_none() {
        return;
    }
    let mut control = Vec::new();
    for place in table.scenario.places.iter().map(|place| table.ground.feature(*place)) {
        let is_there =
            |side: &SideId| table.army(*side).any(|unit| unit.is_fighting_force() && is_at(&table, unit, place));
        let present: Vec<SideId> = SideId::BOTH.into_iter().filter(is_there).collect();
        control.push(if let [side] = present[..] { Some(side) } else { None });
    }
    commands.insert_resource(Control(control));
}

fn is_fallen_bridge(place: &Feature) -> bool {
    place.ruined && matches!(place.kind, TerrainKind::Bridge | TerrainKind::WeakBridge)
}

/// Inside a village or a hill; touching anything else.
pub fn is_at(table: &Table, unit: &Body, place: &Feature) -> bool {
    if place.form == Form::Area && place.kind != TerrainKind::Tower {
        return unit.bases().any(|base| place.outline.contains(base.at()));
    }
    is_near(table, unit, place, table.rules.contact)
}

/// Nothing is touched or contested through a tall wall.
pub fn is_near(table: &Table, unit: &Body, place: &Feature, limit: Inches) -> bool {
    let reaches =
        |base: Base| within(place.outline.gap_to(&base), limit) && !is_walled_off(&table.ground, place, base.at());
    place.outline.bounds().grown(limit + BOX_SLACK).meets(unit.bounds) && unit.bases().any(reaches)
}

/// Who has a prize; nobody, if it is a wreck.
pub fn prize_holder(prize: &Body) -> Option<SideId> {
    if prize.is_wrecked || prize.gone == Some(Gone::Lost) { None } else { Some(prize.side) }
}

/// An army that has marched off as its goals ask has not been.
pub fn is_wiped_out(table: &Table, side: SideId) -> bool {
    !table.army(side).any(|unit| unit.is_in_play() || unit.gone == Some(Gone::Exited))
}
