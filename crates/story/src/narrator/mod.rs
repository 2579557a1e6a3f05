//! Putting incidents into words. It remembers the phrases that it has used, and takes another each time.
//!
//! Everything is in the past tense and avoids "was", since a unit's name may be singular or plural.

mod fighting;
mod headline;

use std::collections::HashMap;

use adelante_engine::words::{capitalised, counted};
use adelante_engine::{FeatureId, Gist, SideId, UnitId};

use crate::highlights::scene_of;
use crate::incident::{Deed, Fate, Incident};
use crate::names::Names;
use crate::stretch::Stretch;

#[derive(Default)]
pub struct Narrator {
    /// How often each topic has come up.
    told: HashMap<Topic, usize>,
    last_landmark: Option<FeatureId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Topic {
    LightFire,
    HeavyFire,
    LastMen,
    FireWithoutLoss,
    Mine,
    Shell,
    ChargeWon,
    ChargeLost,
    Drawn,
    Balked,
    GaveWay,
    FellShort,
    Cost,
    Survivors,
    Fate(std::mem::Discriminant<Fate>),
    Captured,
    GotAway,
    PlaceTaken,
    Arrived,
    Revealed,
    Rallied,
    Advance,
    WornDown,
}

/// A narrator at work on one incident.
struct Telling<'a> {
    narrator: &'a mut Narrator,
    names: Names<'a>,
    stretch: &'a Stretch<'a>,
    incident: &'a Incident,
}

impl Narrator {
    /// A sentence, or two or three.
    pub fn tell(&mut self, stretch: &Stretch, incident: &Incident) -> String {
        let mut telling = Telling { narrator: self, names: Names::new(stretch.after), stretch, incident };
        let sentences = telling.sentences();
        sentences.iter().map(|sentence| capitalised(sentence)).collect::<Vec<_>>().join(" ")
    }

    /// A few words, with no full stop.
    pub fn headline(stretch: &Stretch, incident: &Incident) -> String {
        capitalised(&headline::of(stretch, incident))
    }

    pub(crate) fn another_headline(stretch: &Stretch, incident: &Incident) -> String {
        capitalised(&headline::another(stretch, incident))
    }

    /// What each side made ready before the battle, if anything.
    pub fn preparations(events: &[adelante_engine::Event], names: &Names) -> Vec<String> {
        let of_side = |side: SideId| {
            let count = |gist| events.iter().filter(|event| event.gist == gist && event.side == Some(side)).count();
            let walls = format!("put up {} of wall and works", counted(count(Gist::Fortified), "length"));
            let mines = format!("buried {}", counted(count(Gist::MineLaid), "mine"));
            let deeds = match (count(Gist::Fortified), count(Gist::MineLaid)) {
                (0, 0) => return None,
                (_, 0) => walls,
                (0, _) => mines,
                _ => format!("{walls}, and {mines}"),
            };
            Some(format!("Before a shot was fired, {} {deeds}.", names.side(side)))
        };
        SideId::BOTH.into_iter().filter_map(of_side).collect()
    }
}

impl Telling<'_> {
    /// The next of some ways to say a thing.
    fn vary(&mut self, topic: Topic, ways: impl AsRef<[String]>) -> String {
        let ways = ways.as_ref();
        let times = self.narrator.told.entry(topic).or_default();
        *times += 1;
        ways[(*times - 1) % ways.len()].clone()
    }

    /// " near the new bridge", unless that is where the last thing happened too.
    fn whereabouts(&mut self) -> String {
        let events = &self.stretch.events[self.incident.at..=self.incident.at];
        let spot = scene_of(events, self.stretch.after).map(|scene| scene.min.midpoint(scene.max));
        match spot.and_then(|spot| self.names.landmark(spot)) {
            Some(place) if self.narrator.last_landmark.replace(place) != Some(place) => {
                format!(" near {}", self.names.place(place))
            }
            _ => String::new(),
        }
    }

    fn sentences(&mut self) -> Vec<String> {
        let sentence = match &self.incident.deed {
            Deed::Fire(firers) => return self.fire(firers),
            Deed::Blast(explosive) => return self.blast(*explosive),
            Deed::Melee { attacker, defender, result } => return self.melee(*attacker, *defender, *result),
            Deed::Mishap => return self.mishap(),
            Deed::Captured { by, prize } => {
                let [by, prize] = [by, prize].map(|unit| self.names.unit(*unit));
                let ways = [
                    format!("{by} captured {prize}."),
                    format!("{prize} fell to {by}."),
                    format!("{by} seized {prize}."),
                ];
                self.vary(Topic::Captured, ways)
            }
            Deed::PlaceTaken { side, place, times } => self.place_taken(*side, *place, *times),
            Deed::Arrived(units) => {
                let who = self.names.units(units);
                let ways = [
                    format!("{who} reached the field."),
                    format!("Up came {who}."),
                    format!("{who} joined the battle."),
                ];
                self.vary(Topic::Arrived, ways)
            }
            Deed::Revealed(units) => {
                let who = self.names.units(units);
                let ways = [format!("{who}, hidden until then, came into view."), format!("Out of hiding came {who}.")];
                self.vary(Topic::Revealed, ways)
            }
            Deed::Rallied(units) => {
                let who = self.names.units(units);
                self.vary(Topic::Rallied, [format!("{who} rallied."), format!("{who} took heart again.")])
            }
            Deed::Left { unit, is_prize: true } => {
                let who = self.names.unit(*unit);
                let ways = [
                    format!("{who} made a dash for it, and got off the table."),
                    format!("{who} got away."),
                    format!("{who} slipped off the table."),
                ];
                self.vary(Topic::GotAway, ways)
            }
            Deed::Left { unit, .. } => format!("{} left the table.", self.names.unit(*unit)),
            Deed::Advance { side, units, place } => self.advance(*side, units, *place),
            Deed::WornDown { command, had, has } => {
                let who = self.names.with_article(&self.stretch.after.scene.commands[*command].name);
                let ways = [
                    format!("The fighting wore {who} down from a strength of {had} to {has}."),
                    format!("{who} sank from {had} to {has}."),
                    format!("That left {who} at {has}, down from {had}."),
                ];
                self.vary(Topic::WornDown, ways)
            }
            Deed::Quoted(_) => {
                let event = &self.stretch.events[self.incident.at];
                self.names.in_prose(event.in_brief(), event.units())
            }
        };
        vec![sentence]
    }

    fn place_taken(&mut self, side: SideId, place: FeatureId, times: usize) -> String {
        let side = self.names.side(side);
        let place = self.names.place(place);
        if times > 1 {
            let often = if times == 2 { "twice".into() } else { counted(times, "time") };
            return format!("{place} changed hands {often}, and ended with {side}.");
        }
        let ways = [
            format!("{side} took {place}."),
            format!("{place} passed to {side}."),
            format!("{side} gained possession of {place}."),
            format!("{place} fell to {side}."),
        ];
        self.vary(Topic::PlaceTaken, ways)
    }

    fn advance(&mut self, side: SideId, units: &[UnitId], place: Option<FeatureId>) -> String {
        let to = |words: &str| place.map(|place| format!(" {words} {}", self.names.place(place))).unwrap_or_default();
        let ways = if units.len() > 3 {
            let side = self.names.side(side);
            let van = self.names.unit(units[0]);
            [
                format!("{side} advanced, with {van} in front{}.", to("near")),
                format!("{van} led the way forward for {side}{}.", to("towards")),
                format!("{side} closed the distance, and {van} pressed on{}.", to("towards")),
                format!("{side} gained ground, {van} furthest ahead{}.", to("by")),
            ]
        } else {
            let who = self.names.units(units);
            [
                format!("{who} advanced{}.", to("towards")),
                format!("{who} moved up{}.", to("near")),
                format!("{who} pushed on{}.", to("towards")),
                format!("{who} went forward{}.", to("near")),
            ]
        };
        self.vary(Topic::Advance, ways)
    }
}
