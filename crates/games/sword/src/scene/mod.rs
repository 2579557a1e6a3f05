//! The battle as these rules show it.

mod markers;
mod tokens;

use adelante_engine::{Scene, UnitView};
use adelante_tabletop::prelude::*;
use adelante_tabletop::scene::{SceneParts, show_flag};
use adelante_tabletop::text::fire::why_no_target;
use adelante_tabletop::wording::Names;
use markers::DerivedMarkers;
use tokens::Tokens;

use crate::components::{Disarmed, Marked};
use crate::rules::fire::{Gunnery, shot};
use crate::rules::movement::allowance::Rolled;
use crate::rules::readiness::Readiness;
use crate::rules::sequence::{FIRE, Go, MELEE, MORALE, Stage, TURN};
use crate::rules::set_up::draws_defence_cards;
use crate::rules::troop::Troop;
use crate::text::notes::Notes;

const PHASES: [&str; 4] = ["Move", FIRE.name, MELEE.name, MORALE.name];

/// All that the scene shows.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    table: Table<'w, 's>,
    parts: SceneParts<'w, 's>,
    names: Names<'w>,
    stage: Res<'w, Stage>,
    go: Option<Res<'w, Go>>,
    gunnery: Gunnery<'w, 's>,
    readiness: Readiness<'w, 's>,
    markers: DerivedMarkers<'w, 's>,
    disarmed: Marked<'w, 's, Disarmed>,
    rolled: Marked<'w, 's, Rolled>,
}

pub fn scene(shown: Shown, tokens: Tokens, notes: Notes) -> Scene {
    let table = &shown.table;
    Scene {
        turn_word: TURN,
        phases: PHASES.into(),
        phase: shown.go.as_ref().and(place_among_phases(*shown.stage)),
        card: shown.go.as_ref().and_then(|go| go.card),
        units: table.units().map(|unit| shown.unit(shown.gunnery.profiles.of(unit))).collect(),
        tokens: tokens.views(table),
        objectives: shown.parts.objectives(table),
        notes: notes.all(table),
        hides_things: SideId::BOTH.map(|side| draws_defence_cards(table, side)),
        keeps_secrets: SideId::BOTH.map(|side| draws_defence_cards(table, side)),
        ..Scene::default()
    }
}

fn place_among_phases(stage: Stage) -> Option<usize> {
    match stage {
        Stage::SetUp | Stage::NewTurn => None,
        Stage::Move => Some(0),
        Stage::Fire => Some(FIRE.place),
        Stage::Melee => Some(MELEE.place),
        Stage::Morale | Stage::Claim => Some(MORALE.place),
    }
}

impl Shown<'_, '_> {
    fn unit(&self, troop: Troop) -> UnitView {
        let mut view = self.parts.unit(&self.table, troop.body);
        view.full_strength = troop.profile.full_strength as u32;
        view.why_idle = self.why_idle(troop);
        self.markers.complete(&self.table, troop, &mut view.markers);

        let on_table = troop.piece.iter().chain(&troop.men).filter(|man| man.base.is_some());
        for (figure, man) in view.figures.iter_mut().zip(on_table) {
            figure.has_bomb = self.gunnery.carriers.includes(man);
        }
        show_flag(&mut view);
        let can_fire = troop.is_present() && troop.towed_by.is_none() && !self.disarmed.contains(troop.entity);
        if can_fire && let Some(weapon) = troop.weapon() {
            view.marks = self.gunnery.arms(troop).field_of_fire(&self.table.ground, troop.body, weapon.range());
        }
        view
    }

    /// The engine takes this off any unit that has a choice.
    fn why_idle(&self, troop: Troop) -> Option<String> {
        if let Some(idle) = self.readiness.why_idle(troop, *self.stage) {
            return Some(idle.words().into());
        }
        let is_choosing_path = |unit: &Body| self.rolled.contains(unit.entity) && unit.is_in_play();
        let reason = match *self.stage {
            _ if self.go.as_ref()?.side != troop.side => return None,
            Stage::SetUp if !troop.profile.is_deployable => "The scenario fixes where it starts.",
            Stage::Move if !self.rolled.is_empty() && self.table.army(troop.side).any(is_choosing_path) => {
                "Another unit has rolled, and must move first."
            }
            Stage::Move => "It cannot move this turn.",
            Stage::Fire => {
                let Self { table, gunnery, names, .. } = self;
                let objection = |enemy| shot::best_shot(table, gunnery, troop, gunnery.profiles.of(enemy)).err();
                return Some(why_no_target(names, troop.body, table.enemies_of(troop.side), objection));
            }
            _ => return None,
        };
        Some(reason.into())
    }
}
