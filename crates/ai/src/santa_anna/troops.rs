//! What a player can read off a unit: its sheet, its markers and the dice beside it.

use std::ops::Deref;

use adelante_engine::{UnitView, View};
use adelante_geometry::{Heading, Inches, Point, Pose, Segment};
use adelante_rules::santa_anna::particulars::Particulars;
use adelante_rules::santa_anna::{Formation, Marker};

use crate::appraisal::{Force, Role};

pub struct Troops<'a> {
    force: &'a Force<'a>,
    pub pose: Pose,
    /// From one end of its ranks to the other.
    pub frontage: Segment,
    pub formation: Formation,
    pub points: usize,
    /// How far one point takes it, and how far it may go in a turn.
    pub pace: Inches,
    pub cap: Inches,
    pub rating: usize,
    pub lost_this_turn: usize,
    /// The chance that one hit takes its best leader, for a player who thinks of that.
    pub leader_risk: f64,
    /// Its rank and file.
    pub men: f64,
    /// The most of them who fire or fight from one face of a house.
    at_a_face: f64,
    /// The hits of a plain volley from all its men, at short and at medium range.
    pub volley: [f64; 2],
    pub is_loaded: bool,
    pub is_aimed: bool,
    pub is_prone: bool,
    pub is_disordered: bool,
    pub is_wavering: bool,
    pub has_first_volley: bool,
    pub has_ladders: bool,
}

impl<'a> Deref for Troops<'a> {
    type Target = Force<'a>;

    fn deref(&self) -> &Force<'a> {
        self.force
    }
}

/// A number as a player carries it in his head: to the nearest tenth, or hundredth.
fn roughly(number: f64, parts: f64) -> f64 {
    (number * parts).round() / parts
}

pub fn rank_and_file(unit: &UnitView) -> f64 {
    f64::from(unit.strength) - unit.figures.iter().filter(|figure| figure.is_leader).count() as f64
}

/// A unit's dice at short and at medium range, before any multiplier.
pub fn dice(force: &Force, numbers: &Particulars) -> [f64; 2] {
    let firers = if force.role == Role::Guns { 1.0 } else { rank_and_file(force.unit) };
    numbers.units[force.unit.id.index()].dice.map(|each| roughly(each, 100.0) * firers)
}

impl<'a> Troops<'a> {
    pub fn read(view: &View, numbers: &Particulars, force: &'a Force<'a>, counts_leaders: bool) -> Self {
        let (unit, sheet) = (force.unit, &numbers.units[force.unit.id.index()]);
        let has = |marker: Marker| unit.has(&marker.key());
        let pose = unit.pose().unwrap_or(Pose::new(force.at, Heading::EAST));
        let along = pose.facing.left();
        let half_width =
            unit.figures.iter().map(|it| (it.base.at() - force.at).dot(along.vector()).abs()).fold(0.4, f64::max);
        let saddle = if force.role == Role::Horse { 0.5 } else { 1.0 };
        let leaders = unit.figures.iter().filter(|figure| figure.is_leader).count() as f64;
        let share =
            1.0 / f64::from(unit.strength) + if sheet.is_led_from_front { 1.0 / 6.0 / leaders.max(1.0) } else { 0.0 };
        Self {
            force,
            leader_risk: if counts_leaders && leaders > 0.0 { share } else { 0.0 },
            pose,
            frontage: Segment::centred(pose.at, along, half_width * 2.0),
            formation: sheet.formation.unwrap_or(Formation::Crew),
            points: view.scene.trays.iter().find(|tray| tray.unit == unit.id).map_or(0, |tray| tray.dice.len()),
            pace: roughly(sheet.pace, 10.0).max(0.1),
            cap: roughly(sheet.cap, 10.0),
            rating: sheet.rating,
            lost_this_turn: sheet.lost_this_turn,
            men: rank_and_file(unit),
            at_a_face: numbers.figures_a_face.into(),
            volley: dice(force, numbers).map(|dice| dice * sheet.marksmanship * saddle / 6.0),
            is_loaded: !has(Marker::Unloaded),
            is_aimed: has(Marker::Aimed),
            is_prone: has(Marker::Prone),
            is_disordered: has(Marker::Disordered),
            is_wavering: has(Marker::Wavering),
            has_first_volley: has(Marker::FirstVolley),
            has_ladders: has(Marker::Ladders),
        }
    }

    pub fn has(&self, marker: Marker) -> bool {
        self.unit.has(&marker.key())
    }

    pub fn name(&self) -> &str {
        &self.unit.name
    }

    pub fn is_gun(&self) -> bool {
        self.role == Role::Guns
    }

    pub fn is_indoors(&self) -> bool {
        self.unit.inside.is_some()
    }

    pub fn can_charge(&self) -> bool {
        matches!(self.role, Role::Foot | Role::Horse) && self.is_steady && !self.is_wavering
    }

    /// Whether it shoots much better within short range.
    pub fn is_short_ranged(&self) -> bool {
        self.volley[1] < self.volley[0]
    }

    pub fn gap_to(&self, point: Point) -> Inches {
        self.frontage.distance_to_point(point).min(self.at.distance(point))
    }

    /// The men of its first rank, as it stands or once it has formed line.
    pub fn front_rank(&self, formation: Formation) -> f64 {
        match formation {
            _ if self.is_indoors() => self.men.min(self.at_a_face),
            Formation::Crew => self.men,
            Formation::Column => (self.men / 7.0).ceil().max(3.0).min(self.men),
            Formation::Square | Formation::Mob => self.men.sqrt().ceil(),
            _ if self.men <= 5.0 => self.men,
            _ => (self.men / 2.0).ceil(),
        }
    }

    /// The share of its men who can fire.
    pub fn firing_share(&self, formation: Formation) -> f64 {
        let ranks = if formation == Formation::Column || self.is_indoors() { 1.0 } else { 2.0 };
        if self.is_gun() { 1.0 } else { (self.front_rank(formation) * ranks / self.men.max(1.0)).min(1.0) }
    }
}
