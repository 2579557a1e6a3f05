//! Defence cards, what they give, and the order of march.

use std::fmt;

use adelante_engine::{Card, WallKind};

use super::explosives::explain_rings;
use super::prelude::*;
use crate::charts::{Defence, MineSize};
use crate::rules::explosives::blast::{Blast, Source};
use crate::rules::set_up::cards::{CardsDrawn, Draw, gift};
use crate::rules::set_up::defences::{BuildWall, CannotPlace, LayMine, TakeBack};
use crate::rules::set_up::deploy::{Ready, StockLost};
use crate::rules::set_up::gifts::{CannotGive, GiveMolotov, Promote, offer_promotion};
use crate::rules::set_up::{SetUp, Stock};

/// "2 tall walls, 1 large mine and 3 promotions".
impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        for kind in WallKind::ALL {
            match self.walls_of(kind) {
                0 => {}
                count if kind == WallKind::Works => parts.push(counted(count, "length") + " of works"),
                count => parts.push(counted(count, kind.name())),
            }
        }
        let others = [
            (self.mines_of(MineSize::Large), "large mine"),
            (self.mines_of(MineSize::Small), "small mine"),
            (self.molotovs, "Molotov"),
            (self.promotions_left(), "promotion"),
        ];
        parts.extend(others.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)));
        f.write_str(&listed(parts))
    }
}

pub fn preview_draw(InRef(draw): InRef<Draw>, names: Names, charts: Res<Charts>) -> Preview {
    let verb = if draw.trades { "trade" } else { "keep" };
    let mut preview = Preview::new(format!("{}: {verb} the walls", names.unit(draw.unit)));
    let mut share_of_deck = |name: &str, is_sought: fn(Defence) -> bool| {
        let cards = Card::all().filter(|card| gift(&charts.defences, *card).is_some_and(is_sought)).count();
        let share = cards as f64 / Card::all().count() as f64;
        preview.line(format!("Of the deck, {name}"), percent(share), Rule::DefenceCards);
    };
    share_of_deck("a wall or works", |gift| matches!(gift, Defence::Wall(_)));
    share_of_deck("a mine", |gift| matches!(gift, Defence::Mine(_)));
    share_of_deck("a Molotov", |gift| gift == Defence::Molotov);
    share_of_deck("promotions", |gift| matches!(gift, Defence::Promote(_)));
    share_of_deck("the human bomb", |gift| gift == Defence::HumanBomb);
    preview.line("Cards drawn", if draw.trades { "1D6 + 1" } else { "1D6" }, Rule::DefenceCards);
    preview
}

impl Loggable for CardsDrawn<'_> {
    fn entry(&self, names: &Names) -> Event {
        let (verb, extra) = if self.draw.trades { ("traded", "and one for the walls") } else { ("kept", "") };
        let deed = format!("{verb} the walls, and drew {}", counted(self.cards.len(), "card"));
        names
            .deed("drew-defence-cards", Rule::DefenceCards, self.draw.unit, deed)
            .meaning(Gist::Dealt)
            .rolling([self.roll.clone().needing(extra)])
            .drawing(self.cards.iter().map(|(card, gift)| (*card, meaning(*gift))))
    }
}

fn meaning(gift: Option<Defence>) -> String {
    match gift {
        None => "nothing".into(),
        Some(Defence::HumanBomb) => "human bomb".into(),
        Some(Defence::Promote(units)) => format!("promote {}", counted(units.into(), "unit")),
        Some(Defence::Mine(size)) => size.to_string(),
        Some(Defence::Molotov) => "Molotov".into(),
        Some(Defence::Wall(kind)) => kind.name().into(),
    }
}

pub fn preview_promote(InRef(order): InRef<Promote>, table: Table, names: Names, profiles: Profiles) -> Preview {
    let from = profiles.of(table.unit(order.unit)).profile.class_key();
    Preview::new(format!("Promote {} from {from} to {}", names.unit(order.unit), order.profile.class_key()))
}

impl Loggable for Promote {
    fn entry(&self, names: &Names) -> Event {
        names.deed("promoted", Rule::DefenceCards, self.unit, format!("rose to {}", self.profile.class_key()))
    }
}

pub fn preview_give_molotov(InRef(order): InRef<GiveMolotov>, names: Names) -> Preview {
    Preview::new(format!("Give {} a Molotov", names.unit(order.unit)))
}

impl Loggable for GiveMolotov {
    fn entry(&self, names: &Names) -> Event {
        names.deed("took-molotov", Rule::Molotovs, self.unit, "took a Molotov")
    }
}

impl Worded for CannotGive {
    fn words(&self, _: &Names) -> String {
        let reason = match self {
            Self::NotOwnUnit => "That is not your unit.",
            Self::CannotRise => "Only foot below the highest class can rise, and only once for each card.",
            Self::NoFreeHands => "Only a man on foot with free hands can carry it.",
        };
        reason.into()
    }
}

pub fn preview_build(InRef(order): InRef<BuildWall>, charts: Res<Charts>) -> Preview {
    let wall = order.wall;
    let row = charts.fire.wall(wall.kind);
    let mut preview = Preview::new(format!("Build {} of {}", inches(wall.line.length()), wall.kind.name()));
    preview.line("Against small arms", format!("{} to the roll", signed(row.small_arms.into())), Rule::Cover);
    preview.line("Against machine guns", format!("{} to the roll", signed(row.machine_guns.into())), Rule::Cover);
    let in_melee = if wall.kind == WallKind::Tall { "none through it".into() } else { signed(row.melee.into()) };
    preview.line("In a melee", in_melee, Rule::Duels);
    preview.marks.push(Mark::Wall(wall));
    preview
}

impl Loggable for BuildWall {
    fn entry(&self, names: &Names) -> Event {
        let Self { side, wall } = self;
        let text = format!("{} built {} of {}.", names.side(*side), inches(wall.line.length()), wall.kind.name());
        Event::new("wall-built", Rule::SettingUp, text).meaning(Gist::Fortified)
    }
}

pub fn preview_lay(InRef(order): InRef<LayMine>, table: Table, charts: Res<Charts>) -> Preview {
    let blast = Blast::new(&charts, Source::Mine(order.mine.size), order.at);
    let mut preview = Preview::new(format!("Lay a {}", order.mine.size));
    preview.line("Destroys everything within", inches(blast.size.core), Rule::Blasts);
    preview.line("Endangers men of both sides within", inches(blast.size.reach()), Rule::Blasts);
    explain_rings(&table, order.mine.side, blast, &mut preview);
    preview
}

impl Loggable for LayMine {
    fn entry(&self, _: &Names) -> Event {
        Event::new("mine-laid", Rule::Mines, format!("A {} was laid. It {}.", self.mine.size, self.mine.watch))
            .meaning(Gist::MineLaid)
    }
}

pub fn preview_take_back(InRef(order): InRef<TakeBack>) -> Preview {
    match *order {
        TakeBack::Mine(laid) => Preview::new(format!("Take back the {}", laid.mine.size)),
        TakeBack::Wall(_, wall) => {
            Preview { marks: vec![Mark::Wall(wall)], ..Preview::new(format!("Take back the {}", wall.kind.name())) }
        }
    }
}

impl Worded for CannotPlace {
    fn words(&self, names: &Names) -> String {
        match *self {
            Self::WallOutsideZone => "The whole wall must be inside your set-up zone.".into(),
            Self::WallOn(feature) => format!("A wall cannot be built on {}.", names.feature(feature)),
            Self::WallAcrossWall => "Another wall is in the way.".into(),
            Self::WallOnTroops(unit) => format!("It would be built on top of {}.", names.unit(unit)),
            Self::MineOutsideField => "That is outside the ground where you may lay mines.".into(),
            Self::MineInMountains => "Nothing may be laid in the mountains.".into(),
            Self::MineInWater => "Nothing may be laid in deep water.".into(),
            Self::NothingPicked => "Pick a wall or a mine that you have placed.".into(),
        }
    }
}

pub fn preview_ready(InRef(ready): InRef<Ready>, table: Table, profiles: Profiles, set_up: Res<SetUp>) -> Preview {
    let Ready::Deployed(side) = *ready else { return Preview::new("Begin the march") };
    let mut stock = set_up.stock(side).clone();
    // Promotions that nobody can take are lost in any case, so they need no warning.
    if offer_promotion(&table, &profiles, &stock, side).is_none() {
        stock.promotions.clear();
    }
    let mut preview = Preview::new("Finish setting up");
    if !stock.is_empty() {
        preview.risks.push(Odds::new(format!("Not placed, and so lost: {stock}"), 1.0));
    }
    preview
}

impl Loggable for StockLost<'_> {
    fn entry(&self, _: &Names) -> Event {
        Event::new("stock-lost", Rule::SettingUp, format!("Not placed, and so lost: {}.", self.0))
    }
}

impl Loggable for Ready {
    fn entry(&self, names: &Names) -> Event {
        match self {
            Self::Deployed(side) => {
                Event::new("set-up", Rule::SettingUp, format!("{} set up.", names.side(*side))).by(*side)
            }
            Self::ToMarch(units) => {
                let column = listed(units.iter().map(|unit| &names.unit(*unit).name));
                Event::new("order-of-march", Rule::Entering, format!("The order of march: {column}."))
            }
        }
    }
}
