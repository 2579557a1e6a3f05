//! Where a shaken unit goes: into cover or dead ground, straight away, to earth, or into captivity.

use adelante_engine::{Sightlines, Wall};

use super::{Flight, ring};
use crate::santa_anna::charts::Shelter;
use crate::santa_anna::fire::{shelter, shelter_of};
use crate::santa_anna::movement::rate::full_rate;
use crate::santa_anna::prelude::*;
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Ending, Facing, Journey, lines_of_retreat};
use crate::tabletop::placing::Placing;
use crate::tabletop::routing::{Wayfinder, door, starting_point};

/// Cover that lies forward is not used if it is this near the enemy.
const TOO_NEAR: Inches = 6.0;
/// How many likely hiding places the whole unit is tried in.
const MOST_TRIES: usize = 8;

pub enum Retreat {
    Goes {
        path: Path,
        placing: Placing,
        meets_edge: bool,
    },
    Stays,
    Surrenders,
    /// Gunners run, and leave their gun.
    Abandons,
}

pub struct Withdrawal {
    pub retreat: Retreat,
    /// What it did, to follow its name.
    pub deed: String,
    pub goes_prone: bool,
    /// The gap that saved or doomed it, if it was ringed.
    pub gap: Option<Segment>,
}

/// One unit looking for a way back from one danger.
struct Search<'a> {
    table: &'a Table,
    troop: &'a Troop,
    danger: Point,
    start: Pose,
    finder: Wayfinder<'a, Troop>,
    is_mob: bool,
}

impl Withdrawal {
    /// The one move that a unit makes for its state of morale and any flight together: the longer of them.
    pub fn find(
        table: &Table,
        troop: &Troop,
        danger: Point,
        nerve: Nerve,
        flight: Option<Flight>,
        is_in_contact: bool,
    ) -> Self {
        let chart = &table.charts.morale;
        let is_mob = nerve.max(troop.nerve()) >= Nerve::Broken || flight.is_some_and(|flight| flight.is_headlong);
        let search = Search::new(table, troop, danger, is_mob);
        let at_least = flight.map_or(0.0, |flight| flight.distance);
        let gap = (nerve >= Nerve::Broken).then(|| ring::way_out(table, troop)).flatten();
        let is_surrounded = gap.is_some_and(|gap| !within(chart.escape_gap, gap.length()));
        let class = troop.profile.class.1;
        let is_at_gun = troop.arm() == Arm::Gun && !troop.is.hitched;

        let found = match nerve {
            Nerve::Routed if is_in_contact && !troop.has_leader() && !class.fights_on_in_contact => {
                Self::ending(Retreat::Surrenders, "surrendered, routed in contact with no leader")
            }
            _ if is_at_gun && (nerve == Nerve::Routed || flight.is_some_and(|flight| flight.is_headlong)) => {
                Self::ending(Retreat::Abandons, "ran")
            }
            _ if is_at_gun && nerve < Nerve::Wavering => Self::ending(Retreat::Stays, "kept to the gun"),
            _ if is_at_gun => search.prone("kept to the gun"),
            Nerve::Routed => match (!is_surrounded)
                .then(|| search.straight(chart.rout_run.max(at_least), "fled"))
                .flatten()
            {
                Some(run) => run,
                None if class.fights_on_surrounded => Self::ending(Retreat::Stays, "found no way out, and fought on"),
                None => Self::ending(Retreat::Surrenders, "found no way out, and surrendered"),
            },
            Nerve::Broken => (!is_surrounded)
                .then(|| search.broken(at_least))
                .flatten()
                .unwrap_or_else(|| search.prone("found no way out")),
            Nerve::Wavering if !within(chart.waver_run, at_least) && !is_in_contact => search.wavering(),
            _ => {
                let distance = if nerve == Nerve::Wavering { at_least.max(chart.waver_run) } else { at_least };
                search
                    .straight(distance, if is_mob { "ran" } else { "fell back" })
                    .unwrap_or_else(|| Self::ending(Retreat::Stays, "had nowhere to go"))
            }
        };
        Self { gap, ..found }
    }

    fn ending(retreat: Retreat, deed: &str) -> Self {
        Self { retreat, deed: deed.into(), goes_prone: false, gap: None }
    }

    /// The path with its length, and the gap. `condition` says when it would happen, if it has yet to.
    pub fn marks(&self, troop: &Troop, condition: &str) -> Vec<Mark> {
        let mut marks = Vec::new();
        let (at, outcome) = match &self.retreat {
            Retreat::Goes { path, placing, .. } => {
                marks.push(Mark::Route(path.clone(), Tone::Beyond));
                marks.extend((!condition.is_empty()).then(|| placing.ghost()));
                (path.pose_at(path.length() / 2.0).at, format!("falls back {}", inches(path.length())))
            }
            Retreat::Stays => (troop.centre(), if self.goes_prone { "goes prone" } else { "stays" }.into()),
            Retreat::Surrenders => (troop.centre(), "surrenders".into()),
            Retreat::Abandons => (troop.centre(), "the crew runs".into()),
        };
        marks.push(Mark::Tag(
            at,
            if condition.is_empty() {
                adelante_engine::words::capitalised(&outcome)
            } else {
                format!("{condition}: {outcome}")
            },
        ));
        if let Some(gap) = self.gap {
            let tone = if matches!(self.retreat, Retreat::Goes { .. }) { Tone::Plan } else { Tone::Danger };
            marks.extend([gap.from, gap.to].map(|end| Mark::Route(Path::new(gap.middle(), [end]), tone)));
            marks.push(Mark::Tag(gap.middle(), format!("Widest gap {}", inches(gap.length()))));
        }
        marks
    }
}

impl<'a> Search<'a> {
    fn new(table: &'a Table, troop: &'a Troop, danger: Point, is_mob: bool) -> Self {
        let away = Heading::between(danger, troop.centre()).unwrap_or(table.field.side(troop.side).home);
        let start = starting_point(table, troop, troop.centre() + away.vector() * 12.0);
        Self {
            table,
            troop,
            danger,
            start: Pose::new(start, away),
            finder: Wayfinder::new(table, troop, start, None),
            is_mob,
        }
    }

    fn prone(&self, why: &str) -> Withdrawal {
        let goes_prone = self.troop.arm() != Arm::Horse && !self.troop.is.hitched && self.troop.house.is_none();
        let deed = format!("{why}, and {}", if goes_prone { "went prone" } else { "stayed put" });
        Withdrawal { goes_prone, ..Withdrawal::ending(Retreat::Stays, &deed) }
    }

    /// Troops who keep their formation keep their faces to the enemy.
    fn journey(&self, route: Route) -> Journey {
        let journey = match self.is_mob && self.troop.is_body_of_men() {
            true => Journey::new(self.troop, route, Formation::Mob, Facing::Onward),
            false => Journey::new(self.troop, route, self.troop.formation, Facing::Towards(self.danger)),
        };
        Journey { is_flight: true, ..journey }
    }

    /// Directly away, or as near to that as is open.
    fn straight(&self, distance: Inches, verb: &str) -> Option<Withdrawal> {
        lines_of_retreat(self.table, &self.finder, self.start, distance).find_map(|route| {
            let journey = self.journey(route);
            let (stop, meets_edge) = (journey.run(self.table, distance)?, journey.meets_edge(self.table, distance));
            let deed =
                format!("{verb} {}{}", inches(stop.distance), if meets_edge { ", to the table's edge" } else { "" });
            Some(Withdrawal::ending(
                Retreat::Goes { path: journey.route.path.truncated(stop.distance), placing: stop.placing?, meets_edge },
                &deed,
            ))
        })
    }

    fn wavering(&self) -> Withdrawal {
        let (table, run) = (self.table, self.table.charts.morale.waver_run);
        let cover = shelter(table, self.troop, self.danger);
        let nearest = |bases: &[Base]| {
            let gaps = table
                .enemies_of(self.troop.side)
                .flat_map(|enemy| bases.iter().map(|base| enemy.gap_to_point(base.at())));
            gaps.fold(f64::INFINITY, f64::min)
        };
        let is_no_worse = |withdrawal: &Withdrawal| match &withdrawal.retreat {
            Retreat::Goes { placing, .. } => {
                within(nearest(&self.troop.bases().collect::<Vec<_>>()), nearest(&placing.bases()))
                    && shelter_of(table, placing.bases(), self.danger) >= cover
            }
            _ => false,
        };
        let retire = || self.straight(run, "retired").filter(is_no_worse);
        if cover > Shelter::Open {
            return retire().unwrap_or_else(|| self.prone("would not leave cover"));
        }
        let hidden = self.hide(run, true, false).filter(is_no_worse).or_else(|| self.hide(run, true, true));
        hidden.or_else(retire).unwrap_or_else(|| self.prone("saw more danger in retiring"))
    }

    /// To dead ground, or until the gap is wide enough; and at least one move.
    fn broken(&self, at_least: Inches) -> Option<Withdrawal> {
        let wanted = self.table.charts.morale.break_gap;
        let shortfall = |bases: &[Base]| {
            wanted - bases.iter().map(|base| base.gap_to_point(self.danger)).fold(f64::INFINITY, f64::min)
        };
        let one_move = full_rate(&self.table.charts.movement, self.troop).each;
        let mut distance = shortfall(&self.troop.bases().collect::<Vec<_>>()).max(one_move).max(at_least);
        let is_far_enough = |hidden: &Withdrawal| matches!(&hidden.retreat, Retreat::Goes { path, .. } if within(at_least, path.length()));
        if let Some(hidden) = self.hide(distance, false, false).filter(is_far_enough) {
            return Some(hidden);
        }
        let mut run = self.straight(distance, "ran")?;
        // A mob trails behind its head, so the head goes on until the last man is far enough too.
        for _ in 0..3 {
            let Retreat::Goes { placing, meets_edge: false, .. } = &run.retreat else { break };
            let short = shortfall(&placing.bases()) + self.table.drill.contact;
            distance += short;
            match (short > 0.0).then(|| self.straight(distance, "ran")).flatten() {
                Some(further) => run = further,
                None => break,
            }
        }
        Some(run)
    }

    /// The nearest place within `reach` that is out of the enemy's sight or, if `cover_will_do`, in cover.
    /// It lies nearer the enemy only if `is_forward`.
    fn hide(&self, reach: Inches, cover_will_do: bool, is_forward: bool) -> Option<Withdrawal> {
        let (table, start) = (self.table, self.start.at);
        let (ground, now) = (&table.ground, start.distance(self.danger));
        let sight = Sightlines::new(ground, ground.bounds(), []);
        let is_dead_ground = |bases: &[Base]| bases.iter().all(|base| sight.blocker(self.danger, base.at()).is_some());
        let is_covered =
            |bases: &[Base]| cover_will_do && shelter_of(table, bases.to_vec(), self.danger) > Shelter::Open;

        let rings = (1..=(reach / 2.0) as u32)
            .flat_map(|ring| (0..24).map(move |turn| (f64::from(ring) * 2.0, f64::from(turn) * 15.0)));
        let rings = rings.map(|(out, turn)| start + self.start.facing.turned(turn).vector() * out);
        let behind = |wall: &Wall| {
            let on_wall = wall.line.nearest(start);
            on_wall
                + wall.line.heading().left().or_reversed_towards(Segment::new(self.danger, on_wall).heading()).vector()
                    * 0.6
        };
        let houses = ground.all(TerrainKind::House).filter(|house| cover_will_do && Some(house.id) != self.troop.house);
        let spots = rings.chain(ground.walls.iter().map(behind)).map(|at| (at, Ending::Ground));
        let spots = spots.chain(houses.map(|house| (door(ground, house, start), Ending::House(house.id))));
        let mut spots: Vec<(Point, Ending)> = spots
            .filter(|(at, _)| within(at.distance(start), reach) && ground.bounds().contains(*at))
            .filter(|(at, _)| {
                if is_forward {
                    (TOO_NEAR..now).contains(&at.distance(self.danger))
                } else {
                    at.distance(self.danger) >= now
                }
            })
            .collect();
        spots.sort_by(|a, b| a.0.distance(start).total_cmp(&b.0.distance(start)));

        let is_likely = |(at, ending): &(Point, Ending)| {
            let spot = [Base::spot(*at)];
            (*ending != Ending::Ground || is_dead_ground(&spot) || is_covered(&spot))
                && self.finder.can_go_straight(Segment::new(start, *at))
        };
        spots.into_iter().filter(is_likely).take(MOST_TRIES).find_map(|(at, ending)| {
            let journey = Journey { ending, ..self.journey(Route::new(table, Path::new(start, [at]))) };
            let stop = journey.stop_within(table, reach).ok()?;
            let placing = stop.placing?;
            let into = match placing.bases() {
                _ if placing.house.is_some() => "into a house",
                bases if is_dead_ground(&bases) => "into dead ground",
                bases if is_covered(&bases) => "into cover",
                _ => return None,
            };
            let deed = format!("{} {} {into}", if self.is_mob { "ran" } else { "retired" }, inches(stop.distance));
            Some(Withdrawal::ending(
                Retreat::Goes { path: journey.route.path.truncated(stop.distance), placing, meets_edge: false },
                &deed,
            ))
        })
    }
}
