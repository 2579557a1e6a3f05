//! Miniatures show their arm, dress, facing and state, stand on their trays, and can be clicked where they are seen.

mod common;

use std::collections::HashSet;

use adelante_art::{self as art, Activity, Drawing, Paint, Placed, Rgba, Sprite, Style};
use adelante_engine::*;
use adelante_geometry::{Bounds, Heading, Outline, Point, Pose};
use common::{assert_all_differ, marker, muster, table};

const MODELS: [Model; 15] = {
    use Model::*;
    [
        Foot,
        ColourBearer,
        Gunner,
        Captive,
        Rider,
        Lancer,
        FieldGun,
        Howitzer,
        MachineGun,
        Limber,
        Truck,
        ArmouredCar,
        Tank,
        Wagon,
        Mule,
    ]
};
const PINK: Colour = Colour([250, 20, 200]);

/// One figure at the middle of the table, after a change to its unit.
fn lone(model: Model, degrees: f64, change: impl FnOnce(&mut UnitView)) -> View {
    let mut view = table("");
    change(muster(&mut view, "Unit", model, 1, (24.0, 18.0), degrees));
    view
}

fn drawing(view: &View, activity: Option<Activity>) -> Drawing {
    let figures = art::troops(view, |_| activity);
    figures.iter().map(|figure| figure.miniature.drawing(Style::Modelled, 40.0).moved(figure.at)).collect()
}

fn in_state(state: UnitState) -> impl FnOnce(&mut UnitView) {
    move |unit| unit.markers.push(MarkerView { state, ..marker("", Badge::Quiet) })
}

fn uses(drawing: &Drawing, colour: Colour) -> bool {
    drawing.shapes.iter().any(|shape| shape.paint.colour() == Rgba::from(colour))
}

#[test]
fn every_model_has_a_side_a_front_and_a_back_of_its_own() {
    let views =
        MODELS.into_iter().flat_map(|model| [0.0, 90.0, 180.0, 270.0].map(|degrees| lone(model, degrees, |_| ())));
    assert_all_differ(&Vec::from_iter(views.map(|view| drawing(&view, None))));
}

#[test]
fn a_man_is_about_an_inch_and_a_quarter_tall() {
    let Bounds { min, max } = drawing(&lone(Model::Captive, 0.0, |_| ()), None).bounds();
    assert!((1.2..1.45).contains(&(max.y - 18.0)) && min.y > 17.4, "{min} to {max}");
}

#[test]
fn every_miniature_in_every_stance_is_within_the_bounds_that_it_is_culled_by() {
    let activities = [None, Some(Activity::Marching), Some(Activity::Firing), Some(Activity::Fighting)];
    for (model, degrees) in MODELS.into_iter().flat_map(|model| (0..8).map(move |step| (model, 45.0 * f64::from(step))))
    {
        for (variant, activity) in (0..5).flat_map(|variant| activities.map(|activity| (variant, activity))) {
            let view = lone(model, degrees, |unit| {
                let [is_leader, has_flag, is_prone, is_wreck] = [1, 2, 3, 4].map(|flag| flag == variant);
                unit.figures[0] = FigureView { is_leader, has_flag, is_prone, is_wreck, ..unit.figures[0] };
            });
            let figure = art::troops(&view, |_| activity)[0];
            let placed = Placed { sprite: Sprite::Miniature(figure.miniature), at: Point::ZERO, opacity: 1.0 };
            for style in [Style::Modelled, Style::Plan] {
                let Bounds { min, max } = placed.sprite.drawing(style, 12.0).bounds();
                assert!(placed.bounds().contains(min) && placed.bounds().contains(max), "{figure:?}: {min} to {max}");
            }
        }
    }
}

#[test]
fn stances_ranks_and_hats_can_be_told_apart() {
    let man = |change: &dyn Fn(&mut UnitView)| drawing(&lone(Model::Foot, 0.0, change), None);
    let mut all = vec![
        man(&|_| ()),
        man(&|unit| unit.figures[0].is_prone = true),
        man(&|unit| unit.figures[0].is_leader = true),
        man(&|unit| unit.figures[0].has_flag = true),
        man(&|unit| unit.figures[0].has_bomb = true),
        man(&|unit| unit.is_hidden = true),
        man(&|unit| unit.dress.shield = Some(PINK)),
    ];
    let states = [UnitState::Marching, UnitState::Firing, UnitState::Charging, UnitState::Running];
    all.extend(states.map(|state| drawing(&lone(Model::Foot, 0.0, in_state(state)), None)));
    let hats = [Hat::Helmet, Hat::Brimmed, Hat::Cap, Hat::Shako, Hat::Turban, Hat::Bare];
    all.extend(hats.map(|hat| man(&|unit| unit.dress.hat = hat)));
    assert_all_differ(&all);
}

#[test]
fn the_rank_and_file_share_one_miniature_until_the_front_rank_kneels_to_fire() {
    let mut view = table("");
    muster(&mut view, "Unit", Model::Foot, 20, (9.0, 9.0), 0.0);
    let kinds =
        |activity| HashSet::<_>::from_iter(art::troops(&view, |_| activity).iter().map(|it| it.miniature)).len();
    assert_eq!([kinds(None), kinds(Some(Activity::Firing))], [1, 2]);
    let firing = art::troops(&view, |_| Some(Activity::Firing));
    let top = |figure: &art::Figure| figure.miniature.drawing(Style::Modelled, 40.0).bounds().max.y;
    assert!(firing[0].at.x > firing[19].at.x && top(&firing[0]) < top(&firing[19]) - 0.2);
}

#[test]
fn each_part_of_a_units_dress_is_painted_and_its_own_flag_comes_before_its_sides() {
    let flag = Some(Flag::Vertical(PINK, PINK, PINK));
    let changes: [&dyn Fn(&mut Dress); 5] = [
        &|dress| dress.coat = PINK,
        &|dress| dress.trousers = Some(PINK),
        &|dress| dress.facings = Some(PINK),
        &|dress| dress.hat_colour = PINK,
        &|dress| dress.flag = flag,
    ];
    assert!(!uses(&drawing(&lone(Model::ColourBearer, 0.0, |_| ()), None), PINK));
    for change in changes {
        assert!(uses(&drawing(&lone(Model::ColourBearer, 0.0, |unit| change(&mut unit.dress)), None), PINK));
    }
    let mut view = lone(Model::ColourBearer, 0.0, |_| ());
    std::sync::Arc::make_mut(&mut view.scenario).sides[0].flag = flag;
    assert!(uses(&drawing(&view, None), PINK));
    view.scene.units[0].dress.flag = Some(Flag::Star(Colour([0; 3]), Colour([9; 3]), Colour([0; 3])));
    assert!(!uses(&drawing(&view, None), PINK));
}

#[test]
fn sister_units_that_a_file_dresses_alike_still_differ() {
    let mut view = table("");
    for _ in 0..6 {
        muster(&mut view, "Line", Model::Foot, 1, (9.0, 9.0), 0.0).dress = Dress::plain(PINK);
    }
    let painted = art::troops(&view, |_| None).into_iter().map(|it| it.miniature.drawing(Style::Modelled, 20.0));
    assert_all_differ(&Vec::from_iter(painted));
}

#[test]
fn a_stand_has_a_miniature_for_each_man_left_on_it() {
    for men in 1..=3 {
        let view = lone(Model::FootStand(men), 30.0, |_| ());
        let figures = art::troops(&view, |_| None);
        assert_eq!(figures.len(), usize::from(men));
        assert!(figures.iter().all(|it| view.scene.units[0].figures[0].base.gap_to_point(it.at) == 0.0));
    }
}

/// The rings of a unit's flock.
fn tray(view: &View) -> Vec<Outline> {
    let tray = art::tray(&view.scene.units[0], view, Style::Modelled, 40.0);
    let flock = tray.shapes.into_iter().rfind(|shape| matches!(shape.paint, Paint::Fill(_))).unwrap();
    flock.paths.into_iter().map(Outline::from).collect()
}

#[test]
fn close_order_shares_a_tray_that_bends_with_it_and_skirmishers_have_a_base_each() {
    let mut view = table("");
    let place = |view: &mut View, step: f64| {
        for (index, figure) in view.scene.units[0].figures.iter_mut().enumerate() {
            let along = index as f64 * step;
            let at = Point::new(10.0 + along.min(4.0 * step), 10.0 + (along - 4.0 * step).max(0.0));
            figure.base.pose = Pose::new(at, Heading::EAST);
        }
    };
    muster(&mut view, "Column", Model::Foot, 9, (10.0, 10.0), 0.0);
    place(&mut view, 0.8);
    let [bent] = &tray(&view)[..] else { panic!("a column has one tray") };
    assert!(view.scene.units[0].figures.iter().all(|figure| bent.contains(figure.base.at())));
    assert!(!bent.contains(Point::new(11.5, 11.5)), "it does not cut the corner");
    place(&mut view, 1.5);
    assert_eq!(tray(&view).len(), 9);
}

#[test]
fn the_sides_trays_differ_in_shape() {
    let corners = |side| tray(&lone(Model::Foot, 0.0, |unit| unit.side = side))[0].corners().len();
    assert!(corners(SideId::First) > 16 && corners(SideId::Second) == 8);
}

#[test]
fn a_trays_point_is_ahead_of_its_unit_and_never_behind_its_own_men() {
    for degrees in (0..360).step_by(15).map(f64::from) {
        let mut view = table("");
        muster(&mut view, "Line", Model::Foot, 12, (24.0, 18.0), degrees);
        let tray = art::tray(&view.scene.units[0], &view, Style::Modelled, 13.0);
        let point = tray.shapes.iter().flat_map(|shape| &shape.paths).find(|path| path.len() == 3).unwrap();
        let tip = point[2];
        assert!(
            Heading::between(point[0].midpoint(point[1]), tip).unwrap().is_within(1.0, Heading::from_degrees(degrees))
        );
        assert_eq!(art::unit_seen_at(&view, Style::Modelled, tip), None, "at {degrees}°");
    }
}

#[test]
fn a_click_on_a_body_finds_whoever_is_in_front_and_in_a_plan_nobody_stands_up() {
    let mut view = table("");
    let north = muster(&mut view, "North", Model::Foot, 1, (24.0, 18.9), 0.0).id;
    let south = muster(&mut view, "South", Model::Foot, 1, (24.0, 18.0), 0.0).id;
    let horse = muster(&mut view, "Horse", Model::Rider, 1, (30.0, 18.0), 0.0).id;
    let seen = |style, x, y| art::unit_seen_at(&view, style, Point::new(x, y));
    let modelled = [(24.0, 19.1), (24.0, 19.9), (30.1, 19.6), (24.0, 20.5), (24.6, 18.7)];
    assert_eq!(modelled.map(|(x, y)| seen(Style::Modelled, x, y)), [Some(south), Some(north), Some(horse), None, None]);
    assert_eq!([seen(Style::Plan, 24.0, 19.0), seen(Style::Plan, 24.0, 19.9)], [Some(north), None]);
}
