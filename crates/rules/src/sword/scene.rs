//! The battle as this rule set shows it.

use adelante_engine::{Audience, Line, Note, Presence, Scene, TokenKind, TokenView, UnitId, UnitView, words};

use super::explosives::mines::blast_marks;
use super::prelude::*;
use super::sequence::{PHASES, Stage};
use super::{fire, offers, reserves, sheet};

/// `active` lists the subjects that the waiting decision has choices for.
pub fn scene(table: &Table, active: &[Subject]) -> Scene {
    Scene {
        turn_word: Default::default(),
        commands: Vec::new(),
        phases: PHASES.into(),
        phase: table.go.and(table.stage.phase()),
        card: table.go.and_then(|go| go.card),
        units: table.troops.iter().map(|troop| unit(table, troop, active.contains(&troop.subject()))).collect(),
        tokens: tokens(table),
        trays: Vec::new(),
        objectives: crate::tabletop::objectives::views(table),
        notes: notes(table),
        keeps_secrets: SideId::BOTH.map(|side| table.draws_defence_cards(side)),
    }
}

/// A unit's summary and its sheet.
pub fn describe(table: &Table, unit: UnitId) -> (String, Vec<Line>) {
    let troop = table.troop(unit);
    (sheet::summary(troop), sheet::rows(table, troop))
}

fn unit(table: &Table, troop: &Troop, is_active: bool) -> UnitView {
    let can_fire = troop.is_present() && troop.towed_by.is_none() && !troop.is.disarmed;
    let mut body = troop.view(table);
    let on_table = troop.piece.iter().chain(&troop.men).filter(|man| man.base.is_some());
    body.figures.iter_mut().zip(on_table).for_each(|(figure, man)| figure.has_bomb = troop.is_carrier(man));
    UnitView {
        presence: troop.due.and_then(|due| due.at).map_or(body.presence, Presence::Waiting),
        full_strength: troop.profile.full_strength as u32,
        markers: sheet::markers(table, troop),
        marks: if can_fire { fire::field_of_fire(table, troop) } else { Vec::new() },
        why_idle: why_idle(table, troop).filter(|_| !is_active).map(String::from),
        ..body
    }
}

fn why_idle(table: &Table, troop: &Troop) -> Option<&'static str> {
    let has_the_go = table.go.is_some_and(|go| go.side == troop.side);
    let is_choosing_path = || table.army(troop.side).any(|other| other.rolled.is_some() && other.is_in_play());
    offers::why_idle(table, troop).or(match table.stage {
        _ if !has_the_go => None,
        Stage::SetUp if !troop.profile.is_deployable => Some("The scenario fixes where it starts."),
        Stage::Move if is_choosing_path() => Some("Another unit has rolled, and must move first."),
        Stage::Move => Some("It cannot move this turn."),
        Stage::Fire => Some("It has no target: none is spotted, in range, in its arc and in sight."),
        _ => None,
    })
}

fn tokens(table: &Table) -> Vec<TokenView> {
    let token = |token: &adelante_engine::components::Token, kind, radius, name: &str, summary: String| TokenView {
        id: token.id,
        kind,
        at: token.at,
        radius,
        name: name.into(),
        summary,
        marks: Vec::new(),
    };
    let craters = table
        .craters
        .iter()
        .map(|(at, crater)| token(at, TokenKind::Crater, crater.0, "Crater", "It has no effect on play.".into()));
    let blazes = table.blazes.iter().map(|(at, blaze)| {
        token(
            at,
            TokenKind::Fire,
            blaze.radius,
            "Fire",
            format!("Nobody crosses it until turn {} is over.", blaze.last_turn),
        )
    });
    let mines = table.mines.iter().map(|(_, at, mine)| {
        let size = table.charts.explosives.mine(mine.size);
        let (kind, summary) = match mine.due {
            Some(turn) => (TokenKind::LitMine, format!("It will explode at the end of turn {turn}.")),
            None => (TokenKind::Mine, format!("It {}.", mine.watch.describe())),
        };
        TokenView { marks: blast_marks(at.at, size), ..token(at, kind, size.core, mine.name(), summary) }
    });
    craters.chain(blazes).chain(mines).collect()
}

fn notes(table: &Table) -> Vec<Note> {
    let stocks = SideId::BOTH.into_iter().filter_map(|side| {
        let contents = table.stock(side).contents();
        (!contents.is_empty()).then(|| (side, format!("To place: {}.", words::listed(contents))))
    });
    let bombs = table
        .bombs
        .iter()
        .filter(|(_, bomb)| table.field.side(bomb.side.enemy()).entry.is_some())
        .map(|(_, bomb)| (bomb.side, format!("Your human bomb {}.", bomb.watch.describe())));
    let fuses = table.mines.iter().filter_map(|(.., mine)| {
        mine.due.map(|turn| {
            (mine.side, format!("A {} will explode at the end of turn {turn}.", mine.name().to_lowercase()))
        })
    });
    let secrets = stocks.chain(bombs).chain(fuses).map(|(side, text)| Note { audience: Audience::Only(side), text });
    let to_come = SideId::BOTH.into_iter().flat_map(|side| reserves::notes(table, side));
    secrets.chain(to_come.map(|text| Note { audience: Audience::Everyone, text })).collect()
}
