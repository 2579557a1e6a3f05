//! What the umpire may do now.

use adelante_engine::components::Unit;
use adelante_engine::scenario::limits::MAX_TURNS;
use adelante_engine::{
    Amendments, Audience, Choice, Clock, FieldKind, Gesture, Key, Scenario, SideId, Subject, Terrain, TokenId,
    UmpireAct, words,
};
use adelante_geometry::Heading;
use bevy_ecs::prelude::*;

use super::terrain::{LINES, PIECES, SIZES};
use super::{Adjustable, UmpireRules};
use crate::actions::ActionKey;
use crate::components::Hiding;
use crate::deploy::asking_formation;
use crate::ranks::frontage::asking_frontage;
use crate::special::opening::Opening;
use crate::table::{Body, ScenarioFacts, Table, UnitIndex};

impl ActionKey for UmpireAct {}

/// The umpire's notes are numbered from here, far beyond any other tokens.
pub const FIRST_NOTE: u32 = 1 << 22;
const USUAL_LENGTH: u32 = 6;
const USUAL_WIDTH: u32 = 4;
/// One act can double a battle's length, or else add this many turns.
const MIN_EXTRA_TURNS: u32 = 10;

pub fn note_id(place: usize) -> TokenId {
    TokenId { audience: Audience::Everyone, number: FIRST_NOTE + place as u32 }
}

pub fn bodies(table: Table) -> Vec<Body> {
    table.units_and_baggage().cloned().collect()
}

/// The choice to put a unit anywhere, in any of these formations.
pub fn move_choice((InRef(unit), InRef(adjustable)): (InRef<Body>, InRef<Adjustable>), table: Table) -> Choice {
    let facing = unit.pose.map_or(table.scenario.side(unit.side).home.reversed(), |pose| pose.facing);
    let choice = UmpireAct::Move.choice(unit.subject(), Gesture::Drag).asking("place", FieldKind::Placement(facing));
    asking_frontage(asking_formation(choice, unit, &adjustable.formations), &table, unit, &adjustable.formations)
}

/// `move_choice` runs the system of that name.
pub fn for_unit(
    world: &World,
    rules: &dyn UmpireRules,
    unit: &Body,
    move_choice: impl FnOnce(&Adjustable) -> Choice,
) -> Vec<Choice> {
    let button = |act: UmpireAct| act.button(unit.subject());
    let is_in_battle = unit.is_in_play() || unit.pose.is_some();
    if !is_in_battle || rules.is_mid_fight(world) {
        return Vec::new();
    }
    if unit.is_concealed {
        let is_known = world.entity(unit.entity).contains::<Hiding>();
        return if is_known { vec![button(UmpireAct::Reveal).secret()] } else { Vec::new() };
    }
    let adjustable = adjustable(world, rules, unit);
    let mut choices = Vec::new();
    if unit.towed_by.is_none() {
        choices.push(move_choice(&adjustable));
    }
    if unit.house.is_none() && unit.bases().count() > 1 {
        choices.push(button(UmpireAct::Nudge).asking("figure", FieldKind::Point).asking("to", FieldKind::Point));
    }
    if let Some(men) = adjustable.men.filter(|men| men.full > 1 || men.left == 0) {
        let range = FieldKind::Number { min: 1, max: men.full.max(men.left).max(1), usual: men.left.max(1) };
        choices.push(button(UmpireAct::SetStrength).asking("men", range));
    }
    if let Some(counter) = adjustable.counter {
        let range = FieldKind::Number { min: counter.min, max: counter.max.max(counter.value), usual: counter.value };
        choices.push(button(UmpireAct::SetCounter).asking(counter.name, range));
    }
    let switches = adjustable.markers.iter().map(|switch| {
        let verb = if switch.is_on { "Lift" } else { "Lay" };
        (switch.key.clone(), format!("{verb} {}", switch.key.as_str().replace('-', " ")))
    });
    choices.extend(one_of(switches.collect()).map(|field| button(UmpireAct::SwitchMarker).asking("marker", field)));
    choices.extend(adjustable.new_leader.map(|fields| Choice { fields, ..button(UmpireAct::AddLeader) }));
    let leaders = numbered(adjustable.leaders.into_iter().map(|(_, name)| name));
    choices.extend(leaders.map(|field| button(UmpireAct::RemoveLeader).asking("leader", field)));
    choices.push(button(UmpireAct::RemoveUnit));
    choices
}

pub(super) fn adjustable(world: &World, rules: &dyn UmpireRules, unit: &Body) -> Adjustable {
    if unit.is_baggage || unit.is_wrecked { Adjustable::default() } else { rules.adjustable(world, unit) }
}

pub fn for_the_table(world: &World, rules: &dyn UmpireRules, scenario: &Scenario, units: &[Body]) -> Vec<Choice> {
    if rules.is_mid_fight(world) {
        return Vec::new();
    }
    let button = |act: UmpireAct| act.button(Subject::Side);
    let mut choices = Vec::new();
    let is_a_model = |unit: &&Body| !unit.is_baggage && !unit.is_concealed;
    let index = world.resource::<UnitIndex>();
    let models = units.iter().take(scenario.units().count()).filter(is_a_model).filter_map(|unit| index.unit(unit.id));
    let models = models.map(|Unit { id, name, .. }| (Key::from(id.0.to_string()), name.clone()));
    if let Some(like) = one_of(models.collect()) {
        let choice = button(UmpireAct::AddUnit).asking("place", FieldKind::Placement(Heading::NORTH));
        choices.push(choice.asking("name", FieldKind::Text).asking("copy-of", like));
    }
    let size = |usual| FieldKind::Number { min: *SIZES.start(), max: *SIZES.end(), usual };
    if let Some(kind) = numbered(PIECES.iter().map(|(_, name)| name.to_string())) {
        let choice = button(UmpireAct::AddTerrain).asking("place", FieldKind::Placement(Heading::EAST));
        choices
            .push(choice.asking("kind", kind).asking("length", size(USUAL_LENGTH)).asking("width", size(USUAL_WIDTH)));
    }
    if let Some(kind) = numbered(LINES.iter().map(|line| words::capitalised(line.name()))) {
        let choice = button(UmpireAct::AddLine).asking("from", FieldKind::Point).asking("to", FieldKind::Point);
        choices.push(choice.asking("build", kind));
    }
    choices.push(button(UmpireAct::ClearTerrain).asking("spot", FieldKind::Point));
    choices.push(button(UmpireAct::RuinOrRepair).asking("spot", FieldKind::Point));
    choices
}

pub fn for_the_battle(world: &World, rules: &dyn UmpireRules) -> Vec<Choice> {
    let button = |act: UmpireAct| act.button(Subject::Side);
    let facts = world.resource::<ScenarioFacts>();
    let ground = world.resource::<Terrain>();
    let amendments = world.get_resource::<Amendments>().cloned().unwrap_or_default();
    let sides_or = |neither: Option<&str>| {
        let sides = SideId::BOTH.map(|side| facts.side(side).name.clone());
        numbered(sides.into_iter().chain(neither.map(String::from)))
    };
    let mut choices = Vec::new();

    let places = numbered(facts.places.iter().map(|place| words::capitalised(ground.feature(*place).title())));
    if let Some((place, holder)) = places.zip(sides_or(facts.scoring.is_some().then_some("Nobody"))) {
        choices.push(button(UmpireAct::SetHolder).asking("objective", place).asking("held-by", holder));
    }
    let min = world.resource::<Clock>().turn.max(1);
    let max = (facts.last_turn * 2).max(facts.last_turn + MIN_EXTRA_TURNS).min(MAX_TURNS);
    choices.push(
        button(UmpireAct::SetLastTurn).asking("last-turn", FieldKind::Number { min, max, usual: facts.last_turn }),
    );
    if !world.contains_resource::<Opening>() {
        choices.extend(numbered(rules.other_goes(world)).map(|to| button(UmpireAct::GiveGo).asking("go-to", to)));
    }
    if !rules.is_mid_fight(world) {
        choices.push(
            button(UmpireAct::SetHouseRule).asking("chart-value", FieldKind::Text).asking("becomes", FieldKind::Text),
        );
    }
    choices.push(button(UmpireAct::PinNote).asking("spot", FieldKind::Point).asking("note", FieldKind::Text));
    for place in 0..amendments.notes.len() {
        choices.push(UmpireAct::RemoveNote.button(Subject::Token(note_id(place))));
    }
    if !amendments.shows_secrets {
        let sure = numbered(["Everything, for the rest of the battle".to_owned()]);
        choices.extend(sure.map(|field| button(UmpireAct::ShowSecrets).asking("show", field)));
    }
    if let Some(winner) = sides_or(Some("A draw")) {
        choices.push(button(UmpireAct::DeclareResult).asking("winner", winner).asking("because", FieldKind::Text));
    }
    choices
}

/// `None` if there is nothing to choose from.
fn one_of(options: Vec<(Key, String)>) -> Option<FieldKind> {
    let (usual, _) = options.first()?.clone();
    Some(FieldKind::Option { options, usual })
}

/// Options that go by their places.
fn numbered(labels: impl IntoIterator<Item = String>) -> Option<FieldKind> {
    one_of(labels.into_iter().enumerate().map(|(place, label)| (Key::from(place.to_string()), label)).collect())
}
