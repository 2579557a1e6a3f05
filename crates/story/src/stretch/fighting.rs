//! Putting each loss, rout and wreck down to the fire, the blast or the melee that caused it.

use std::collections::BTreeMap;

use adelante_engine::{Event, Gist, Happening, LossCause, SideId, UnitId};
use adelante_geometry::{Inches, Point};

use super::Stretch;
use crate::incident::{Deed, Explosive, Fate, Incident, MeleeResult, Toll};

/// A unit whose middle is further than this beyond a blast's reach was not hurt by it.
const BLAST_SLACK: Inches = 6.0;

pub fn incidents(stretch: &Stretch) -> Vec<Incident> {
    let mut blame = Blame {
        stretch,
        incidents: Vec::new(),
        last_harm: BTreeMap::new(),
        hitting: Vec::new(),
        last_shot: None,
        last_blast: None,
    };
    for (at, event) in stretch.events.iter().enumerate() {
        blame.note_deed(at, event);
        blame.note_harm(at, event);
    }
    let mut incidents = blame.incidents;
    for incident in &mut incidents {
        incident.gainer = gainer(stretch, incident);
        incident.events.sort();
        incident.events.dedup();
    }
    incidents
}

/// The incidents so far. Elsewhere in it they are known by their places, and so are events.
struct Blame<'a> {
    stretch: &'a Stretch<'a>,
    incidents: Vec<Incident>,
    /// The last incident in which each unit was attacked.
    last_harm: BTreeMap<UnitId, usize>,
    /// The shots that hit, and have nothing to their name yet.
    hitting: Vec<usize>,
    last_shot: Option<usize>,
    last_blast: Option<(usize, Point, Inches)>,
}

impl Blame<'_> {
    fn begin(&mut self, at: usize, deed: Deed) -> usize {
        self.incidents.push(Incident::new(at, deed, None));
        self.incidents.len() - 1
    }

    fn note_deed(&mut self, at: usize, event: &Event) {
        match event.happening {
            Happening::TurnBegan => (self.hitting, self.last_shot, self.last_blast) = Default::default(),
            Happening::Fired { hits, .. } => {
                self.last_shot = Some(at);
                self.last_blast = None;
                self.hitting.extend(Some(at).filter(|_| hits > 0));
            }
            Happening::Blast { centre, radius } if event.gist != Gist::Demolished => {
                let explosive = match (event.gist, event.actor) {
                    (Gist::MineBlew, _) => Explosive::Mine,
                    (Gist::BombBlew, _) => Explosive::Bomb,
                    (_, Some(vehicle)) => Explosive::Vehicle(vehicle),
                    _ => Explosive::Shell(self.gun_behind(at)),
                };
                self.last_blast = Some((self.begin(at, Deed::Blast(explosive)), centre, radius));
            }
            _ => self.note_melee(at, event),
        }
    }

    /// The unit whose shot a blast followed at once.
    fn gun_behind(&self, blast: usize) -> Option<UnitId> {
        let since_shot = &self.stretch.events[self.last_shot?..blast];
        let is_a_break = |event: &Event| matches!(event.happening, Happening::Moved { .. } | Happening::PhaseBegan);
        since_shot.first()?.actor.filter(|_| !since_shot.iter().any(is_a_break))
    }

    fn note_melee(&mut self, at: usize, event: &Event) {
        let Some(actor) = event.actor else { return };
        let (units, result) = match (event.gist, &event.happening, event.target) {
            (Gist::Won, Happening::Clashed { units }, _) => (*units, MeleeResult::WonBy(actor)),
            (_, Happening::Clashed { units }, _) => (*units, MeleeResult::Drawn),
            (Gist::Won, _, Some(loser)) => ([actor, loser], MeleeResult::WonBy(actor)),
            (Gist::Charged, _, Some(target)) => ([actor, target], MeleeResult::Unfought),
            (Gist::FellShort, _, Some(target)) => ([actor, target], MeleeResult::FellShort),
            (Gist::Balked, _, Some(target)) => ([actor, target], MeleeResult::Balked),
            (Gist::GaveWay, ..) if let Some(charger) = event.target.or_else(|| self.charger_of(actor)) => {
                ([charger, actor], MeleeResult::GaveWay)
            }
            _ => return,
        };
        let is_open = |incident: &Incident| {
            let is_theirs = incident.melee().is_some_and(|pair| units.iter().all(|unit| pair.contains(unit)));
            is_theirs && matches!(incident.deed, Deed::Melee { result: MeleeResult::Unfought | MeleeResult::Drawn, .. })
        };
        let [attacker, defender] = units;
        let place = match self.incidents.iter().rposition(is_open).filter(|_| event.gist != Gist::Charged) {
            Some(open) => open,
            None => self.begin(at, Deed::Melee { attacker, defender, result }),
        };
        let incident = &mut self.incidents[place];
        if let Deed::Melee { result: so_far, .. } = &mut incident.deed {
            *so_far = result;
        }
        incident.at = at;
        incident.events.push(at);
        if !matches!(result, MeleeResult::Unfought | MeleeResult::FellShort) {
            self.last_harm.extend(units.map(|unit| (unit, place)));
        }
    }

    fn charger_of(&self, unit: UnitId) -> Option<UnitId> {
        let mut melees = self.incidents.iter().rev().filter_map(Incident::melee);
        melees.find(|[_, defender]| *defender == unit).map(|[attacker, _]| attacker)
    }

    fn note_harm(&mut self, at: usize, event: &Event) {
        let fate = match (event.gist, &event.happening) {
            (Gist::Shaken, _) => Some(Fate::Shaken),
            (Gist::Damaged, _) => Some(Fate::Damaged),
            (Gist::Broke, _) => Some(Fate::Broke),
            (Gist::Fled, _) => Some(Fate::Fled),
            (Gist::Surrendered, _) => Some(Fate::Surrendered),
            (Gist::Wrecked, _) => Some(Fate::Wrecked),
            (_, Happening::Moved { is_forced: true, .. }) => Some(Fate::FellBack),
            _ => None,
        };
        match (&event.happening, fate, event.actor) {
            (Happening::Lost { unit, .. }, Some(fate), _) => self.note_fate(at, *unit, fate),
            (_, Some(fate), Some(unit)) => self.note_fate(at, unit, fate),
            (Happening::Lost { unit, figures: figures @ 1.., cause, .. }, ..) if event.gist == Gist::Detail => {
                self.note_loss(at, *unit, *figures, *cause);
            }
            _ => {}
        }
    }

    fn note_fate(&mut self, at: usize, unit: UnitId, fate: Fate) {
        let is_wreck = fate == Fate::Wrecked;
        let cause = self.blast_on(unit).filter(|_| is_wreck).or_else(|| self.shots_at(unit, at));
        let place = match cause.or(self.last_harm.get(&unit).copied()) {
            Some(place) => place,
            // Troops that broke before the stretch began are only running on.
            None if fate == Fate::FellBack => return,
            None => self.begin(at, Deed::Mishap),
        };
        let toll = self.toll(place, at, unit);
        toll.fate = toll.fate.max(Some(fate));
    }

    fn note_loss(&mut self, at: usize, unit: UnitId, figures: u32, cause: LossCause) {
        let earlier = self.last_harm.get(&unit).copied();
        let culprit = match cause {
            LossCause::Fire => self.shots_at(unit, at).or_else(|| Some(self.fire(unit, at, &[self.last_shot?]))),
            LossCause::Blast => self.blast_on(unit),
            LossCause::Melee => earlier.filter(|place| self.incidents[*place].melee().is_some()),
            LossCause::Flight | LossCause::Accident => None,
        };
        let is_its_loss = |event: &Event| matches!(event.happening, Happening::Lost { unit: loser, figures: 1.., .. } if loser == unit);
        let is_gone = self.stretch.after.unit(unit).is_some_and(|unit| unit.men() == 0)
            && self.men_before(unit, at).is_some_and(|had| had == figures)
            && !self.stretch.events[at + 1..].iter().any(is_its_loss);
        // A straggler or two is nobody's doing, and no news.
        if cause == LossCause::Flight && !is_gone {
            return;
        }
        let place = culprit.unwrap_or_else(|| self.begin(at, Deed::Mishap));
        if matches!(self.incidents[place].deed, Deed::Fire(_)) {
            self.incidents[place].at = at;
        }
        let toll = self.toll(place, at, unit);
        toll.lost = toll.lost.saturating_add(figures);
        if is_gone {
            toll.fate = toll.fate.max(Some(if cause == LossCause::Flight { Fate::Fled } else { Fate::WipedOut }));
        }
    }

    fn toll(&mut self, place: usize, at: usize, unit: UnitId) -> &mut Toll {
        let had = self.men_before(unit, at);
        self.last_harm.insert(unit, place);
        let Incident { tolls, events, .. } = &mut self.incidents[place];
        let since = &self.stretch.events[events.iter().copied().fold(at, usize::min)..at];
        events.push(at);
        let known = tolls.iter().position(|toll| toll.unit == unit).unwrap_or_else(|| {
            tolls.push(Toll { unit, lost: 0, had, fate: None });
            tolls.len() - 1
        });
        // Men who came back between two volleys may have fallen again, so the loss is no share of anything.
        let is_return =
            |event: &Event| matches!(event.happening, Happening::Rejoined { unit: id, figures: 1.., .. } if id == unit);
        if since.iter().any(is_return) {
            tolls[known].had = None;
        }
        &mut tolls[known]
    }

    /// The men that a unit had before an event, if its losses and returns account for all that it has gained and lost.
    fn men_before(&self, id: UnitId, at: usize) -> Option<u32> {
        let change = |event: &Event| match event.happening {
            Happening::Lost { unit, figures, .. } if unit == id => -i64::from(figures),
            Happening::Rejoined { unit, figures, .. } if unit == id => i64::from(figures),
            _ => 0,
        };
        let Stretch { events, before, after } = self.stretch;
        let began = i64::from(before.unit(id)?.men());
        let men_after = |events: &[Event]| began + events.iter().map(change).sum::<i64>();
        u32::try_from(men_after(&events[..at]))
            .ok()
            .filter(|_| after.unit(id).is_some_and(|it| i64::from(it.men()) == men_after(events)))
    }

    fn blast_on(&self, unit: UnitId) -> Option<usize> {
        let (place, centre, radius) = self.last_blast?;
        let Stretch { events, before, after } = self.stretch;
        let stood = [before, after].into_iter().filter_map(|view| Some(view.unit(unit)?.pose()?.at));
        let went = events.iter().filter_map(crate::Journey::of).filter(|it| it.unit == unit).map(|it| it.path.end());
        stood.chain(went).any(|at| at.distance(centre) <= radius + BLAST_SLACK).then_some(place)
    }

    /// Where fire is simultaneous, what it did is told only after all the shots.
    fn shots_at(&mut self, unit: UnitId, at: usize) -> Option<usize> {
        let events = self.stretch.events;
        let shots: Vec<usize> = self.hitting.extract_if(.., |shot| events[*shot].target == Some(unit)).collect();
        (!shots.is_empty()).then(|| self.fire(unit, at, &shots))
    }

    /// Adds shots to the fire that a unit is under. After a blast or a melee, that begins afresh.
    fn fire(&mut self, unit: UnitId, at: usize, shots: &[usize]) -> usize {
        let earlier = self.last_harm.get(&unit).copied().filter(|place| {
            let Incident { deed, tolls, .. } = &self.incidents[*place];
            matches!(deed, Deed::Fire(_)) && tolls.iter().all(|toll| toll.fate < Some(Fate::Broke))
        });
        let place = earlier.unwrap_or_else(|| self.begin(at, Deed::Fire(Vec::new())));
        let Incident { deed, events, .. } = &mut self.incidents[place];
        events.extend(shots);
        for firer in shots.iter().filter_map(|shot| self.stretch.events[*shot].actor) {
            if let Deed::Fire(firers) = deed
                && !firers.contains(&firer)
            {
                firers.push(firer);
            }
        }
        place
    }
}

fn gainer(stretch: &Stretch, incident: &Incident) -> Option<SideId> {
    match incident.deed {
        Deed::Melee { result: MeleeResult::WonBy(winner), .. } => stretch.side_of(winner),
        Deed::Melee { attacker, result: MeleeResult::GaveWay, .. } => stretch.side_of(attacker),
        Deed::Melee { defender, .. } => stretch.side_of(defender),
        _ => stretch.side_of(incident.worst_toll()?.unit).map(SideId::enemy),
    }
}
