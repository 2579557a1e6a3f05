//! Shelling walls and houses, and indirect fire.

use adelante_engine::{Distribution, Wall};
use adelante_geometry::{Path, Segment};
use adelante_tabletop::text::marks::shot_tag;

use super::fire::explain_armour;
use super::prelude::*;
use crate::rules::explosives::blast::WallsBlownDown;
use crate::rules::fire::bombard::{Bombard, Bombarded, Breach, HouseDamaged, HouseLevelled, NothingToShell, Structure};
use crate::rules::fire::indirect::{CannotLob, Lob, ShellFell};

fn title(names: &Names, structure: Structure) -> String {
    match structure {
        Structure::House(house) => names.feature(house),
        Structure::Wall(_) => "a wall".into(),
    }
}

pub fn preview_bombard(InRef(order): InRef<Bombard>, table: Table, names: Names, charts: Res<Charts>) -> Preview {
    let chart = &charts.fire;
    let mut preview = Preview::new(format!("Shell {}", title(&names, order.structure)));
    preview.line("Range", inches(order.range), Rule::Measuring);
    match order.structure {
        Structure::House(house) => {
            let house = table.ground.feature(house);
            preview.line("Hits so far", format!("{} of {}", house.hits, chart.hits_to_level_a_house), Rule::Shelling);
            preview.line("A hit kills each man inside on", span(chart.occupant_dies_from, D6), Rule::Shelling);
            preview.marks.push(Mark::Area(house.outline.clone(), Tone::Danger));
        }
        Structure::Wall(centre) => {
            let breach = Breach::new(&table.ground, &charts, centre);
            let gun = table.unit(order.gun).centre();
            let caught = table.units().map(|unit| breach.men_behind(&table, unit, gun).len()).sum();
            let label = format!("A hit takes out {}, killing", inches(chart.breach));
            preview.line(label, counted(caught, "figure"), Rule::Shelling);
            preview.marks.push(Mark::Circle { centre, radius: breach.radius, tone: Tone::Danger });
        }
    }
    explain_armour(&charts, order.shot, &mut preview);
    preview.marks.push(Mark::Shot(order.line));
    preview.marks.push(shot_tag(order.line, order.range, order.shot.chance(&charts.armour)));
    preview
}

impl Worded for NothingToShell {
    fn words(&self, _: &Names) -> String {
        "Pick a standing wall or house.".into()
    }
}

impl Loggable for Bombarded<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { order, roll, chance } = self;
        let result = if roll.succeeded() { "a hit" } else { "a miss" };
        let hits = roll.succeeded().into();
        names
            .deed("shelled", Rule::Shelling, order.gun, format!("shelled {}: {result}", title(names, order.structure)))
            .rolling([roll.clone()])
            .showing(Happening::Fired { unit: order.gun, lines: vec![order.line], hits, expected: *chance })
    }
}

fn wall_fell(rule: Rule, lengths: &[Wall]) -> Event {
    let length = inches(lengths.iter().map(|wall| wall.line.length()).sum());
    Event::new("wall-fell", rule, format!("{length} of wall came down.")).meaning(Gist::Breached)
}

impl Loggable for Breach {
    fn entry(&self, _: &Names) -> Event {
        wall_fell(Rule::Shelling, &self.lengths).showing(Happening::Blast { centre: self.centre, radius: self.radius })
    }
}

impl Loggable for WallsBlownDown<'_> {
    fn entry(&self, _: &Names) -> Event {
        wall_fell(Rule::Blasts, self.0)
    }
}

impl Loggable for HouseDamaged {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("Hit {} of {} on {}.", self.hits, self.hits_to_level, names.feature(self.house));
        Event::new("house-hit", Rule::Shelling, text)
    }
}

impl Loggable for HouseLevelled {
    fn entry(&self, names: &Names) -> Event {
        Event::new("house-levelled", Rule::Shelling, format!("Only rubble is left of {}.", names.feature(self.0)))
            .meaning(Gist::Demolished)
    }
}

pub fn preview_lob(InRef(lob): InRef<Lob>, table: Table, names: Names, charts: Res<Charts>) -> Preview {
    let side = table.unit(lob.gun).side;
    let theirs = lob.toll(&table, &charts, side.enemy());
    let kills = 1.0 - theirs[0];
    let spares_own_men = lob.toll(&table, &charts, side)[0];

    let mut preview = Preview::new("Fire indirectly");
    preview.line("Range", inches(lob.range), Rule::Measuring);
    preview.line("Observer", &names.unit(lob.observer).name, Rule::Indirect);
    preview.line("One D6", "1 exact, odd long, even short", Rule::Indirect);
    preview.odds = Some(Odds::new("Kills at least one enemy", kills));
    preview.distribution = Some(Distribution { noun: "kill", chances: theirs });
    if spares_own_men < 1.0 - 1e-9 {
        preview.risks.push(Odds::new("Kills your own men", 1.0 - spares_own_men));
    }

    let size = charts.explosives.small_mine;
    preview.marks.push(Mark::Route(Path::new(lob.line.from, [lob.line.to]), Tone::Beyond));
    for centre in lob.falls(&table) {
        preview.marks.push(Mark::Circle { centre, radius: size.core, tone: Tone::Beyond });
    }
    for radius in [size.core, size.reach()] {
        preview.marks.push(Mark::Circle { centre: lob.line.to, radius, tone: Tone::Danger });
    }
    preview.marks.push(shot_tag(lob.line, lob.range, kills));
    preview
}

impl Loggable for ShellFell<'_> {
    fn entry(&self, names: &Names) -> Event {
        let fall = match self.long_by {
            None => "off the table".into(),
            Some(miss) if miss > 0.0 => format!("{} long", inches(miss)),
            Some(miss) if miss < 0.0 => format!("{} short", inches(-miss)),
            Some(_) => "on the spot".into(),
        };
        let shown = Happening::Fired {
            unit: self.lob.gun,
            lines: vec![Segment::new(self.lob.line.from, self.at)],
            hits: self.roll.succeeded().into(),
            expected: 1.0 / f64::from(D6),
        };
        let deed = format!("fired indirectly, and the shell fell {fall}");
        names.deed("fired-indirectly", Rule::Indirect, self.lob.gun, deed).rolling([self.roll.clone()]).showing(shown)
    }
}

impl Worded for CannotLob {
    fn words(&self, _: &Names) -> String {
        match *self {
            Self::TooClose { range, minimum } => {
                format!("Too close: it is {} away, and indirect fire needs {}.", inches(range), inches(minimum))
            }
            Self::NoObserver => "None of your units can see that spot.".into(),
        }
    }
}
