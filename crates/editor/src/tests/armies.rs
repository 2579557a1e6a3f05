//! Raising, dressing, grouping and placing units, and house rules.

use adelante_engine::SideId;

use super::*;
use crate::model::Selection;

#[test]
fn a_unit_is_placed_facing_the_drag_and_drawn_while_it_has_no_enemy() {
    let mut rig = Rig::blank("mexican-war");
    rig.press("Infantry");
    rig.drag((20.0, 30.0), (30.0, 30.0));
    rig.expect(r#"(name: "1st Infantry", troops: "infantry", at: (20, 30), facing: East)"#);
    assert!(rig.problems().iter().any(|problem| problem.contains("red")));
    // Four stands of 1½″, in a line that runs north and south.
    let bases = Vec::from_iter(rig.editor.sketch.view.scene.units[0].figures.iter().map(|figure| figure.base.at()));
    assert_eq!(bases.len(), 4);
    assert!(bases.iter().all(|at| (at.x - 20.0).abs() < 0.5 && (at.y - 30.0).abs() < 3.0), "{bases:?}");
}

#[test]
fn units_are_boxed_brigaded_dressed_and_moved_together() {
    let mut rig = Rig::blank("mexican-war");
    rig.press("Infantry");
    [(10.0, 30.0), (20.0, 30.0), (40.0, 30.0)].into_iter().for_each(|spot| rig.click(spot));
    rig.press("Select");
    rig.drag((4.0, 35.0), (26.0, 25.0));
    rig.press_all(&["Brigade: + New", "Coat: #7fa3cf", "Hat: Cap"]);
    rig.fill("Called", "Twiggs's brigade");
    rig.drag((10.0, 30.0), (12.0, 35.0));
    let dress = r##"dress: (coat: "#7fa3cf", hat: Cap, hat_colour: "#302c28")"##;
    rig.expect(&format!(r#""1st Infantry", troops: "infantry", command: "Twiggs's brigade", {dress}, at: (12, 35))"#));
    rig.expect(&format!(r#""2nd Infantry", troops: "infantry", command: "Twiggs's brigade", {dress}, at: (22, 35))"#));
    rig.expect(r#"(name: "3rd Infantry", troops: "infantry", at: (40, 30))"#);
}

#[test]
fn a_unit_is_offered_only_what_its_class_can_have() {
    let mut rig = Rig::blank("mexican-war");
    assert!(rig.find("Lancers").is_none());
    rig.press_all(&["For Red", "Cavalry"]);
    rig.click((20.0, 10.0));
    assert!(rig.find("Lancers").is_some() && rig.find("Weapon: Rifle").is_none());
    rig.press_all(&["Class: Militia", "Weapon: Rifle", "Traits: Dismounted", "Figures +"]);
    rig.expect(r#"class: "militia", weapon: "rifle", figures: 10, traits: ["dismounted"]"#);
    rig.press("Class: Line");
    rig.expect(r#"troops: "cavalry", figures: 10, at: (20, 10))"#);
}

#[test]
fn leaders_companies_and_rival_traits() {
    let mut rig = Rig::blank("santa-anna");
    rig.press("Foot");
    rig.click((20.0, 30.0));
    rig.press_all(&[
        "Traits: Superior marksmen",
        "Traits: Unfit marksmen",
        "Leader 2: ×",
        "CD2(+1)",
        "Rating: CD3(+2)",
    ]);
    rig.fill("Leader 1", "Travis");
    rig.expect(r#"leaders: [("Travis", "CD3(+2)")], traits: ["unfit-marksmen"]"#);
    rig.press("Mass it from companies");
    assert_eq!(Vec::from_iter(rig.scenario().sides[0].units[0].companies.iter().map(|it| it.figures)), [10, 10]);
}

#[test]
fn a_battle_can_be_moved_to_any_other_rules_and_still_be_fought() {
    let mut rig = Rig::skirmish();
    rig.press("Tank");
    rig.click((10.0, 8.0));
    rig.press("Battle");
    for rules in LIBRARY.rule_sets.iter().rev() {
        rig.press(&rules.catalogue(None).title);
        assert_eq!((rig.problems(), rig.scenario().rules.as_str()), (Vec::new(), rules.id()));
        assert_eq!(rig.scenario().side(SideId::Second).units.len(), 2);
    }
}

#[test]
fn a_sides_id_follows_its_name_and_the_victory_follows_that() {
    let mut rig = Rig::skirmish();
    rig.press_all(&["Victory", "Attacker: Blue", "Side: Blue"]);
    rig.fill("Name", "Red army");
    rig.expect(r#"attacker: "red-army""#);
    assert_eq!([&rig.scenario().sides[0].id, &rig.scenario().sides[1].id], ["red-army", "red"]);
}

#[test]
fn a_house_rule_is_found_changed_and_dropped_at_its_printed_value() {
    let mut rig = Rig::blank("mexican-war");
    rig.press_all(&["House rules", "Chart: Fire", "fire.rough_is_cover: Yes", "fire.arc +"]);
    rig.fill("Search", "mexican beaten");
    assert!(rig.find("us.beaten_at_percent").is_none());
    rig.press("mexican.beaten_at_percent −");
    rig.expect(r#"{"fire.arc": 46, "fire.rough_is_cover": true, "mexican.beaten_at_percent": 59}"#);
    rig.press_all(&["Put it back", "Chart: In force: 2", "fire.arc −"]);
    rig.expect(r#"house_rules: {"fire.rough_is_cover": true}"#);
}

#[test]
fn shift_adds_a_unit_to_the_selection_or_takes_it_out_and_moves_nothing() {
    let mut rig = Rig::blank("sword");
    rig.press("Horse");
    [(10.0, 30.0), (30.0, 30.0), (50.0, 30.0)].into_iter().for_each(|spot| rig.click(spot));
    rig.press("Select");
    let before = rig.scenario().clone();
    for (from, to, selected) in [((10.0, 29.5), (30.0, 32.0), vec![0, 1, 2]), ((30.0, 30.0), (30.0, 30.0), vec![0, 2])]
    {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::SHIFT,
        };
        rig.frame(vec![event(rig.spot(from), true), event(rig.spot(to), false)]);
        let Selection::Units(_, mut places) = rig.editor.state.selection.clone() else { panic!("no units") };
        places.sort();
        assert_eq!((places, rig.scenario()), (selected, &before));
    }
}

#[test]
fn a_copied_truck_tows_a_copy_of_its_gun() {
    for picked in [vec![0, 1], vec![0]] {
        let mut rig = Rig::blank("sword");
        let units =
            r#"[(name: "Lorry", troops: "truck", at: (12, 5), tows: "Gun"), (name: "Gun", troops: "field-gun")]"#;
        rig.editor.state.scenario_mut().sides[0].units = adelante_engine::scenario::parse_ron(units).unwrap();
        rig.editor.state.selection = Selection::Units(SideId::First, picked);
        rig.key(Modifiers::COMMAND, Key::D);
        let units = &rig.scenario().sides[0].units;
        let tows = Vec::from_iter(units.iter().map(|unit| unit.tows.as_deref()));
        assert_eq!(tows, [Some("Gun"), None, Some(units[3].name.as_str()), None]);
    }
}
