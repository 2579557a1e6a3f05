//! The battle as these rules show it: markers, range bands and each unit's dice.

use adelante_engine::{Audience, Badge, DiceTray, DieView, MarkerView, Model, Note, Outcome, Scene, UnitView};
use adelante_tabletop::prelude::*;
use adelante_tabletop::scene::SceneParts;

use crate::charts::{Charts, D6, Rating};
use crate::components::{Colours, DisorderedForGood, HasFired, Marker, Nerve, Points};
use crate::keys::Trait;
use crate::rules::command::leaders::Leaders;
use crate::rules::fire::Gunnery;
use crate::rules::morale::nerve::Nerves;
use crate::rules::offers::why_idle;
use crate::rules::profiles::Profiles;
use crate::rules::queries::{Marked, PerUnit};
use crate::rules::sequence::{ACTION, Go, Stage};
use crate::text::fire::range_bands;

const PHASES: [&str; 3] = ["Command", ACTION.name, "End"];

/// All that the scene shows.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    table: Table<'w, 's>,
    parts: SceneParts<'w, 's>,
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    go: Res<'w, Go>,
    outcome: Option<Res<'w, Outcome>>,
    profiles: Profiles<'w, 's>,
    leaders: Leaders<'w, 's>,
    nerves: Nerves<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    points: PerUnit<'w, 's, Points>,
    colours: Marked<'w, 's, Colours>,
    has_fired: Marked<'w, 's, HasFired>,
    disordered_for_good: Marked<'w, 's, DisorderedForGood>,
}

pub fn scene(shown: Shown) -> Scene {
    let table = &shown.table;
    let dark_turns = shown.charts.fire.dark_turns;
    let mut notes = Vec::new();
    if (1..=dark_turns.into()).contains(&table.turn()) {
        let text = format!("It is dark until turn {dark_turns} is over, which halves all fire.");
        notes.push(Note { audience: Audience::Everyone, text });
    }
    Scene {
        phases: PHASES.into(),
        phase: if shown.outcome.is_none() { place_among_phases(*shown.stage) } else { None },
        units: table.units().map(|unit| shown.unit(unit)).collect(),
        trays: table.units().filter(|unit| unit.is_present()).filter_map(|unit| shown.tray(unit)).collect(),
        objectives: shown.parts.objectives(table),
        notes,
        ..Scene::default()
    }
}

fn place_among_phases(stage: Stage) -> Option<usize> {
    match stage {
        Stage::SetUp(_) | Stage::NewTurn => None,
        Stage::Command(_) | Stage::CommandRoll => Some(0),
        Stage::Action => Some(ACTION.place),
        Stage::End => Some(2),
    }
}

impl Shown<'_, '_> {
    /// Before the roll, the dice that it will roll. After it, a six for each point in hand.
    fn tray(&self, unit: &Body) -> Option<DiceTray> {
        let Points { count, red } = *self.points.of(unit);
        let is_rolled = !matches!(*self.stage, Stage::Command(_));
        let held = if is_rolled {
            Rating { white: count.saturating_sub(red), red: red.min(count) }
        } else {
            self.leaders.command_dice(unit, unit.post)
        };
        if held.dice() == 0 {
            return None;
        }
        let mut dice = vec![DieView { sides: D6, face: Some(D6), is_red: true }; held.red];
        dice.resize(held.dice(), DieView { sides: D6, face: is_rolled.then_some(D6), is_red: false });
        Some(DiceTray { unit: unit.id, dice })
    }

    fn unit(&self, unit: &Body) -> UnitView {
        let mut view = self.parts.unit(&self.table, unit);
        if self.colours.includes(unit)
            && let Some(bearer) =
                view.figures.iter_mut().find(|figure| figure.model == Model::Foot && !figure.is_leader)
        {
            bearer.model = Model::ColourBearer;
        }
        UnitView {
            full_strength: self.profiles.of(unit).full_strength as u32,
            markers: self.markers(unit, view.markers),
            marks: range_bands(&self.table, &self.charts, &self.profiles, &self.gunnery, unit),
            why_idle: self.why_idle(unit),
            ..view
        }
    }

    fn why_idle(&self, unit: &Body) -> Option<String> {
        if *self.stage != Stage::Action || unit.side != self.go.side {
            return None;
        }
        Some(match why_idle(unit, self.points.of(unit)) {
            _ if self.go.active.is_some_and(|active| active != unit.id) => "Another unit is acting.".into(),
            Some(idle) => idle.to_string(),
            None => "It can do nothing with the points that it has.".into(),
        })
    }

    /// `markers` are those that its components were registered with.
    fn markers(&self, unit: &Body, mut markers: Vec<MarkerView>) -> Vec<MarkerView> {
        if unit.is_present() {
            markers.retain(|marker| marker.key != Marker::Unloaded.key() || self.profiles.is_armed(unit));
            markers.extend(self.morale_markers(unit));
            markers.extend(self.markers_of_men(unit));
        } else {
            markers.clear();
        }
        if unit.is_abandoned() {
            markers.push(MarkerView::new(
                Marker::Crewless,
                Badge::Warning,
                "Any steady unit that touches it captures it.",
            ));
        }
        if unit.side != self.profiles.of(unit).owner {
            markers.push(MarkerView::new(Marker::Captured, Badge::Plain, "It has changed hands."));
        }
        markers.sort_by_cached_key(|marker| Marker::from_key(&marker.key));
        markers
    }

    /// The first of two pipe cleaners is drawn, but only the worse state is named.
    fn morale_markers(&self, unit: &Body) -> Vec<MarkerView> {
        let disorder = if self.disordered_for_good.includes(unit) {
            "Half fire and movement, for good."
        } else {
            "Half fire and movement. It fires only in self-defence."
        };
        let disordered = || MarkerView::new(Marker::Disordered, Badge::Yellow, disorder);
        let broken = || {
            MarkerView::new(Marker::Broken, Badge::Red, "A mob. It neither advances nor fires, except at a charger.")
        };
        let unnamed = |marker| MarkerView { label: String::new(), ..marker };
        match self.nerves.of(unit) {
            Nerve::Steady => Vec::new(),
            Nerve::Disordered => vec![disordered()],
            Nerve::Wavering => {
                let meaning = "A quarter of its fire and movement, and none towards the enemy.";
                vec![unnamed(disordered()), MarkerView::new(Marker::Wavering, Badge::Yellow, meaning)]
            }
            Nerve::Broken => vec![broken()],
            Nerve::Routed => {
                let meaning = "It runs again at the end of each turn until a red marker comes off.";
                vec![unnamed(broken()), MarkerView::new(Marker::Routed, Badge::Red, meaning)]
            }
        }
    }

    /// The markers that follow from what a unit is, or lacks.
    fn markers_of_men(&self, unit: &Body) -> Vec<MarkerView> {
        let mut markers = Vec::new();
        let mut show = |marker: Marker, badge, meaning| markers.push(MarkerView::new(marker, badge, meaning));
        if !unit.has_leader() {
            show(Marker::Leaderless, Badge::Warning, "One white die, and any break is a rout.");
        }
        if self.profiles.is_armed(unit) && !self.has_fired.includes(unit) {
            show(Marker::FirstVolley, Badge::Quiet, "Not yet fired, and worth twice the dice.");
        }
        if self.profiles.has(unit, Trait::Ladders) {
            show(Marker::Ladders, Badge::Quiet, "It can fight up a fort's wall, or scale it.");
        }
        if self.profiles.has(unit, Trait::Irregular) {
            show(Marker::Irregular, Badge::Quiet, "It takes at most two hits at a time, and gives ground for them.");
        }
        markers
    }
}
