//! What a scenario may say, and how a battle ends.

use std::sync::Arc;

use adelante_engine::{Battle, Scenario, SideId, Viewer};

use crate::table::*;

fn load(text: &str) -> Result<Battle, String> {
    let scenario = Scenario::parse(text).map_err(|error| error.to_string())?;
    Battle::new(&*RULES, Arc::new(scenario), 0).map_err(|error| error.to_string())
}

#[track_caller]
fn check_refused(text: &str, reason: &str) {
    let error = load(text).err().unwrap_or_else(|| panic!("accepted, for all that {reason}"));
    assert!(error.contains(reason), "{error}");
}

#[test]
fn mexico_has_two_to_one_in_defence_and_three_to_one_in_attack() {
    for (id, ratio, attacker) in [("resaca-de-la-palma", 2, "us"), ("buena-vista", 3, "mexico")] {
        let view = load(&read(&format!("scenarios/{id}.ron"))).unwrap().view(Viewer::Public);
        assert_eq!(view.scenario.victory.as_ref().unwrap().attacker, attacker);
        for with_officers in [true, false] {
            let units = || view.scene.units.iter().filter(|unit| with_officers || !unit.has(&Marker::Officer.key()));
            let [us, mexico] =
                SideId::BOTH.map(|side| units().filter(|it| it.side == side).map(|it| it.strength).sum::<u32>());
            assert!(mexico == us * ratio && us + mexico <= 250, "{id}: {mexico} to {us}");
        }
    }
}

#[test]
fn palo_alto_has_2300_against_3700_at_about_25_men_a_figure() {
    let view = load(&read("scenarios/palo-alto.ron")).unwrap().view(Viewer::Public);
    let guns = [["heavy-gun", "horse-gun", "horse-gun"], ["field-gun"; 3]];
    for ((side, men), guns) in SideId::BOTH.into_iter().zip([2300, 3700]).zip(guns) {
        let figures: u32 = view.scene.units.iter().filter(|unit| unit.side == side).map(|unit| unit.strength).sum();
        assert!((figures * 25).abs_diff(men) <= men / 20, "{figures} figures for {men} men");
        let batteries = view.scenario.side(side).units.iter().filter(|unit| unit.troops == "artillery");
        let mut weapons = Vec::from_iter(batteries.map(|unit| unit.weapon.as_deref().unwrap_or("field-gun")));
        weapons.sort();
        assert_eq!(weapons, guns);
    }
}

#[test]
fn each_army_has_at_most_one_heavy_section() {
    let heavy = |name, y| gun(name, (0, y)).armed("heavy-gun");
    let one_each = plan([heavy(US, 0), heavy(MEX, 20)]);
    assert!(load(&one_each.text()).is_ok());
    for name in [US_2, MEX_2] {
        check_refused(&one_each.clone().and(heavy(name, 40)).text(), "at most 1 heavy-gun section");
    }
}

#[test]
fn units_that_the_rules_do_not_know_are_refused() {
    let at = (0, 0);
    let cases = [
        (unit(US, "infantery", at), "did you mean \"infantry\""),
        (unit(US, "lancers", at), "lancers are Mexican troops"),
        (unit(MEX, "mounted-rifles", at), "US regulars"),
        (foot(US, at).class("militia"), "unknown class"),
        (unit(US, "cavalry", at).armed("carbine"), "never shoot"),
        (foot(US, at).armed("field-gun"), "cannot be armed"),
        (foot(US, at).men(10), "whole stands of 3"),
        (gun(US, at).men(9), "at most 8 gunners"),
        (unit(US, "brigadier", at).men(2), "one figure"),
        (unit(US, "brigadier", at).brigaded(), "from 1 to 8 units"),
        (foot(US, at).limbered(), "only a gun"),
        (foot(US, at).with_ron("leaders", r#"[("Smith", "CD2(+1)")]"#), "no `leaders`"),
        (foot(US, at).with_ron("companies", r#"[(name: "A", figures: 3)]"#), "no `companies`"),
    ];
    for (unit, reason) in cases {
        check_refused(&plan([unit]).text(), reason);
    }
    check_refused(&plan([foot(US, at).formed("square")]).patch("Village", (-5, -5), (5, 5)).text(), "square");
}

#[test]
fn sides_and_keys_that_the_rules_would_ignore_are_refused() {
    let field = plan([foot(US, (0, 0)).brigaded(), gun(MEX, (20, 0))]).patch("Village", (30, 0), (40, 9));
    check_refused(&field.text().replace(r#"special: ["us"],"#, ""), "whose army");
    check_refused(&field.text().replace(r#"["mexican"]"#, r#"["us"]"#), "both sides");
    check_refused(&field.text().replace(r#"(name: "Brigade")"#, r#"(name: "Brigade", rating: 3)"#), "no `rating`");
    check_refused(&field.objectives(&["Village"], &["Mex 1"]).text(), "no `capture`");
}

#[test]
fn any_whole_number_of_the_charts_may_be_0_or_255_without_a_panic() {
    let units = [foot(US, (0, 0)), gun(US_2, (0, 8)), unit("US 3", "brigadier", (-3, 0)), foot(MEX, (5, 0))];
    let field = plan(units).and(unit(MEX_2, "brigadier", (8, 0)));
    let charts = adelante_engine::RuleSet::charts(&*RULES, &Scenario::parse(&field.text()).unwrap()).unwrap();
    let mut paths = Vec::new();
    let mut unread = vec![(String::new(), &charts)];
    while let Some((path, value)) = unread.pop() {
        if let Some(fields) = value.as_object() {
            unread.extend(fields.iter().map(|(name, field)| (format!("{path}.{name}"), field)));
        } else if let Some(first) = value.get(0) {
            unread.push((format!("{path}.0"), first));
        } else if value.is_i64() {
            paths.push(path[1..].to_owned());
        }
    }
    assert!(!paths.is_empty());
    for (path, value) in paths.iter().flat_map(|path| [(path, "0"), (path, "255")]) {
        let Ok(mut battle) = load(&field.clone().house_rule(path, value).text()) else { continue };
        while let Some(seat) = battle.seat().filter(|_| battle.turn() < 3) {
            let target = vec![adelante_engine::Value::Unit(adelante_engine::UnitId(5))];
            let mut orders =
                seat.decision().choices.iter().filter_map(|choice| match Action::from_key(&choice.action)? {
                    Action::Charge => Some(choice.order(target.clone())),
                    Action::FireAtWill => Some(choice.order(Vec::new())),
                    _ => None,
                });
            let order = orders.find(|order| seat.preview(order).is_ok()).unwrap_or_else(|| seat.pass());
            assert!(battle.submit(order).is_ok(), "{path} = {value}");
        }
    }
}

/// Mexico loses one stand of its three or four units, in the first turn.
fn winner_after_one_loss(field: Plan) -> Option<Option<SideId>> {
    field.start().roll(&[6; 4]).shoot(fire(US, MEX)).battle.outcome().map(|outcome| outcome.winner)
}

#[test]
fn an_army_is_beaten_at_its_share_of_units_with_officers_not_counted() {
    let field = || plan([foot(US, (0, 0)), stand(MEX, (6, 0)), unit("Mex general", "brigadier", (50, 0))]);
    let at_a_third = || field().house_rule("mexican.beaten_at_percent", "33");
    assert_eq!(winner_after_one_loss(field()), None);
    assert_eq!(winner_after_one_loss(at_a_third()), Some(Some(SideId::First)));
    assert_eq!(winner_after_one_loss(at_a_third().and(stand(MEX_2, (60, 0)))), None);
    assert_eq!(winner_after_one_loss(field().house_rule("us.beaten_at_percent", "33")), None);
}

#[test]
fn an_army_fights_on_for_the_ground_until_it_has_lost_three_quarters_of_its_units() {
    const FIRERS: [&str; 6] = [US, US_2, "US 3", "US 4", "US 5", "US 6"];
    const TARGETS: [&str; 6] = [MEX, MEX_2, "Mex 3", "Mex 4", "Mex 5", "Mex 6"];
    let mut field = plan([]);
    for (row, y) in [-50, -30, -10, 10, 30, 50].into_iter().enumerate() {
        field = field.and(foot(FIRERS[row], (0, y))).and(stand(TARGETS[row], (6, y)));
    }
    // With its two reserves, Mexico has eight units.
    let mut table = field.start();
    for row in 0..TARGETS.len() {
        assert!(table.battle.outcome().is_none(), "beaten on losing {row}");
        table.roll(&[6; 4]).shoot(fire(FIRERS[row], TARGETS[row]));
    }
    assert_eq!(table.battle.outcome().unwrap().winner, Some(SideId::First));
}

#[test]
fn two_armies_beaten_in_one_turn_draw() {
    let field = plan([stand(US, (0, 0)), stand(MEX, (6, 0))]).house_rule("fire.dice_a_stand", "3");
    let mut table =
        field.house_rule("us.beaten_at_percent", "33").house_rule("mexican.beaten_at_percent", "33").start();
    table.give(fire(US, MEX)).roll(&[6; 6]).shoot(fire(MEX, US));
    assert_eq!(table.battle.outcome().unwrap().winner, None);
}

#[test]
fn troops_take_a_place_but_an_officer_does_not() {
    for (kind, winner) in [("infantry", Some(SideId::First)), ("brigadier", None)] {
        let field = plan([unit(US, kind, (0, 0))]).patch("Village", (3, -9), (9, 9));
        let mut table = field.objectives(&["Village"], &[]).start();
        assert_eq!(table.give(go(US, (5, 0))).end_turn().battle.outcome().and_then(|it| it.winner), winner);
    }
}

#[test]
fn as_the_charts_stand_mexico_is_beaten_on_losing_three_fifths_and_the_us_three_quarters() {
    let rules = adelante_mexican_war::MexicanWar::new(&read("assets/charts/mexican-war.ron")).unwrap();
    // With its two reserves, each side has five units.
    let field = plan([foot(US, (0, 0)), foot(US_2, (0, 9)), foot(MEX, (30, 0)), foot(MEX_2, (30, 9))]);
    let field = field.and(foot("US 3", (0, 18))).and(foot("Mex 3", (30, 18)));
    let view = Battle::new(&rules, Arc::new(field.scenario()), 0).unwrap().view(Viewer::Public);
    let sheets = view.scene.commands.iter().flat_map(|command| &command.sheet);
    let losses = Vec::from_iter(sheets.filter(|row| row.label == "Units lost").map(|row| row.value.as_str()));
    assert_eq!(losses, ["0 of 5; beaten at 4", "0 of 5; beaten at 3"]);
}
