//! The battle as these rules show it: the brigades' sheets and dice, the pools, and each unit's markers.

use adelante_engine::Gauge;
use adelante_engine::words::counted;
use adelante_engine::{Audience, Badge, CommandView, DieView, MarkerView, Note, Scene, UnitView};
use adelante_tabletop::prelude::*;
use adelante_tabletop::scene::{SceneParts, show_flag};
use adelante_tabletop::text::fire::why_no_target;
use adelante_tabletop::wording::Names;

use crate::charts::{Charts, D10};
use crate::components::Marker;
use crate::rules::brigades::{Brigades, Sheet};
use crate::rules::charge::Contacts;
use crate::rules::dice::{ActionDice, DieUse};
use crate::rules::fire::Gunnery;
use crate::rules::melee::Fight;
use crate::rules::morale::Morale;
use crate::rules::pools::Pools;
use crate::rules::sequence::{ASSESSMENT, Active, MELEE, Phase, Stage, TURN};
use crate::text::{PHASES, brigade_name, sheets};

/// All that the scene shows.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    table: Table<'w, 's>,
    parts: SceneParts<'w, 's>,
    names: Names<'w>,
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    active: Res<'w, Active>,
    pools: Res<'w, Pools>,
    fight: Option<Res<'w, Fight>>,
    brigades: Brigades<'w, 's>,
    dice: ActionDice<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    contacts: Contacts<'w, 's>,
    morale: Morale<'w, 's>,
}

pub fn scene(shown: Shown) -> Scene {
    let mut commands = Vec::new();
    for side in SideId::BOTH {
        let sheets = shown.brigades.all().into_iter().filter(|sheet| sheet.side == side);
        commands.extend(sheets.map(|sheet| shown.brigade(sheet)));
        commands.push(shown.division(side));
    }
    Scene {
        turn_word: TURN,
        phases: PHASES.into(),
        phase: place_among_phases(*shown.stage),
        units: shown.table.units().map(|unit| shown.unit(unit)).collect(),
        commands,
        objectives: shown.parts.objectives(&shown.table),
        notes: SideId::BOTH.into_iter().filter_map(|side| shown.own_bid(side)).collect(),
        keeps_secrets: [shown.charts.pools.combat > 0; 2],
        ..Scene::default()
    }
}

fn place_among_phases(stage: Stage) -> Option<usize> {
    match stage {
        Stage::NextMelee | Stage::Bidding(_) | Stage::Melee => Some(MELEE.place),
        Stage::ToppingUp(_) | Stage::Assessment => Some(ASSESSMENT.place),
        _ => stage.fire_phase().map(|phase| phase as usize),
    }
}

impl Shown<'_, '_> {
    /// A die that fires is red, and one that moves is white.
    fn brigade(&self, sheet: Sheet) -> CommandView {
        let in_hand = if matches!(*self.stage, Stage::Acting(_)) { sheet.dice } else { &[] };
        let die =
            |&face| DieView { sides: D10, face: Some(face), is_red: DieUse::of(&self.charts, face) == DieUse::Fire };
        CommandView {
            side: sheet.side,
            name: brigade_name(&self.names, sheet.id).into(),
            units: self.brigades.units_of(sheet.id),
            gauge: Some(Gauge { left: sheet.level, full: sheet.starting_level }),
            sheet: sheets::of_brigade(&self.charts, sheet),
            dice: in_hand.iter().map(die).collect(),
            is_acting: !in_hand.is_empty(),
        }
    }

    fn division(&self, side: SideId) -> CommandView {
        let is_spending = matches!(*self.stage, Stage::Steadying(_) | Stage::Bidding(_) | Stage::ToppingUp(_));
        CommandView {
            side,
            name: "Division commander".into(),
            units: Vec::new(),
            gauge: None,
            sheet: sheets::of_division(self.pools.of(side)),
            dice: Vec::new(),
            is_acting: is_spending && self.stage.asks(self.active.0) == Some(side),
        }
    }

    fn own_bid(&self, side: SideId) -> Option<Note> {
        let points = self.fight.as_ref()?.bids[side.index()]?;
        let text = format!("{} has bid {}.", self.names.side(side), counted(points as usize, "combat point"));
        Some(Note { audience: Audience::Only(side), text })
    }

    fn unit(&self, unit: &Body) -> UnitView {
        let mut view = self.parts.unit(&self.table, unit);
        if unit.gone == Some(Gone::Lost) {
            let why_idle = Some("Its brigade has left the field.".into());
            return UnitView { strength: 0, markers: Vec::new(), why_idle, ..view };
        }
        if !unit.is_present() {
            return UnitView { markers: Vec::new(), ..view };
        }
        show_flag(&mut view);
        let phase = self.stage.acting_phase(unit.side, self.active.0);
        view.markers.extend(self.derived_markers(unit));
        view.marks = self.gunnery.field_of_fire(&self.table, unit, phase.unwrap_or(Phase::Action));
        view.why_idle = match phase {
            Some(_) if self.contacts.has_charged(unit) => Some("It is in contact, and waits for the melee.".into()),
            Some(phase) => {
                let objection = |enemy| self.gunnery.lines(&self.table, unit, enemy, phase).err();
                let no_target = || why_no_target(&self.names, unit, self.table.enemies_of(unit.side), objection);
                Some(sheets::why_idle(&self.names, &self.dice, unit, phase, no_target))
            }
            None => None,
        };
        view
    }

    /// The markers that follow from where a unit stands and from what others have done to it.
    fn derived_markers(&self, unit: &Body) -> Vec<MarkerView> {
        let mut markers = Vec::new();
        let mut show = |marker: Marker, badge, meaning| markers.push(MarkerView::new(marker, badge, meaning));
        if unit.town.is_some() {
            show(Marker::InTown, Badge::Quiet, "It has cover, fires all round, and is stronger when charged.");
        }
        if self.fight.as_ref().is_some_and(|fight| [fight.attacker, fight.defender].contains(&unit.id)) {
            show(Marker::Fighting, Badge::Warning, "This is the melee that is being bid for.");
        } else if self.contacts.has_charged(unit) {
            show(Marker::Charging, Badge::Plain, "It fights unless fire drives it off.");
        } else if self.contacts.is_engaged(&self.table, unit) {
            show(Marker::Charged, Badge::Warning, "It may fire only at those who charged it.");
        }
        if self.morale.must_test(unit) {
            show(Marker::MustTest, Badge::Warning, "It tests morale at the end of this phase.");
        }
        markers
    }
}
