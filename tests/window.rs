//! The real window on a real desktop, driven by real clicks: `cargo test --workspace --test window -- --ignored`.
//!
//! It needs the packages that `.ci/run` lists. No test depends on how the dice fall.
#![cfg(all(feature = "window", target_os = "linux"))]

#[path = "window/desktop.rs"]
mod desktop;
#[path = "window/editor.rs"]
mod editor;
#[path = "window/graphics.rs"]
mod graphics;
#[path = "window/input.rs"]
mod input;
#[path = "window/keeping.rs"]
mod keeping;
#[path = "window/opening.rs"]
mod opening;
#[path = "window/probe.rs"]
mod probe;
#[path = "window/rule_sets.rs"]
mod rule_sets;
#[path = "window/umpire.rs"]
mod umpire;

use desktop::Desktop;
use probe::{Battle, Pixel, Unit};

/// Open ground in sight of the village, in inches, with room for several units.
const FIRING_LINE: [[f64; 2]; 5] = [[29.0, 31.0], [28.0, 14.0], [30.0, 27.0], [29.0, 18.0], [29.0, 36.0]];

fn next_decision(desktop: &mut Desktop) -> Battle {
    desktop.wait_until("a decision", |battle| battle.deciding.is_some() || battle.is_over)
}

fn after(desktop: &mut Desktop, before: &Battle) -> Battle {
    desktop.wait_until("the order to be taken", |battle| battle.revision != before.revision)
}

/// Points at a unit, and says where that is, unless another unit is in the way.
fn point_at_unit(desktop: &mut Desktop, unit: &Unit) -> Option<Pixel> {
    unit.at.filter(|at| desktop.point_at(*at).battle.is_some_and(|battle| battle.unit(&unit.name).is_under_cursor))
}

/// Drags a unit, and lets go unless the umpire refuses the move.
fn drag(desktop: &mut Desktop, unit: &Unit, to: Pixel) -> bool {
    if point_at_unit(desktop, unit).is_none() {
        return false;
    }
    desktop.xdotool(&["mousedown", "1"]);
    let is_legal = desktop.point_at(to).battle.unwrap().preview.is_some();
    if !is_legal {
        desktop.point_at([5, 5]);
    }
    desktop.xdotool(&["mouseup", "1"]);
    is_legal
}

/// Passes for every unit, saying yes if the window asks.
fn pass_all(desktop: &mut Desktop, before: &Battle) {
    // Stirring the mouse shows that the key is not the second half of a double tap.
    let seen = desktop.let_frames_pass();
    // A unit that has begun to act must stop before its side can pass.
    if seen.button("Stop here").is_some() {
        desktop.xdotool(&["key", "h"]);
        after(desktop, before);
        return;
    }
    desktop.xdotool(&["key", "Return"]);
    let is_asked = desktop.wait_for("the pass", |seen| match seen.button("Yes, go on") {
        Some(_) => Some(true),
        None => seen.battle.filter(|battle| battle.revision != before.revision).map(|_| false),
    });
    if is_asked {
        desktop.press("Yes, go on");
        after(desktop, before);
    }
}

fn fire(desktop: &mut Desktop, before: &Battle, firer: &Unit) -> Option<Battle> {
    let at = point_at_unit(desktop, firer)?;
    desktop.click(at);
    desktop.wait_until("the selection", |battle| battle.unit(&firer.name).is_selected);
    let target = point_at_unit(desktop, before.unit(&firer.targets[0]))?;
    assert!(desktop.point_at(target).battle?.preview.is_some(), "a legal target has a preview");
    desktop.click(target);
    Some(after(desktop, before))
}

fn differing_share(before: &[u8], after: &[u8]) -> f64 {
    let differing = before.iter().zip(after).filter(|(before, after)| before.abs_diff(**after) > 40);
    differing.count() as f64 / before.len() as f64
}

#[test]
#[ignore = "needs a desktop"]
fn a_player_starts_agua_nada_moves_and_fires() {
    let mut desktop = Desktop::new();
    // An idle enemy cannot spoil the march.
    desktop.prefer(r#"{"opponent": "idle"}"#);
    desktop.open(&[], 1.0);
    desktop.press("Agua Nada, 1891");
    desktop.press("Start");
    desktop.press("Set up for me");
    desktop.wait_until("the first turn", |battle| battle.turn == 1);
    desktop.press("Menu");
    desktop.press("Instant");
    desktop.press("Back to the table");
    desktop.wait_for("the menu to close", |seen| seen.button("Instant").is_none().then_some(()));

    let start = next_decision(&mut desktop);
    let road = start.pixel([6.0, 25.0]);
    let empty_road = desktop.picture(road, 70);
    let mut moves = 0;
    let mut has_seen_troops = false;
    let volley = loop {
        let battle = next_decision(&mut desktop);
        assert!(!battle.is_over, "the battle ended before Chile could fire");
        let firer = battle.units.iter().find(|unit| !unit.can_drag && !unit.targets.is_empty());
        if let Some(fired) = firer.and_then(|firer| fire(&mut desktop, &battle, firer)) {
            assert!(fired.log > battle.log);
            break fired.last_order;
        }
        // Only the head of the column marches, which is enough to get a shot.
        let marching =
            battle.units.iter().filter(|unit| unit.inches.is_some() && start.unit(&unit.name).inches.is_none());
        let has_room = marching.count() < FIRING_LINE.len();
        let goal = |place: usize| battle.pixel(FIRING_LINE[place % FIRING_LINE.len()]);
        let mut movers = battle
            .units
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.can_drag && unit.inches.map_or(has_room, |[east, _]| east < 25.0));
        match movers.find(|(place, unit)| drag(&mut desktop, unit, goal(*place))) {
            Some((_, unit)) => {
                let moved = after(&mut desktop, &battle);
                moves += usize::from(moved.unit(&unit.name).inches != unit.inches);
                if moves > 0 && !has_seen_troops {
                    has_seen_troops = differing_share(&empty_road, &desktop.picture(road, 70)) > 0.02;
                }
            }
            None => pass_all(&mut desktop, &battle),
        }
    };
    assert!(moves > 0 && has_seen_troops, "{moves} drags moved a unit; the picture changed: {has_seen_troops}");
    assert!(volley.iter().any(|event| event.contains("D20") || event.contains("D10")), "no dice in {volley:?}");
}

#[test]
#[ignore = "needs a desktop"]
fn two_players_roll_for_command_and_fire_a_first_volley() {
    let mut desktop = Desktop::new();
    desktop.open(&["play", "first-volley", "--player", "mexico=human"], 1.0);
    let volley = loop {
        let battle = next_decision(&mut desktop);
        assert!(!battle.is_over, "the battle ended before anyone could fire");
        let firer = battle.units.iter().find(|unit| !unit.targets.is_empty());
        match firer.and_then(|firer| fire(&mut desktop, &battle, firer)) {
            Some(fired) => break fired.last_order,
            None => pass_all(&mut desktop, &battle),
        }
    };
    assert!(volley.iter().any(|event| event.contains("fired") && event.contains("D6")), "no dice in {volley:?}");
}

#[test]
#[ignore = "needs a desktop"]
fn at_display_scale_two_a_hand_over_guards_the_set_up_and_a_drag_is_true() {
    let mut desktop = Desktop::sized(2000, 1300);
    desktop.open(&["play", "agua-nada", "--player", "germany=human"], 2.0);
    let hidden = desktop.wait_until("the battle", |_| true);
    assert_eq!((hidden.viewer.as_str(), hidden.deciding), ("Public", None));
    desktop.press("Chile is not looking");
    let placing = loop {
        let battle = next_decision(&mut desktop);
        assert_eq!(battle.viewer, "Side(Second)");
        if battle.unit("Field gun").can_drag {
            break battle;
        }
        desktop.xdotool(&["key", "h"]);
        after(&mut desktop, &battle);
    };

    // The table is fitted to the window on the frame after the hand-over.
    let gun = desktop.point_at([400, 400]).battle.unwrap().unit("Field gun").clone();
    let scale = desktop.point_at([401, 400]).battle.unwrap().pixels_per_inch;
    let ([x, y], [east, north]) = (gun.at.unwrap(), gun.inches.unwrap());
    assert!(drag(&mut desktop, &gun, [x + (6.0 * scale).round() as i32, y]));
    let [new_east, new_north] = after(&mut desktop, &placing).unit("Field gun").inches.unwrap();
    assert!((new_east - east - 6.0).hypot(new_north - north) < 0.1, "it stands at {new_east}, {new_north}");

    desktop.press("Set up for me");
    desktop.wait_until("Germany's secrets to be put away", |battle| battle.viewer == "Public");
}
