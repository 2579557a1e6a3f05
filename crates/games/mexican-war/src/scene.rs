//! The battle as these rules show it: armies and brigades, each unit's markers, and its rating on a die beside it.

use adelante_engine::{Badge, CommandView, DiceTray, DieView, MarkerView, Outcome, Scene, UnitView};
use adelante_tabletop::prelude::*;
use adelante_tabletop::scene::{SceneParts, show_flag};
use adelante_tabletop::wording::Names;

use crate::charts::{Charts, D6};
use crate::components::{Declared, FallingBack, Hitched, Marker, Rating, Strength};
use crate::profile::Profiles;
use crate::rules::brigades::{Brigade, Brigades};
use crate::rules::combat::charge::Charges;
use crate::rules::command::Undrawn;
use crate::rules::fire::Gunnery;
use crate::rules::morale::Wear;
use crate::rules::sequence::{Phase, Stage};
use crate::rules::victory::Losses;
use crate::text::idle::IdleReasons;
use crate::text::{marks, sheets};

/// All that the scene shows.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    table: Table<'w, 's>,
    parts: SceneParts<'w, 's>,
    names: Names<'w>,
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    undrawn: Res<'w, Undrawn>,
    profiles: Profiles<'w, 's>,
    brigades: Brigades<'w, 's>,
    gunnery: Gunnery<'w, 's>,
    charges: Charges<'w, 's>,
    wear: Wear<'w, 's>,
    idle_reasons: IdleReasons<'w, 's>,
    strengths: Query<'w, 's, &'static Strength>,
    ratings: Query<'w, 's, &'static Rating>,
    declared: Query<'w, 's, &'static Declared>,
    hitched: Query<'w, 's, (), With<Hitched>>,
    falling_back: Query<'w, 's, (), With<FallingBack>>,
}

pub fn scene(shown: Shown, outcome: Option<Res<Outcome>>) -> Scene {
    let mut commands = Vec::new();
    for side in SideId::BOTH {
        commands.push(shown.army(side));
        let brigades = shown.brigades.all().iter().filter(|brigade| brigade.side == side);
        commands.extend(brigades.map(|brigade| shown.brigade(brigade)));
    }
    let phase = if outcome.is_some() { None } else { shown.stage.phase() };
    Scene {
        phases: Phase::NAMES.into(),
        phase: phase.map(|phase| phase as usize),
        card: shown.stage.moving_brigade().map(|brigade| shown.brigades.get(brigade).card),
        units: shown.table.units().map(|unit| shown.unit(unit)).collect(),
        commands,
        trays: shown.table.units().filter_map(|unit| shown.tray(unit)).collect(),
        objectives: shown.parts.objectives(&shown.table),
        ..Scene::default()
    }
}

impl Shown<'_, '_> {
    fn army(&self, side: SideId) -> CommandView {
        CommandView {
            side,
            name: self.names.side(side).into(),
            units: Vec::new(),
            gauge: None,
            sheet: sheets::of_army(Losses::of(&self.table, &self.charts, &self.profiles, side)),
            dice: Vec::new(),
            is_acting: false,
        }
    }

    fn brigade(&self, brigade: &Brigade) -> CommandView {
        CommandView {
            side: brigade.side,
            name: brigade.name.clone(),
            units: brigade.members.clone(),
            gauge: None,
            sheet: sheets::of_brigade(brigade, *self.stage, &self.undrawn),
            dice: Vec::new(),
            is_acting: *self.stage == Stage::Movement(brigade.id),
        }
    }

    fn tray(&self, unit: &Body) -> Option<DiceTray> {
        if !unit.is_present() || self.profiles.is_officer(unit) {
            return None;
        }
        let rating = self.ratings.get(unit.entity).ok()?;
        let die = DieView { sides: D6, face: Some(rating.0), is_red: self.falling_back.contains(unit.entity) };
        Some(DiceTray { unit: unit.id, dice: vec![die] })
    }

    fn unit(&self, unit: &Body) -> UnitView {
        let profile = self.profiles.of(unit);
        let mut view = self.parts.unit(&self.table, unit);
        view.strength = self.strengths.get(unit.entity).map_or(0, |strength| strength.0);
        view.full_strength = profile.full_strength;
        view.why_idle = self.idle_reasons.of(&self.table, unit);
        if !unit.is_present() {
            view.markers.clear();
            return view;
        }
        show_flag(&mut view);
        if profile.is_officer() {
            view.marks.extend(marks::officers_reach(&self.charts, unit));
        } else if !self.hitched.contains(unit.entity) {
            view.marks = marks::field_of_fire(&self.table, &self.gunnery, unit, profile);
        }
        // Staying put would say that it may fire.
        if self.falling_back.contains(unit.entity) {
            view.markers.retain(|marker| marker.key != Marker::StaysPut.key());
        }
        view.markers.extend(self.derived_markers(unit));
        view.markers.sort_by_key(|marker| Marker::from_key(&marker.key));
        view
    }

    /// The markers that follow from what a unit is, and from what others have done to it.
    fn derived_markers(&self, unit: &Body) -> Vec<MarkerView> {
        let profile = self.profiles.of(unit);
        let mut markers = Vec::new();
        let mut show = |marker: Marker, badge, meaning| markers.push(MarkerView::new(marker, badge, meaning));
        if profile.is_officer() {
            show(Marker::Officer, Badge::Quiet, "He cannot be shot, but he can be charged.");
        }
        if self.wear.is_worn(unit) {
            show(Marker::Worn, Badge::Warning, "It has lost so many men that it will rout, not fall back.");
        }
        if self.charges.is_charged(unit) {
            show(Marker::Charged, Badge::Warning, "It cannot move away, but it may fire.");
        }
        match self.declared.get(unit.entity) {
            Ok(Declared(Some(_))) => show(Marker::Firing, Badge::Plain, "It has named its target."),
            Ok(Declared(None)) => show(Marker::HoldingFire, Badge::Plain, "It does not fire this turn."),
            Err(_) => {}
        }
        if unit.formation == Formation::Square {
            show(Marker::Square, Badge::Quiet, "It has no flanks, and each stand fires from its own face.");
        }
        if profile.is_dismounted(unit) {
            show(Marker::Dismounted, Badge::Quiet, "It moves and fights as infantry.");
        }
        markers
    }
}
