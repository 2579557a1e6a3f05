//! Mines, the human bomb, Molotovs and blasts.

use std::collections::BTreeSet;
use std::fmt;

use adelante_engine::{Distribution, chance};
use adelante_geometry::{Base, Inches};

use super::prelude::*;
use crate::charts::MineSize;
use crate::keys::Trigger;
use crate::rules::explosives::blast::{Blast, Source, VehicleBlewUp};
use crate::rules::explosives::bomb::{BombRolled, BombSent, BombWatchSet, CannotBomb};
use crate::rules::explosives::chance_of;
use crate::rules::explosives::mines::{Fuse, FuseRolled, MineCalled, MineWatchSet, NoSuchMine};
use crate::rules::explosives::molotov::{BlazeBurntOut, CannotThrow, MolotovThrow, MolotovThrown};
use crate::rules::explosives::watch::{Watch, men_near};

impl MineSize {
    pub fn title(self) -> &'static str {
        match self {
            Self::Large => "Large mine",
            Self::Small => "Small mine",
        }
    }
}

/// "large mine".
impl fmt::Display for MineSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title().to_lowercase())
    }
}

/// "waits for a vehicle within 6″".
impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let men = counted(self.figures as usize, "figure");
        let near = inches(self.radius.into());
        match self.trigger {
            Trigger::Never => return write!(f, "waits for your word"),
            Trigger::Either => write!(f, "waits for a vehicle or {men} within {near}"),
            Trigger::Figures => write!(f, "waits for {men} within {near}"),
            Trigger::Vehicle => write!(f, "waits for a vehicle within {near}"),
        }?;
        if self.spares_friends { f.write_str(", while none of your own men is as near") } else { Ok(()) }
    }
}

/// The core and the ring.
pub fn blast_marks(Blast { centre, size, .. }: Blast) -> Vec<Mark> {
    vec![
        Mark::Circle { centre, radius: size.core, tone: Tone::Danger },
        Mark::Circle { centre, radius: size.reach(), tone: Tone::Beyond },
    ]
}

/// A ring round each of some men whom their own side's mine endangers.
pub fn friend_marks(friends: &[Base]) -> impl Iterator<Item = Mark> {
    const CLEAR: Inches = 0.15;
    friends.iter().map(|base| Mark::Circle { centre: base.at(), radius: base.size.reach() + CLEAR, tone: Tone::Danger })
}

/// Adds a mine's rings to a preview, with its owner's men who stand inside them.
pub fn explain_rings(table: &Table, owner: SideId, blast: Blast, preview: &mut Preview) {
    let friends = men_near(table, owner, blast.centre, blast.size.reach());
    preview.marks.extend(blast_marks(blast).into_iter().chain(friend_marks(&friends)));
    if !friends.is_empty() {
        let label = format!("{} of your own within {}", counted(friends.len(), "figure"), inches(blast.size.reach()));
        preview.risks.push(Odds::new(label, 1.0));
    }
}

/// Adds what one side's blast would do to the troops as they now stand.
fn explain_blast(table: &Table, charts: &Charts, side: SideId, blast: Blast, preview: &mut Preview) {
    let theirs = blast.toll(table, charts, side.enemy());
    let ours = blast.toll(table, charts, side);
    preview.line("It would kill, as things stand", format!("{:.1} on average", chance::mean(&theirs)), Rule::Blasts);
    if ours.len() > 1 {
        preview.risks.push(Odds::new("The blast kills your own men", chance::at_least(&ours, 1)));
    }
    preview.distribution = Some(Distribution { noun: "kill", chances: theirs });
    preview.marks.extend(blast_marks(blast));
    preview.marks.extend(friend_marks(&men_near(table, side, blast.centre, blast.size.reach())));
}

impl Loggable for Blast {
    fn entry(&self, _: &Names) -> Event {
        let (kind, gist, text) = match self.source {
            Source::Mine(size) => ("mine-exploded", Gist::MineBlew, format!("A {size} exploded!")),
            Source::HumanBomb => ("bomb-exploded", Gist::BombBlew, "The human bomb exploded!".into()),
            Source::Shell => ("shell-burst", Gist::Detail, "The shell burst.".into()),
        };
        Event::new(kind, Rule::Blasts, text)
            .meaning(gist)
            .showing(Happening::Blast { centre: self.centre, radius: self.size.reach() })
    }
}

impl Loggable for VehicleBlewUp {
    fn entry(&self, names: &Names) -> Event {
        let blast = Happening::Blast { centre: self.centre, radius: self.radius };
        names.deed("blew-up", Rule::Damage, self.vehicle, "blew up").showing(blast)
    }
}

pub fn preview_call(InRef(MineCalled(laid)): InRef<MineCalled>, table: Table, charts: Res<Charts>) -> Preview {
    let fuse = &charts.explosives.fuse;
    let mut preview = Preview::new(format!("Set off the {}", laid.mine.size));
    let delays: BTreeSet<u8> = fuse.iter().flatten().copied().filter(|delay| *delay > 0).collect();
    for delay in delays {
        let label = format!("Explodes at the end of turn {}", table.turn() + u32::from(delay));
        preview.line(label, percent(chance_of(fuse, Some(delay))), Rule::Mines);
    }
    preview.odds = Some(Odds::new("Explodes now", chance_of(fuse, Some(0))));
    preview.risks.push(Odds::new("A dud", chance_of(fuse, None)));
    explain_blast(&table, &charts, laid.mine.side, laid.blast(&charts), &mut preview);
    preview
}

impl Loggable for FuseRolled {
    fn entry(&self, _: &Names) -> Event {
        let result = match self.fuse {
            Fuse::Dud => "it is a dud".into(),
            Fuse::AtOnce => "it goes off at once".into(),
            Fuse::EndOfTurn(turn) => format!("it will go off at the end of turn {turn}"),
        };
        Event::new("mine-called", Rule::Mines, format!("A {} was called: {result}.", self.size))
            .meaning(Gist::MineCalled)
            .rolling([self.roll.clone().needing(result)])
    }
}

pub fn preview_mine_watch(
    InRef(MineWatchSet(laid)): InRef<MineWatchSet>,
    table: Table,
    charts: Res<Charts>,
) -> Preview {
    let mut preview = Preview::new(format!("{}: {}", laid.mine.size.title(), laid.mine.watch));
    explain_rings(&table, laid.mine.side, laid.blast(&charts), &mut preview);
    preview.marks.push(Mark::Circle { centre: laid.at, radius: laid.mine.watch.radius.into(), tone: Tone::Plan });
    preview
}

impl Loggable for MineWatchSet {
    fn entry(&self, _: &Names) -> Event {
        let mine = self.0.mine;
        Event::new("mine-watch-set", Rule::Mines, format!("A {} now {}.", mine.size, mine.watch))
    }
}

impl Worded for NoSuchMine {
    fn words(&self, _: &Names) -> String {
        "There is no such mine.".into()
    }
}

pub fn preview_bomb(InRef(sent): InRef<BombSent>, table: Table, charts: Res<Charts>) -> Preview {
    let mut preview = Preview::new("Send the human bomb");
    explain_blast(&table, &charts, sent.side, Blast::new(&charts, Source::HumanBomb, sent.at), &mut preview);
    preview.odds = Some(Odds::new("He explodes", f64::from(charts.explosives.bomb_explodes.min(D6)) / f64::from(D6)));
    preview
}

impl Loggable for BombRolled {
    fn entry(&self, _: &Names) -> Event {
        let (kind, text) = if self.roll.succeeded() {
            ("bomb-sent", "A man with a bomb ran onto the road.")
        } else {
            ("bomb-failed", "A man ran onto the road, but his bomb failed.")
        };
        Event::new(kind, Rule::HumanBomb, text)
            .by(self.side)
            .rolling([self.roll.clone()])
            .meaning_if(!self.roll.succeeded(), Gist::Notable)
    }
}

pub fn preview_bomb_watch(InRef(set): InRef<BombWatchSet>) -> Preview {
    Preview::new(format!("The human bomb {}", set.bomb.watch))
}

impl Loggable for BombWatchSet {
    fn entry(&self, _: &Names) -> Event {
        Event::new("bomb-watch-set", Rule::HumanBomb, format!("The human bomb now {}.", self.bomb.watch))
    }
}

impl Worded for CannotBomb {
    fn words(&self, _: &Names) -> String {
        let reason = match self {
            Self::NoBomb => "You have no human bomb.",
            Self::OffTheRoad => "He can only appear on the road that the enemy enters by, before it reaches the plain.",
        };
        reason.into()
    }
}

pub fn preview_molotov(InRef(throw): InRef<MolotovThrow>, table: Table, names: Names, charts: Res<Charts>) -> Preview {
    let mut preview = Preview::new(match throw.vehicle {
        Some(vehicle) => format!("Throw a Molotov at {}", names.unit(vehicle)),
        None => "Throw a Molotov on the road".into(),
    });
    preview.line("Range", inches(throw.range), Rule::Measuring);
    preview.marks.push(Mark::Shot(throw.line));
    if throw.vehicle.is_none() {
        preview.line("Burns for", "1D6 turns", Rule::Molotovs);
        let radius = charts.explosives.fire_radius;
        preview.marks.push(Mark::Circle { centre: throw.line.to, radius, tone: Tone::Danger });
        return preview;
    }

    let delays = &charts.explosives.molotov_delay;
    for delay in BTreeSet::from(*delays).into_iter().filter(|delay| *delay > 0) {
        let label = format!("Burns out at the end of turn {}", table.turn() + u32::from(delay));
        preview.line(label, percent(chance_of(delays, delay)), Rule::Molotovs);
    }
    preview.odds = Some(Odds::new("Destroyed at once", chance_of(delays, 0)));
    preview
}

impl Loggable for MolotovThrown<'_> {
    fn entry(&self, names: &Names) -> Event {
        let throw = self.throw;
        let target = throw.vehicle.map_or("the road", |vehicle| &names.unit(vehicle).name);
        let result = match self.burns_until {
            None => "it goes up at once".into(),
            Some(turn) if throw.vehicle.is_some() => format!("it burns out at the end of turn {turn}"),
            Some(turn) => format!("it burns to the end of turn {turn}"),
        };
        names
            .deed("threw-molotov", Rule::Molotovs, throw.unit, format!("threw a Molotov at {target}: {result}"))
            .with_target(throw.vehicle)
            .rolling([self.roll.clone().needing(result)])
            .showing(Happening::Fired { unit: throw.unit, lines: vec![throw.line], hits: 1, expected: 1.0 })
    }
}

impl Loggable for BlazeBurntOut {
    fn entry(&self, _: &Names) -> Event {
        Event::new("fire-burnt-out", Rule::Molotovs, "A fire on the road burnt out.")
    }
}

impl Worded for CannotThrow {
    fn words(&self, names: &Names) -> String {
        match *self {
            Self::NoMolotov => "Nobody in it has a Molotov.".into(),
            Self::TooFar { range, reach } => {
                format!("Too far: it is {} from the thrower, who can manage {}.", inches(range), inches(reach))
            }
            Self::Unseen => "The thrower cannot see it.".into(),
            Self::NotAnEnemyVehicle => "A Molotov is only good against an enemy vehicle.".into(),
            Self::NotARoad => "Pick a spot on a road.".into(),
            Self::RoadOccupied(unit) => {
                format!("It can only close an empty stretch of road, clear of {}.", names.unit(unit))
            }
        }
    }
}
