//! What a shaken unit does: retire, run, go to earth or surrender.

use super::search::Search;
use super::{Flight, ring};
use crate::santa_anna::prelude::*;
use crate::tabletop::placing::Placing;

pub enum Retreat {
    Goes {
        path: Path,
        placing: Box<Placing>,
        meets_edge: bool,
    },
    Stays,
    Surrenders,
    /// Routers at the table's edge run off it.
    Leaves,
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
        let (chart, is_headlong) = (&table.charts.morale, flight.is_some_and(|flight| flight.is_headlong));
        let is_mob = nerve.max(troop.nerve()) >= Nerve::Broken || is_headlong;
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
            _ if is_at_gun && (nerve == Nerve::Routed || is_headlong) => Self::ending(Retreat::Abandons, "ran"),
            _ if is_at_gun && nerve < Nerve::Wavering => Self::ending(Retreat::Stays, "kept to the gun"),
            _ if is_at_gun => search.prone("kept to the gun"),
            Nerve::Routed => match (!is_surrounded).then(|| search.routed(chart.rout_run.max(at_least))).flatten() {
                Some(run) => run,
                None if class.fights_on_surrounded => {
                    Self::ending(Retreat::Stays, "found no way out, and stood at bay")
                }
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
                    .away(distance, if is_mob { "ran" } else { "fell back" })
                    .unwrap_or_else(|| Self::ending(Retreat::Stays, "had nowhere to go"))
            }
        };
        Self { gap, ..found }
    }

    pub fn ending(retreat: Retreat, deed: &str) -> Self {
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
            Retreat::Leaves => (troop.centre(), "flees the field".into()),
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
