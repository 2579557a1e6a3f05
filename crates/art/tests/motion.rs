//! Units wheel as they march, and fighting leaves nothing behind.

mod common;

use adelante_art::{Action, Manoeuvre, Rgba, Style};
use adelante_engine::{FigureView, Model, UnitView};
use adelante_geometry::{Heading, Path, Point, Segment};
use common::{muster, table};

fn line(at: (f64, f64), degrees: f64) -> UnitView {
    muster(&mut table(""), "Line", Model::Foot, 12, at, degrees).clone()
}

fn path(through: &[(f64, f64)]) -> Path {
    Path::new(through[0].into(), through.iter().map(|at| Point::from(*at)))
}

fn shares() -> impl Iterator<Item = f64> {
    (0..=100).map(|step| f64::from(step) / 100.0)
}

fn is_alike(seen: &[FigureView], unit: &UnitView) -> bool {
    let is_there = |figure: &FigureView| {
        let at = figure.base.at();
        let facing = figure.base.pose.facing;
        seen.iter().any(|it| it.base.at().distance(at) < 1e-6 && it.base.pose.facing.is_within(0.0, facing))
    };
    seen.len() == unit.figures.len() && unit.figures.iter().all(is_there)
}

#[test]
fn every_march_begins_and_ends_in_its_formations_and_nobody_jumps_between() {
    let ways =
        [&[(10.0, 10.0)][..], &[(10.0, 10.0), (11.0, 10.0)], &[(10.0, 10.0), (20.0, 10.0), (20.0, 16.0), (12.0, 18.0)]];
    for (way, (from, to)) in
        ways.into_iter().flat_map(|way| [(0.0, 0.0), (90.0, -30.0), (170.0, 0.0), (0.0, 180.0)].map(|it| (way, it)))
    {
        let was = line(way[0], from);
        let is = line(way[way.len() - 1], to);
        let march = Manoeuvre::new(path(way), &was, &is, &[]);
        let seen: Vec<_> = shares().map(|share| march.figures(share)).collect();
        assert!(is_alike(&seen[0], &was) && is_alike(&seen[100], &is), "{way:?}, {from} to {to}");
        let steps = seen.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        assert!(steps.into_iter().all(|(a, b)| a.base.at().distance(b.base.at()) < 0.9), "{way:?}, {from} to {to}");
    }
}

#[test]
fn a_line_that_wheels_keeps_its_width() {
    let was = line((10.0, 10.0), 0.0);
    let is = line((10.0, 22.0), 0.0);
    let march = Manoeuvre::new(path(&[(10.0, 10.0), (10.0, 22.0)]), &was, &is, &[]);
    let span = |figures: &[FigureView]| {
        let gaps = figures.iter().flat_map(|a| figures.iter().map(|b| a.base.at().distance(b.base.at())));
        gaps.fold(0.0, f64::max)
    };
    assert!(shares().all(|share| (span(&march.figures(share)) - span(&was.figures)).abs() < 0.01));
    assert!(march.figures(0.5).iter().all(|figure| figure.base.pose.facing.is_within(0.1, Heading::NORTH)));
}

#[test]
fn a_unit_that_falls_back_facing_the_enemy_never_turns() {
    let was = line((20.0, 10.0), 0.0);
    let is = line((10.0, 10.0), 0.0);
    let march = Manoeuvre::new(path(&[(20.0, 10.0), (10.0, 10.0)]), &was, &is, &[]);
    assert!(
        shares().flat_map(|share| march.figures(share)).all(|it| it.base.pose.facing.is_within(0.1, Heading::EAST))
    );
}

#[test]
fn an_action_is_seen_from_its_start_to_its_impact_and_not_outside_its_life() {
    let at = Point::new(5.0, 5.0);
    let shot = Segment::new(Point::ZERO, Point::new(20.0, 3.0));
    let fall = Action::Fall(vec![(at, None)]);
    let marked = Action::Marked(at, 2.0, Rgba::GOLD);
    for action in
        [Action::Volley(vec![shot]), Action::Shell(shot), Action::Blast(at, 3.0), Action::Clash(vec![at]), fall, marked]
    {
        let is_seen = |age: f64| !action.drawing(age, Style::Modelled, 16.0).is_empty();
        assert!(is_seen(0.2) && is_seen(action.impact()) && !is_seen(-0.01) && !is_seen(action.life()), "{action:?}");
    }
}

#[test]
fn powder_smoke_leaves_the_muzzle_and_drifts_down_the_wind() {
    let volley = Action::Volley(vec![Segment::new(Point::ZERO, Point::new(0.0, -20.0))]);
    let [early, late] = [1.2, 2.2].map(|age| volley.drawing(age, Style::Plan, 16.0).bounds());
    assert!(early.max.y < 0.5 && early.min.y > -4.0, "{early:?}");
    assert!(late.min.x + late.max.x > early.min.x + early.max.x + 0.5);
}
