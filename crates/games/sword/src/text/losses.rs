//! Casualties, damage, morale tests and flight.

use std::fmt;

use adelante_engine::Suit;
use adelante_tabletop::text::movement::account_of_run;

use super::prelude::*;
use crate::charts::Damage;
use crate::rules::casualties::{CasualtyCard, Destroyed, LeftTheBattle, MenLost, MolotovsLost};
use crate::rules::fire::damage::DamageDrawn;
use crate::rules::morale::{GaveUp, PassMark, Test, TestTaken};
use crate::rules::movement::flight::{Escape, Fled};

impl Loggable for MenLost<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { unit, fallen, losses } = self;
        let has_leader = fallen.iter().any(|man| man.is_leader);
        let deed = match (fallen.len(), unit.men.len() - fallen.len()) {
            (0, _) => "lost nobody".into(),
            (count, 0) => format!("lost {count}, and nobody is left"),
            (1, left) if has_leader => format!("lost the leader; {left} left"),
            (count, left) if has_leader => format!("lost {count}, the leader among them; {left} left"),
            (count, left) => format!("lost {count}; {left} left"),
        };
        let mut lost = unit.loses(fallen.iter().copied(), losses.harm.cause);
        if let Happening::Lost { at, .. } = &mut lost
            && !losses.fell_at.is_empty()
        {
            at.clone_from(&losses.fell_at);
        }
        names
            .deed("lost-men", losses.harm.rule, unit.id, deed)
            .rolling(losses.roll.clone())
            .drawing(losses.cards.iter().map(|drawn| (drawn.card, fate(drawn))))
            .showing(lost)
    }
}

/// Hearts kill and other suits wound, which comes to the same.
fn fate(drawn: &CasualtyCard) -> String {
    let fate = if drawn.card.suit == Suit::Hearts { "killed" } else { "wounded" };
    if drawn.struck_leader { format!("leader {fate}") } else { fate.into() }
}

impl Loggable for MolotovsLost {
    fn entry(&self, names: &Names) -> Event {
        let deed = match self.count {
            1 => "lost a Molotov with the man who carried it".into(),
            count => format!("lost {count} Molotovs with the men who carried them"),
        };
        names.deed("lost-molotovs", Rule::Molotovs, self.unit, deed)
    }
}

impl Loggable for Destroyed {
    fn entry(&self, names: &Names) -> Event {
        let unit = names.unit(self.unit);
        Event::new("destroyed", self.harm.rule, format!("{unit}: destroyed."))
            .by(unit.side)
            .with_actor(unit.id)
            .meaning(Gist::Wrecked)
    }
}

impl Loggable for LeftTheBattle<'_> {
    fn entry(&self, names: &Names) -> Event {
        let unit = names.unit(self.unit.id);
        let men = self.unit.men.len();
        let (kind, text) = if self.unit.arm == Arm::Gun {
            ("gunners-fled", format!("The {} left at {unit} made off.", counted(men, "gunner")))
        } else if self.rule == Rule::Surrender {
            ("surrendered", format!("{unit} surrendered: {men} taken."))
        } else {
            ("fled-the-field", format!("{unit} fled the field: {men} lost."))
        };
        let gist = if self.rule == Rule::Surrender { Gist::Surrendered } else { Gist::Fled };
        Event::new(kind, self.rule, text).meaning(gist).by(unit.side).showing(self.unit.loses_all())
    }
}

impl Loggable for DamageDrawn<'_> {
    fn entry(&self, names: &Names) -> Event {
        let cards = self.cards.iter().map(|(card, damage)| (*card, meaning(*damage, self.is_armed).into()));
        let rolls = self.rolls.iter().map(|roll| roll.clone().needing(counted(roll.face().into(), "turn")));
        let deed = format!("drew {}", counted(self.cards.len(), "damage card"));
        names.deed("damaged", Rule::Damage, self.unit, deed).drawing(cards).rolling(rolls).meaning(Gist::Damaged)
    }
}

fn meaning(damage: Damage, is_armed: bool) -> &'static str {
    match damage {
        Damage::GunJammed | Damage::Disarmed if !is_armed => "no gun to harm",
        Damage::BreechBursts if is_armed => "breech bursts",
        Damage::BreechBursts | Damage::CrewKilled => "crew killed",
        Damage::Destroyed => "destroyed",
        Damage::GunJammed => "no fire for a turn",
        Damage::Stalled => "no move for a turn",
        Damage::Disarmed => "never fires again",
        Damage::Immobile => "never moves again",
        Damage::SwingsRight => "swings right and halts",
        Damage::SwingsLeft => "swings left and halts",
        Damage::ForwardOnly => "cannot turn",
        Damage::Reverses => "reverses for two turns",
        Damage::Explodes => "explodes",
        Damage::Stunned => "stunned",
    }
}

/// "French troops with no leader pass on 1–3".
impl fmt::Display for PassMark<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let leader = match self {
            Self { is_unled: true, .. } => " with no leader",
            Self { has_commander: true, .. } => " with a commander near",
            _ => "",
        };
        write!(f, "{} troops{leader} pass on {}", self.class_name, span(self.dice, self.highest))
    }
}

impl Loggable for TestTaken {
    fn entry(&self, names: &Names) -> Event {
        let (kind, result) = match (self.test, self.roll.succeeded()) {
            (Test::Rally, true) => ("rallied", " rallied"),
            (Test::Rally, false) => ("did-not-rally", " did not rally"),
            (Test::Pinned, true) => ("unpinned", " got up again"),
            (Test::Pinned, false) => ("stayed-pinned", " stayed pinned"),
            (Test::LeaderlessMove, true) => ("obeyed", ", with no leader, obeyed"),
            (Test::LeaderlessMove, false) => ("would-not-move", ", with no leader, would not move"),
            (Test::Major, true) => ("passed-major-morale", ", with half the army lost, held firm"),
            (Test::Major, false) => ("failed-major-morale", ", with half the army lost, broke"),
            (_, true) => ("passed-critical-morale", ", under half strength, held firm"),
            (_, false) => ("failed-critical-morale", ", under half strength, broke"),
        };
        let rule = if self.test == Test::LeaderlessMove { Rule::Leaderless } else { Rule::Morale };
        let unit = names.unit(self.unit);
        let gist = match (self.test, self.roll.succeeded()) {
            (Test::Rally, true) => Gist::Rallied,
            (Test::Major | Test::Critical, false) => Gist::Broke,
            _ => Gist::Detail,
        };
        Event::new(kind, rule, format!("{unit}{result}."))
            .meaning(gist)
            .by(unit.side)
            .with_actor(unit.id)
            .rolling([self.roll.clone()])
    }
}

impl Loggable for GaveUp {
    fn entry(&self, names: &Names) -> Event {
        let why = if self.is_remnant && self.earlier_breaks > 0 {
            "a remnant that gave way again".into()
        } else {
            format!("it has given way {}", counted(usize::from(self.earlier_breaks) + 1, "time"))
        };
        names
            .deed("gave-up", Rule::Morale, self.unit, format!("had no fight left ({why})"))
            .briefly(format!("{} had no fight left.", names.unit(self.unit)))
    }
}

impl Loggable for Fled<'_> {
    fn entry(&self, names: &Names) -> Event {
        let roll = self.roll.iter().map(|roll| roll.clone().needing(inches(roll.total().into())));
        let event = |kind, deed: &str| names.deed(kind, Rule::Running, self.unit, deed).rolling(roll.clone());
        match self.escape {
            Escape::OffTheTable => event("ran-off-the-table", "ran off the table"),
            Escape::NoWayOut => event("trapped", "could find no way to run"),
            Escape::Ran { run, trip } => {
                let is_whole_run = adelante_geometry::within(run.path.length(), trip.stop.distance);
                let account = if is_whole_run { account_of_run(run) } else { inches(trip.stop.distance) };
                event("ran", &format!("ran {account}")).rolling(trip.rolls.clone()).showing(trip.forced())
            }
        }
    }
}
