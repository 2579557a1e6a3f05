//! Choosing a miniature and a stance for each man of a unit.

use adelante_engine::{Colour, Dress, Fallen, FigureView, Model, SideId, UnitState, UnitView, View};
use adelante_geometry::{Base, BaseSize, Heading, Inches, Point};

use super::stance::{Stance, Stride};
use super::uniform::Uniform;
use super::weapons::Weapon;
use super::{Finish, Miniature, Subject};
use crate::scatter::Scatter;
use crate::{Drawing, Style};

/// How far a man goes between one stride and the next.
const PACE: Inches = 0.9;
/// A man kneels to fire if another stands within this distance behind him.
const RANK_DEPTH: Inches = 1.2;

/// What a unit is seen doing while an order plays out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It is on the move.
    Marching,
    /// It is shooting.
    Firing,
    /// It is at blows.
    Fighting,
}

/// One miniature in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    /// What it looks like.
    pub miniature: Miniature,
    /// Where it stands.
    pub at: Point,
}

/// A miniature for each man, gun and vehicle of a unit. A stand has several.
/// Those who march on or off are out of sight beyond the table's edge.
pub fn figures(unit: &UnitView, view: &View, activity: Option<Activity>) -> Vec<Figure> {
    let uniform = Uniform::of(unit, view);
    let mut figures = Vec::new();
    for figure in unit.figures.iter().filter(|figure| is_in_sight(figure, view)) {
        let stance = stance(unit, figure, activity);
        let finish = match figure {
            FigureView { is_wreck: true, .. } => Finish::Wreck,
            _ if unit.is_hidden => Finish::Ghost,
            _ => Finish::Painted,
        };
        for (subject, at) in subjects(figure) {
            let miniature = Miniature::new(subject, suited(stance, subject), uniform, figure.base.pose.facing);
            figures.push(Figure { miniature: Miniature { finish, percent: percent(figure), ..miniature }, at });
        }
    }
    figures
}

pub fn is_in_sight(figure: &FigureView, view: &View) -> bool {
    view.ground.bounds().grown(0.3).contains(figure.base.at())
}

fn stance(unit: &UnitView, figure: &FigureView, activity: Option<Activity>) -> Stance {
    let is = |state: UnitState| unit.markers.iter().any(|marker| marker.state == state);
    let paces = figure.base.at().dot(figure.base.pose.facing.vector()) / PACE;
    let is_mid_stride = activity == Some(Activity::Marching) && paces.floor() % 2.0 != 0.0;
    let stride = if is_mid_stride { Stride::Right } else { Stride::Left };
    let firing = || if has_man_behind(unit, figure) { Stance::Kneeling } else { Stance::Firing };
    match activity {
        _ if is(UnitState::Running) => Stance::Running(stride),
        Some(Activity::Fighting) => Stance::Charging(stride),
        None | Some(Activity::Firing) if figure.is_prone => Stance::Prone,
        Some(Activity::Firing) => firing(),
        _ if is(UnitState::Charging) => Stance::Charging(stride),
        Some(Activity::Marching) => Stance::Marching(stride),
        None if is(UnitState::Firing) => firing(),
        None if is(UnitState::Marching) => Stance::Marching(stride),
        None => Stance::Standing,
    }
}

fn has_man_behind(unit: &UnitView, figure: &FigureView) -> bool {
    let behind = figure.base.pose.offset(-RANK_DEPTH * 0.7, 0.0);
    unit.figures.iter().any(|other| other.base.at().distance(behind) < RANK_DEPTH * 0.45)
}

/// The nearest stance that a subject can take, so that those which look alike share a picture.
fn suited(stance: Stance, subject: Subject) -> Stance {
    match (subject, stance) {
        (Subject::Man(Weapon::Sword | Weapon::Flag), Stance::Kneeling) => Stance::Firing,
        (Subject::Man(_), _) => stance,
        (Subject::Horseman(_), Stance::Kneeling | Stance::Prone) => Stance::Firing,
        (Subject::Horseman(_), _) => stance,
        (Subject::Limber | Subject::Wagon | Subject::Mule, _) => {
            stance.stride().map_or(Stance::Standing, Stance::Marching)
        }
        _ => Stance::Standing,
    }
}

/// What stands on one base, and where. The places of a stand's fallen are left bare.
fn subjects(figure: &FigureView) -> Vec<(Subject, Point)> {
    let pose = figure.base.pose;
    let Some((model, count)) = figure.model.stand() else {
        return vec![(subject(figure), pose.at)];
    };
    let places = count.max(if model == Model::Foot { 3 } else { 2 });
    let mut subjects = Vec::new();
    for man in 0..count {
        let place = f64::from((man + places / 2) % places);
        let left = ((place + 0.5) / f64::from(places) - 0.5) * figure.base.size.width * 0.96;
        // Staggered, or a rank that runs north and south would be a row of hats.
        let ahead = if (man + places / 2) % places % 2 == 1 { 0.14 } else { -0.1 };
        let has_flag = figure.has_flag && man == 0;
        let is_leader = figure.has_flag && man == 2;
        subjects.push((subject(&FigureView { model, has_flag, is_leader, ..*figure }), pose.offset(ahead, left)));
    }
    subjects
}

fn subject(figure: &FigureView) -> Subject {
    let weapon = |usual: Weapon| match figure {
        FigureView { has_bomb: true, .. } => Weapon::Bomb,
        FigureView { has_flag: true, .. } => Weapon::Flag,
        FigureView { is_leader: true, .. } => Weapon::Sword,
        _ => usual,
    };
    match figure.model {
        Model::Foot | Model::FootStand(_) => Subject::Man(weapon(Weapon::LongArm)),
        Model::ColourBearer => Subject::Man(Weapon::Flag),
        Model::Gunner => Subject::Man(weapon(Weapon::Rammer)),
        Model::Captive => Subject::Man(Weapon::Nothing),
        Model::Rider | Model::HorseStand(_) => Subject::Horseman(weapon(Weapon::Sabre)),
        Model::Lancer | Model::LancerStand(_) => Subject::Horseman(weapon(Weapon::Lance)),
        Model::FieldGun => Subject::FieldGun,
        Model::Howitzer => Subject::Howitzer,
        Model::MachineGun => Subject::MachineGun,
        Model::Limber => Subject::Limber,
        Model::Truck => Subject::Truck,
        Model::ArmouredCar => Subject::ArmouredCar,
        Model::Tank => Subject::Tank,
        Model::Wagon => Subject::Wagon,
        Model::Mule => Subject::Mule,
    }
}

/// A house rule may change a base's size, and its miniature goes with it.
fn percent(figure: &FigureView) -> u16 {
    let BaseSize { width, depth } = figure.base.size;
    let share = match figure.model {
        Model::Foot | Model::ColourBearer | Model::Captive | Model::FootStand(_) => width.min(depth) / 0.75,
        Model::Gunner => (width.min(depth) / 0.6).min(1.0),
        Model::Rider | Model::Lancer | Model::HorseStand(_) | Model::LancerStand(_) | Model::Mule => depth / 1.5,
        Model::MachineGun => depth,
        Model::FieldGun | Model::Howitzer => depth / 2.0,
        Model::Truck | Model::ArmouredCar | Model::Tank | Model::Wagon => depth / 3.0,
        Model::Limber => depth / 4.0,
    };
    (share * 100.0).round().clamp(40.0, 160.0) as u16
}

/// How far a figure rises above the table when it stands at ease.
pub fn usual_height(figure: &FigureView) -> Inches {
    subject(figure).height(Stance::Standing) * f64::from(percent(figure)) / 100.0
}

fn plain_uniform(side: SideId, view: &View) -> Uniform {
    let colour = view.scenario.side(side).colour;
    Uniform::new(Dress::plain(colour), 0, colour, None)
}

/// A man lying where he fell, in one of four ways.
pub fn fallen(fallen: &Fallen, view: &View) -> Figure {
    let uniform = view.unit(fallen.unit).map_or_else(|| plain_uniform(fallen.side, view), |it| Uniform::of(it, view));
    let degrees = [22.5, 157.5, 202.5, 315.0][Scatter::at(fallen.at).between(0.0, 4.0) as usize];
    let miniature =
        Miniature::new(Subject::Man(Weapon::Sabre), Stance::Fallen, uniform, Heading::from_degrees(degrees));
    Figure { miniature: Miniature { percent: 72, ..miniature }, at: fallen.at }
}

/// A gun with no crew, slewed round.
pub fn abandoned_gun(at: Point) -> Figure {
    const OAK: Colour = Colour([0x8a, 0x6a, 0x45]);
    let uniform = Uniform::new(Dress::plain(OAK), 0, OAK, None);
    Figure { miniature: Miniature::new(Subject::FieldGun, Stance::Standing, uniform, Heading::from_degrees(35.0)), at }
}

/// A miniature or two that show what a unit looks like, wherever it is.
pub fn portrait(unit: &UnitView, view: &View, pixels_per_inch: f64) -> Drawing {
    let uniform = Uniform::of(unit, view);
    let ranker = unit.figures.iter().find(|figure| !figure.is_leader && figure.model != Model::ColourBearer);
    let model = match unit.model {
        Model::Foot | Model::Rider => ranker.map_or(unit.model, |figure| figure.model),
        other => other,
    };
    let is_leader = ranker.is_none() && unit.figures.len() == 1;
    let base = Base::spot(Point::ZERO);
    let typical =
        FigureView { base, model, is_leader, has_flag: false, is_prone: false, has_bomb: false, is_wreck: false };
    // Each with how far east it stands, and the way that it faces.
    let group = match subject(&typical) {
        man @ Subject::Man(Weapon::LongArm) => vec![(Subject::Man(Weapon::Flag), 0.0, -67.5), (man, 0.65, -22.5)],
        gun @ (Subject::FieldGun | Subject::Howitzer | Subject::MachineGun) => {
            vec![(Subject::Man(Weapon::Rammer), 0.0, -45.0), (gun, 1.0, -11.25)]
        }
        other => vec![(other, 0.0, -22.5)],
    };
    let mut drawing = Drawing::default();
    for (subject, east, degrees) in group {
        let miniature = Miniature::new(subject, Stance::Standing, uniform, Heading::from_degrees(degrees));
        drawing.add(miniature.body(Style::Modelled, pixels_per_inch).moved(Point::X * east));
    }
    drawing
}
