//! The scenario that teaches.

use std::collections::BTreeSet;

use adelante_ai::Level;
use adelante_engine::scenario::Cue;
use adelante_engine::{Keyed, SideId, Viewer};
use adelante_santa_anna::{Action, Marker, Rule};

use crate::{library, players, start};

#[test]
fn every_lesson_waits_for_something_real_and_is_short() {
    let battle = start(&library(), "first-volley", 0);
    let is_rule = |key: &str| Rule::names().contains(&key);
    assert!(battle.scenario().lessons.len() > 10);
    for lesson in &battle.scenario().lessons {
        let is_real = match &lesson.when {
            Cue::Start => true,
            Cue::Turn(turn) => (1..=battle.scenario().turns).contains(turn),
            Cue::Offered(key) | Cue::Selected(key) => Action::names().contains(&key.as_str()),
            Cue::Rule(key) => is_rule(key),
            Cue::Marker(key) => Marker::names().contains(&key.as_str()),
        };
        assert!(is_real && lesson.rule.as_deref().is_none_or(is_rule), "{lesson:?}");
        assert!(lesson.text.split(' ').count() <= 45, "{} is too long for a card", lesson.title);
    }
}

#[test]
fn most_lessons_fall_due_in_one_battle() {
    let mut battle = start(&library(), "first-volley", 1);
    let mut players = players(&battle, [Level::Normal; 2], 1);
    let lessons = battle.scenario().lessons.clone();
    let eyes = Viewer::Side(SideId::First);
    let mut due = BTreeSet::new();
    let mut told = 0;
    while let Some(seat) = battle.seat() {
        let order = players[seat.side().index()].choose(&seat);
        if seat.side() == SideId::First {
            let view = battle.view(eyes);
            let news = Vec::from_iter(battle.events(eyes).skip(told).cloned());
            let met = lessons.iter().filter(|lesson| view.meets(&lesson.when, &news, Some(order.subject)).is_some());
            due.extend(met.map(|lesson| &lesson.title));
            told += news.len();
        }
        battle.submit(order).unwrap();
    }
    assert!(due.len() * 3 >= lessons.len() * 2, "only {due:?}");
}

#[test]
fn a_misspelt_cue_or_rule_is_refused_with_its_line_and_the_nearest_name() {
    let text = std::fs::read_to_string(crate::in_repository("scenarios/first-volley.ron")).unwrap();
    for (right, wrong) in [("reload", "relaod"), ("wavering", "wavring"), ("command-dice", "comand-dice")] {
        let quoted = format!("\"{right}\"");
        let line = text.lines().position(|line| line.contains(&quoted)).unwrap() + 1;
        let said = library().parse(&text.replace(&quoted, &format!("\"{wrong}\""))).unwrap_err().to_string();
        assert!(said.contains(wrong) && said.contains(&quoted) && said.contains(&line.to_string()), "{said}");
    }
}
