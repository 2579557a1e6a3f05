//! The prompt, each choice's label and help, and what passing means at each stage.

use adelante_engine::{Decision, FieldKind, Gesture, Role};
use adelante_tabletop::text::set_up;

use super::prelude::*;
use super::{assessment, dice, melee, morale};
use crate::keys::Action;
use crate::rules::dice::DieUse;
use crate::rules::melee::Fight;
use crate::rules::morale::Morale;
use crate::rules::offers::Pass;
use crate::rules::top_ups::recipient;

pub fn word(
    InMut(decision): InMut<Decision>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    stage: Res<Stage>,
    brigades: Brigades,
    pools: Res<Pools>,
    fight: Option<Res<Fight>>,
) {
    let pool = pools.of(decision.side);
    let task = match (*stage, fight) {
        (Stage::SetUp(_), _) => "sets up: drag your units into place, then press Ready.".into(),
        (Stage::Acting(Phase::Action), _) => "acts: a low die moves a unit, and a high die fires one.".into(),
        (Stage::Acting(Phase::Defensive), _) => "fires in defence: each high die fires one unit.".into(),
        (Stage::Acting(Phase::Exhaustion), _) => {
            format!("may fire again: each shot costs its own brigade {}.", charts.fire.exhaustion_cost)
        }
        (Stage::Steadying(_), _) => {
            format!("tests morale, with {} in hand: pick a unit to help it.", counted(pool.morale as usize, "point"))
        }
        (Stage::Bidding(_), Some(fight)) => format!("bids in secret: {}.", melee::title(&fight, &names)),
        _ => format!("may top up before the assessment, with {} in hand.", counted(pool.efficiency as usize, "point")),
    };
    decision.prompt = format!("{} {task}", names.side(decision.side));

    for choice in &mut decision.choices {
        caption(choice, &names, *stage);
        // The other phases have "Fire at will" as an order of their own.
        if choice.action == Action::Fire.key() && *stage == Stage::Acting(Phase::Action) {
            choice.role = Role::Fire { min_chance: 0.0 };
        }
        // Exhaustion fire tires the firer's own brigade, so it is never given unasked.
        if choice.action == Action::FireAtWill.key() && *stage == Stage::Acting(Phase::Defensive) {
            choice.role = Role::FireAll;
        }
        // A shot at one target is no answer for another day.
        if choice.gesture != Gesture::Attack {
            choice.answers = standing_question(*stage);
        }
        if let Some((ration, unit)) = choice.ration.as_mut().zip(choice.subject.unit()) {
            let brigade = brigade_name(&names, brigades.of(table.unit(unit)).id);
            ration.shortage = format!("{brigade} has too few dice of {}.", dice::faces(&DieUse::Move.faces(&charts)));
        }
    }
}

fn caption(choice: &mut Choice, names: &Names, stage: Stage) {
    let Some(action) = Action::from_key(&choice.action) else { return };
    let (label, help) = match action {
        Action::Deploy => return set_up::caption(choice),
        Action::Move => ("Move", "It takes one of its brigade's low dice, and may end on any facing."),
        Action::Charge => {
            ("Charge", "It takes a low die to move into contact, and fights if it stands the defensive fire.")
        }
        Action::Fire if stage == Stage::Acting(Phase::Exhaustion) => {
            ("Fire", "It needs no die, but the shot tires its own brigade.")
        }
        Action::Fire => ("Fire", "It takes one of its brigade's high dice."),
        Action::FireAtWill => (
            "Fire at will",
            "Each unit that can takes its best shot: at a charger, then at troops in the open, then at the nearest.",
        ),
        Action::Test => ("Test with points", "The points are spent, and then it rolls. They help this one test only."),
        Action::Bid => ("Bid", "The points are added to your score, and are spent whoever wins."),
        Action::TopUp => {
            name_recipients(choice, names);
            ("Top up", "A brigade takes no more than brings it back to where it began. The weakest is served first.")
        }
        Action::Done => pass_caption(stage),
    };
    choice.caption(label, help);
}

fn name_recipients(top_up: &mut Choice, names: &Names) {
    for field in &mut top_up.fields {
        let FieldKind::Option { options, .. } = &mut field.kind else { continue };
        for (option, label) in options {
            *label = recipient(option).map_or("Each", |brigade| brigade_name(names, brigade)).into();
        }
    }
}

/// What a standing answer is given to.
fn standing_question(stage: Stage) -> Option<&'static str> {
    match stage {
        Stage::Acting(Phase::Defensive) => Some("Defensive fire"),
        Stage::Acting(Phase::Exhaustion) => Some("Exhaustion fire"),
        Stage::Steadying(_) => Some("Morale tests"),
        Stage::Bidding(_) => Some("Melee bids"),
        Stage::ToppingUp(_) => Some("Top-ups"),
        _ => None,
    }
}

fn pass_caption(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::SetUp(_) => ("Ready", "Leave everything as it now is, and go on."),
        Stage::Acting(Phase::Action) => ("End phase", "Dice that are left over are lost."),
        Stage::Acting(_) => ("Cease fire", "Nobody else fires in this phase."),
        Stage::Steadying(_) => ("Test unaided", "Roll every test that is left, and keep the points."),
        Stage::Bidding(_) => ("Bid nothing", "Fight without combat points."),
        _ => ("Keep the points", "Go on to the assessment."),
    }
}

pub fn preview_pass(
    InRef(pass): InRef<Pass>,
    table: Table,
    names: Names,
    charts: Res<Charts>,
    stage: Res<Stage>,
    brigades: Brigades,
    pools: Res<Pools>,
    morale: Morale,
    fight: Option<Res<Fight>>,
) -> Preview {
    let (label, _) = pass_caption(*stage);
    let mut preview = Preview::new(label);
    match (pass, *stage) {
        (Pass::NoBid(bid), _) if let Some(fight) = &fight => {
            return melee::explain_bid(bid, fight, &table, &names, &charts, &brigades, &pools);
        }
        (Pass::Done(side), Stage::Steadying(_)) => {
            for unit in table.army(*side).filter(|unit| morale.must_test(unit)) {
                morale::explain_unaided_test(&names, &charts, &brigades, unit, &mut preview);
            }
        }
        (Pass::Done(side), Stage::ToppingUp(_)) => {
            assessment::explain_assessment(&names, &charts, &brigades, *side, &[], &mut preview);
        }
        _ => {}
    }
    preview
}
