//! A shot at a unit: its sum and odds, and the wedges, corridor or ranks that are drawn with it.

use adelante_engine::{Distribution, chance};
use adelante_geometry::{Base, Inches, Outline, Pose};
use adelante_tabletop::text::fire::hits_scored;
use adelante_tabletop::text::marks::shot_tag;

use super::lanes::wedge_in_use;
use super::morale::MoraleOutlook;
use super::pool::{explain_pool, factors, labelled, result, source, sum};
use super::prelude::*;
use crate::rules::fire::canister::Spread;
use crate::rules::fire::roundshot::UnitBehind;
use crate::rules::fire::volley::{BallWentOn, FireOrder, Load, ShotTraced, Volley, VolleyFired};
use crate::rules::melee::reply::FireAtCharger;
use crate::rules::pool::total_hits;
use crate::rules::profiles::rank_and_file;

/// How far outside his base the ring is drawn round a man in canister's spread, and round one in a ball's path.
const SPREAD_RING: Inches = 0.25;
const BALL_RING: Inches = 0.1;

pub fn preview_fire(InRef(order): InRef<FireOrder>, table: Table, names: Names, outlook: MoraleOutlook) -> Preview {
    preview(&order.0, &table, &names, &outlook)
}

pub fn preview_reply(
    InRef(order): InRef<FireAtCharger>,
    table: Table,
    names: Names,
    outlook: MoraleOutlook,
) -> Preview {
    preview(&order.volley, &table, &names, &outlook)
}

fn preview(volley: &Volley, table: &Table, names: &Names, outlook: &MoraleOutlook) -> Preview {
    let firer = table.unit(volley.firer);
    let mut preview = Preview::new(format!("Fire {}", load_at_target(volley, names)));
    preview.line("Range", inches(volley.nearest.range), Rule::Weapons);
    if firer.piece.is_none() {
        preview.line(
            "Men with a clear shot",
            format!("{} of {}", volley.lines.len(), rank_and_file(firer).count()),
            Rule::Fire,
        );
    }
    if let Some(spread) = &volley.spread {
        explain_spread(spread, table, firer.side, &mut preview);
    }
    if let Some(ball) = &volley.ball {
        preview.line(
            format!("Through {}", counted(ball.ranks.len(), "rank")),
            counted(volley.rolls, "roll"),
            Rule::Roundshot,
        );
    }
    for behind in &volley.behind {
        explain_unit_behind(behind, names, firer.side, &mut preview);
    }

    let chances = volley.chances();
    outlook.explain(table, firer, table.unit(volley.target), &chances, &mut preview);
    explain_pool(&volley.pool, &mut preview);
    let any_hit = chance::at_least(&chances, 1);
    preview.odds = Some(Odds::new("At least one hit", any_hit));
    preview.distribution = Some(Distribution { noun: "hit", chances });
    preview.marks.extend(draw_path(volley));
    preview.marks.extend(volley.lines.iter().copied().map(Mark::Shot));
    preview.marks.push(shot_tag(volley.nearest.line, volley.nearest.range, any_hit));
    preview
}

fn explain_spread(spread: &Spread, table: &Table, side: SideId, preview: &mut Preview) {
    let Some(first) = spread.caught.first() else { return };
    let label = format!("The spread catches {}", counted(spread.caught.len(), "loose figure"));
    preview.line(label, format!("{} dice each", first.pool.base), Rule::Canister);
    let friends = spread.men_of(table, side).count();
    if friends > 0 {
        let label = format!("The spread hits your own men ({friends} in it)");
        preview.risks.push(Odds::new(label, spread.chance_of_hitting(table, side)));
    }
}

fn explain_unit_behind(behind: &UnitBehind, names: &Names, side: SideId, preview: &mut Preview) {
    let dice = format!("{} {}", counted(behind.rolls, "roll"), result(&behind.pool));
    preview.line(format!("On through {}", ranks_of(behind, names)), dice, Rule::Roundshot);
    let unit = names.unit(behind.unit);
    if unit.side == side {
        preview.risks.push(Odds::new(format!("The ball hits your own {unit}"), behind.chance_of_a_hit()));
    }
}

/// "canister at Rifles".
fn load_at_target(volley: &Volley, names: &Names) -> String {
    let load = match volley.load {
        Load::SmallArms => "",
        Load::Canister => "canister ",
        Load::Roundshot => "roundshot ",
    };
    format!("{load}at {}", names.unit(volley.target))
}

/// "3 ranks of Rifles".
fn ranks_of(behind: &UnitBehind, names: &Names) -> String {
    format!("{} of {}", counted(behind.ranks.len(), "rank"), names.unit(behind.unit))
}

/// What is drawn both before a shot and after it.
fn draw_path(volley: &Volley) -> Vec<Mark> {
    let ring =
        |man: &Base| Mark::Circle { centre: man.at(), radius: man.size.radius() + BALL_RING, tone: Tone::Danger };
    let mut marks = volley.flanks.map(wedge_in_use).unwrap_or_default();
    if let Some(spread) = &volley.spread {
        marks.extend(draw_spread(spread));
    }
    if let Some(ball) = &volley.ball {
        marks.extend(ball.ranks.iter().map(ring));
        marks.push(Mark::Tag(
            ball.line.to,
            format!("{}: {}", counted(ball.ranks.len(), "rank"), counted(volley.rolls, "roll")),
        ));
    }
    marks.extend(volley.behind.iter().flat_map(|behind| &behind.ranks).map(ring));
    marks
}

/// The corridor, with a ring round each man in it.
fn draw_spread(spread: &Spread) -> Vec<Mark> {
    let Spread { line, width, caught } = spread;
    let centre = Pose::new(line.middle(), line.heading());
    let mut tag = format!("Canister, {} each side", inches(*width));
    if !caught.is_empty() {
        tag += &format!(": {} more in its spread", caught.len());
    }
    let mut marks = vec![
        Mark::Area(Outline::rectangle(centre, line.length(), width * 2.0), Tone::Danger),
        Mark::Tag(centre.offset(0.0, *width), tag),
    ];
    for man in caught {
        marks.push(Mark::Circle {
            centre: man.base.at(),
            radius: man.base.size.reach() + SPREAD_RING,
            tone: Tone::Danger,
        });
    }
    marks
}

impl Loggable for VolleyFired<'_> {
    fn entry(&self, names: &Names) -> Event {
        let volley = self.volley;
        let hits = total_hits(self.rolled);
        let deed = format!("{} fired {}", names.unit(volley.firer), load_at_target(volley, names));
        let result = hits_scored(hits);
        let expected = chance::mean(&volley.pool.chances()) * volley.rolls as f64;
        about(names, "fired", Rule::Fire, volley.firer, format!("{deed} ({}): {result}.", inches(volley.nearest.range)))
            .briefly(format!("{deed}: {result}."))
            .with_target(volley.target)
            .rolling(self.rolled.iter().map(|rolled| labelled(sum(&volley.pool), rolled)))
            .showing(Happening::Fired { unit: volley.firer, lines: volley.lines.clone(), hits: hits as u32, expected })
    }
}

impl Loggable for ShotTraced<'_> {
    fn entry(&self, names: &Names) -> Event {
        let volley = self.volley;
        let caught = volley.bystanders();
        let (kind, rule, text) = match volley.load {
            Load::SmallArms => ("enfiladed", Rule::Enfilade, "The volley came in enfilade, along the ranks.".into()),
            Load::Roundshot => {
                ("roundshot-path", Rule::Roundshot, format!("The ball's path gave {}.", counted(volley.rolls, "roll")))
            }
            Load::Canister if caught.is_empty() => {
                ("canister-spread", Rule::Canister, "Its spread caught nobody else.".into())
            }
            Load::Canister => {
                let struck = self.rolled.iter().filter(|rolled| rolled.hits > 0).count();
                let text = format!("Its spread caught {}, and hit {struck}.", counted(caught.len(), "loose figure"));
                ("canister-spread", Rule::Canister, text)
            }
        };
        let rolls = caught.iter().zip(self.rolled).map(|(man, rolled)| {
            labelled(
                format!("{} at a man of {}{}", source(&man.pool), names.unit(man.unit), factors(&man.pool)),
                rolled,
            )
        });
        about(names, kind, rule, volley.firer, text)
            .with_target(volley.target)
            .rolling(rolls)
            .marking(draw_path(volley))
    }
}

impl Loggable for BallWentOn<'_> {
    fn entry(&self, names: &Names) -> Event {
        let text = format!(
            "The ball went on through {}: {}.",
            ranks_of(self.into, names),
            hits_scored(total_hits(self.rolled))
        );
        about(names, "ball-went-on", Rule::Roundshot, self.gun, text)
            .with_target(self.into.unit)
            .rolling(self.rolled.iter().map(|rolled| labelled(sum(&self.into.pool), rolled)))
    }
}
