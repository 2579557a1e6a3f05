//! The battle as this rule set shows it: sheets, markers, range bands and each unit's dice.

use adelante_engine::words::capitalised;
use adelante_engine::{Badge, DiceTray, DieView, Line, MarkerView, Model, Scene, UnitView};

use super::keys::Marker;
use super::movement::rate::{Pace, full_rate};
use super::prelude::*;
use super::sequence::{PHASES, Stage};
use super::{fire, morale, offers};
use crate::tabletop::objectives;

/// `active` lists the subjects that the waiting decision has choices for.
pub fn scene(table: &Table, active: &[Subject]) -> Scene {
    let is_dark = (1..=table.charts.fire.dark_turns.into()).contains(&table.turn);
    let dark = format!("It is dark until turn {} is over, which halves all fire.", table.charts.fire.dark_turns);
    Scene {
        commands: Vec::new(),
        phases: PHASES.into(),
        phase: table.stage.phase().filter(|_| !active.is_empty()),
        units: table.troops.iter().map(|troop| unit(table, troop, active.contains(&troop.subject()))).collect(),
        trays: table.troops.iter().filter(|troop| troop.is_present()).filter_map(|troop| tray(table, troop)).collect(),
        objectives: objectives::views(table),
        notes: is_dark
            .then(|| adelante_engine::Note { audience: Default::default(), text: dark })
            .into_iter()
            .collect(),
        ..Scene::default()
    }
}

/// Before the roll, the dice that it will roll. After it, a six for each point in hand.
fn tray(table: &Table, troop: &Troop) -> Option<DiceTray> {
    let (white, red, face) = match table.stage {
        Stage::Command(_) => (troop.command_dice(troop.post).white, troop.command_dice(troop.post).red, None),
        _ => (troop.points.count.saturating_sub(troop.points.red), troop.points.red.min(troop.points.count), Some(6)),
    };
    let reds = std::iter::repeat_n(DieView { sides: 6, face: Some(6), is_red: true }, red);
    (white + red > 0).then(|| DiceTray {
        unit: troop.id,
        dice: reds.chain(std::iter::repeat_n(DieView { sides: 6, face, is_red: false }, white)).collect(),
    })
}

/// A unit's summary and its sheet.
pub fn describe(table: &Table, unit: UnitId) -> (String, Vec<Line>) {
    let troop = table.troop(unit);
    (summary(troop) + &standing(table, troop), if troop.is_present() { sheet(table, troop) } else { Vec::new() })
}

fn unit(table: &Table, troop: &Troop, is_active: bool) -> UnitView {
    let mut body = troop.view(table);
    let bearer =
        body.figures.iter_mut().find(|figure| figure.model == Model::Foot && !figure.is_leader && troop.is.has_colours);
    bearer.into_iter().for_each(|bearer| bearer.model = Model::ColourBearer);
    let why_idle = match table.stage {
        _ if is_active || troop.side != table.go.side => None,
        Stage::Action if table.go.active.is_some_and(|active| active != troop.id) => Some("Another unit is acting."),
        Stage::Action => offers::why_idle(troop).or(Some("It can do nothing with the points that it has.")),
        _ => None,
    };
    UnitView {
        full_strength: troop.profile.full_strength as u32,
        markers: markers(troop),
        marks: fire::range_bands(table, troop),
        why_idle: why_idle.map(String::from),
        ..body
    }
}

/// "Average foot · line · muskets".
fn summary(troop: &Troop) -> String {
    let (class, weapon) = (&troop.profile.class.0, troop.weapon().map_or("", |weapon| &weapon.name));
    let stance = if troop.house.is_some() { "in a house" } else { troop.formation.phrase() };
    capitalised(&match troop.arm() {
        _ if troop.is_only_leaders() && !troop.men.is_empty() => "a leader on his own".into(),
        Arm::Gun => format!("{weapon} · {class} crew"),
        Arm::Horse => format!("{class} horse · {stance} · {weapon}s"),
        _ => format!("{class} foot · {stance} · {weapon}s"),
    })
}

/// What a player most needs to know of it in this phase.
fn standing(table: &Table, troop: &Troop) -> String {
    match (table.stage, troop.post) {
        (Stage::Action, _) if troop.is_present() => format!(" · {}", counted(troop.points.count, "point")),
        (Stage::Command(_), post) if troop.has_posts() => format!(" · led from the {}", post.name()),
        _ => String::new(),
    }
}

fn sheet(table: &Table, troop: &Troop) -> Vec<Line> {
    let (mut sheet, tally) = (Preview::default(), &troop.tally);
    let dice = troop.command_dice(troop.post);
    let post =
        [(Post::Front, ", in front"), (Post::Rear, ", behind")].into_iter().find(|(post, _)| troop.is_led_from(*post));
    sheet.line(format!("Dice{}", post.map_or("", |(_, words)| words)), dice.in_words(), Rule::CommandDice.key());
    explain_leaders(troop, &mut sheet);
    sheet.line("Rating, for morale", troop.rating().to_string(), Rule::Leaders.key());
    let moves = format!(
        "{} a point, to {}",
        inches(Pace::of(table, troop).each),
        inches(full_rate(&table.charts.movement, troop).cap)
    );
    sheet.line("Moves", moves, Rule::Movement.key());
    if let Some((share, _)) = fire::crew_factor(table, troop) {
        sheet.line("Short crew: its dice", format!("× {share}"), Rule::Weapons.key());
    }
    let levels = morale::thresholds(troop).map(|level| level.to_string()).join(" / ");
    sheet.line("Disorder / waver / break at", levels, Rule::Morale.key());
    sheet.line("Lost this turn", troop.this_turn.immediate_casualties.to_string(), Rule::Morale.key());
    if tally.total() > 0 {
        let counts = [tally.killed, tally.wounded, tally.missing.len() + tally.given_up, tally.captured];
        sheet.line(
            "Killed / wounded / missing / captured",
            counts.map(|count| count.to_string()).join(" / "),
            Rule::Casualties.key(),
        );
    }
    sheet.lines
}

/// Spells out the rating of each leader whose dice count, with those of one name and rating together.
fn explain_leaders(troop: &Troop, sheet: &mut Preview) {
    let mut officers: Vec<&Officer> = troop.top_leaders().map(|(_, officer)| officer).collect();
    officers.sort_by(|a, b| (b.rating.dice(), b.rating.red, &a.name).cmp(&(a.rating.dice(), a.rating.red, &b.name)));
    for alike in officers.chunk_by(|a, b| (&a.name, a.rating) == (&b.name, b.rating)) {
        let Officer { name, rating, .. } = alike[0];
        let (times, each) =
            if alike.len() > 1 { (format!(" × {}", alike.len()), " each") } else { Default::default() };
        sheet.line(format!("{name}{times}, {rating}"), rating.in_words() + each, Rule::Leaders.key());
    }
}

fn markers(troop: &Troop) -> Vec<MarkerView> {
    use Badge::{Plain, Quiet, Red, Warning, Yellow};
    let (is, nerve) = (troop.is, troop.nerve());
    let is_armed = troop.weapon().is_some() && !troop.is_only_leaders();
    let disorder = if is.disordered_for_good {
        "Half fire and movement, for good."
    } else {
        "Half fire and movement. It fires only in self-defence."
    };
    let of_men = [
        (Marker::Disordered, is.disordered && nerve < Nerve::Broken, Yellow, disorder),
        (Marker::Wavering, is.wavering, Yellow, "A quarter of its fire and movement, and none towards the enemy."),
        (Marker::Broken, is.broken, Red, "A mob. It neither advances nor fires, except at a charger."),
        (
            Marker::Routed,
            nerve == Nerve::Routed,
            Red,
            "It runs again at the end of each turn until a red marker comes off.",
        ),
        (Marker::Leaderless, !troop.has_leader(), Warning, "One white die, and any break is a rout."),
        (Marker::RallyOrder, is.rallying, Plain, "It neither moves nor fires this turn."),
        (Marker::Unloaded, is.unloaded && is_armed, Plain, "It must spend a point to reload."),
        (Marker::Aimed, is.aimed, Plain, "Its next shot has twice the dice, unless it moves first."),
        (Marker::Prone, is.prone, Plain, "Harder to hit. It can neither move nor reload."),
        (Marker::FirstVolley, !is.has_fired && is_armed, Quiet, "Not yet fired, and worth twice the dice."),
        (Marker::Limbered, is.hitched, Quiet, "It must unlimber to fire."),
        (Marker::Dismounted, is.dismounted, Quiet, "It can mount again for a point."),
        (Marker::Colours, is.has_colours, Quiet, "One more point, and twice the points when led from the front."),
        (Marker::Ladders, troop.has(Trait::Ladders), Quiet, "It can fight up a fort's wall, or scale it."),
        (
            Marker::Irregular,
            troop.has(Trait::Irregular),
            Quiet,
            "It takes at most two hits at a time, and gives ground for them.",
        ),
        (Marker::WonMelee, is.has_won_melee, Quiet, "One more point at its next roll."),
        (Marker::Dismayed, troop.dismayed.is_some(), Warning, "Its next command roll is quartered."),
    ];
    let of_guns = [
        (Marker::Crewless, troop.is_abandoned(), Warning, "Any steady unit that touches it captures it."),
        (Marker::Captured, troop.side != troop.profile.owner, Plain, "It has changed hands."),
    ];
    let mut views = Marker::views(of_men.into_iter().filter(|_| troop.is_present()).chain(of_guns));
    // The first of two pipe cleaners is drawn, but only the worse state is named.
    let outranked = match nerve {
        Nerve::Wavering => Some(Marker::Disordered.key()),
        Nerve::Routed => Some(Marker::Broken.key()),
        _ => None,
    };
    views.iter_mut().filter(|view| Some(&view.key) == outranked.as_ref()).for_each(|view| view.label.clear());
    views
}
