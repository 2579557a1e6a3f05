//! Tokens, flags and rings stay where they belong, and above whatever could hide them.

mod common;

use adelante_art::{self as art, Drawing, Rgba, Style};
use adelante_engine::*;
use adelante_geometry::{Bounds, Heading, Point, Pose};
use common::{assert_all_differ, marker, muster, table};

const BLUE: Colour = Colour([0x2f, 0x5f, 0x9f]);
const RED: Colour = Colour([0xb0, 0x3f, 0x30]);

fn uses(drawing: &Drawing, colour: Colour) -> bool {
    drawing.shapes.iter().any(|shape| shape.paint.colour() == Rgba::from(colour))
}

fn token(kind: TokenKind) -> TokenView {
    let id = TokenId { audience: Audience::Everyone, number: 0 };
    let at = Point::new(9.0, 9.0);
    TokenView { id, kind, at, radius: 3.0, reach: 3.0, name: String::new(), summary: String::new(), marks: Vec::new() }
}

#[test]
fn every_token_stays_within_its_radius_but_for_its_smoke() {
    let kinds =
        [TokenKind::Mine, TokenKind::LitMine, TokenKind::Fire, TokenKind::Crater, TokenKind::Dummy(SideId::First)];
    let drawings = kinds.map(|kind| art::token(&token(kind), &table("").scenario));
    for mut drawing in drawings.clone() {
        drawing.shapes.retain(|shape| !matches!(shape.paint, art::Paint::Soft(_)));
        let Bounds { min, max } = drawing.bounds();
        assert!(min.min_element() > 9.0 - 3.4 && max.max_element() < 9.0 + 3.4, "{min} to {max}");
    }
    assert_all_differ(&drawings);
}

#[test]
fn a_mine_or_a_dummy_is_over_roofs_and_trees() {
    for kind in [TokenKind::Mine, TokenKind::Dummy(SideId::First)] {
        let mut view = table("House(at: (9, 9), size: (5, 3))");
        view.scene.tokens.push(token(kind));
        assert_eq!(art::over_troops(&view, Style::Modelled), art::token(&token(kind), &view.scenario));
    }
}

#[test]
fn flags_and_entry_arrows_are_in_their_sides_colours() {
    let mut view = table("House(at: (24, 18), size: (5, 3))");
    let objective =
        ObjectiveView { name: "House".into(), place: Some(FeatureId(0)), prize: None, holder: Some(SideId::Second) };
    view.scene.objectives.push(objective);
    let unit = muster(&mut view, "Relief", Model::Foot, 0, (0.0, 0.0), 0.0);
    unit.presence = Presence::Waiting(Pose::new(Point::new(0.0, 9.0), Heading::EAST));
    let over = art::over_troops(&view, Style::Modelled);
    let under = art::under_troops(&view);
    assert_eq!(
        [uses(&over, RED), uses(&over, BLUE), uses(&under, RED), uses(&under, BLUE)],
        [true, false, false, true]
    );
}

#[test]
fn a_leader_has_a_ring_only_when_he_stands_apart() {
    let mut view = table("");
    muster(&mut view, "Unit", Model::Foot, 6, (9.0, 9.0), 0.0).figures[0].is_leader = true;
    assert!(art::under_troops(&view).is_empty());
    view.scene.units[0].figures[0].base.pose.at = Point::new(12.0, 9.0);
    assert!(art::under_troops(&view).bounds().contains(Point::new(12.0, 9.0)));
}

#[test]
fn only_a_unit_on_fire_has_flames() {
    let mut view = table("");
    muster(&mut view, "Car", Model::ArmouredCar, 1, (9.0, 9.0), 0.0).markers.push(marker("stalled", Badge::Alarm));
    assert!(art::over_troops(&view, Style::Modelled).is_empty());
    view.scene.units[0].markers.push(marker("burning", Badge::Fire));
    assert!(art::over_troops(&view, Style::Modelled).bounds().contains(Point::new(9.0, 10.0)));
}
