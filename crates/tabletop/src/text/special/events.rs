//! What the log says of the special rules.

use adelante_engine::words::{capitalised, inches, listed, mid_sentence, point};
use adelante_engine::{Event, Form, Gist, Happening, LossCause, TerrainKind};

use crate::deploy::off_table::PlaceDiced;
use crate::movement::ON_THE_SPOT;
use crate::special::SpecialRule;
use crate::special::arrivals::{ArrivalDiced, Arrived, FoundNoRoom};
use crate::special::baggage::{BaggageBurnt, BaggageMove, BaggageTaken};
use crate::special::exits::{Delivered, LeftTable};
use crate::special::hidden::orders::Creep;
use crate::special::hidden::{Exposure, NothingThere, Revealed};
use crate::special::stranded::Scrambled;
use crate::special::trek::Trek;
use crate::special::waiting::{Alarm, WaitDiced, Woke};
use crate::special::work::{CannotWork, WorkBegun, WorkHeldUp, WorkStopped, Worked};
use crate::text::movement::{entering, hindrances};
use crate::wording::{Loggable, Names};

impl Loggable for PlaceDiced {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("is hidden at {}", point(self.at));
        names.deed("hid", SpecialRule::HiddenTroops, self.unit, deed).rolling([self.roll.clone()])
    }
}

impl Loggable for ArrivalDiced<'_> {
    fn entry(&self, names: &Names) -> Event {
        let who = listed(self.units.iter().map(|unit| &names.unit(unit.id).name));
        let text = if self.is_coming { format!("{who} came up.") } else { format!("There was no sign yet of {who}.") };
        Event::new("arrival-diced", SpecialRule::Arrivals, text)
            .with_actor(self.units[0].id)
            .rolling(self.rolls.clone())
    }
}

impl Loggable for Arrived<'_> {
    fn entry(&self, names: &Names) -> Event {
        let deed = self.by.map_or("arrived".into(), |way| format!("came on by {}", way.name));
        names.deed("arrived", SpecialRule::Arrivals, self.unit, deed).meaning(Gist::Arrived)
    }
}

impl Loggable for FoundNoRoom {
    fn entry(&self, names: &Names) -> Event {
        names.deed("could-not-arrive", SpecialRule::Arrivals, self.0, "found no room to come on, and must wait")
    }
}

fn account_of(trek: &Trek, verb: &str, names: &Names) -> String {
    let distance = trek.stop.distance;
    match trek.moved.placing.house {
        Some(house) => entering(house, distance, names),
        None if distance < ON_THE_SPOT => format!("stayed where it was{}", hindrances(&trek.stop, names)),
        None => format!("{verb} {}{}", inches(distance), hindrances(&trek.stop, names)),
    }
}

impl Loggable for BaggageMove {
    fn entry(&self, names: &Names) -> Event {
        let moved = &self.0.moved;
        names
            .deed("moved", SpecialRule::Baggage, moved.unit, account_of(&self.0, "moved", names))
            .showing(moved.willingly())
    }
}

impl Loggable for BaggageTaken {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("took {}", mid_sentence(&names.unit(self.baggage).name));
        names
            .deed("took-baggage", SpecialRule::Baggage, self.by, deed)
            .with_target(self.baggage)
            .meaning(Gist::Captured)
    }
}

impl Loggable for BaggageBurnt<'_> {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("destroyed {}", mid_sentence(&names.unit(self.baggage.id).name));
        let loss = Happening::Lost {
            unit: self.baggage.id,
            figures: self.baggage.men.len() as u32,
            cause: LossCause::Accident,
            at: Vec::new(),
            origins: Vec::new(),
        };
        names
            .deed("destroyed-baggage", SpecialRule::Baggage, self.by, deed)
            .with_target(self.baggage.id)
            .showing(loss)
            .meaning(Gist::Notable)
    }
}

impl Loggable for LeftTable<'_> {
    fn entry(&self, names: &Names) -> Event {
        names
            .deed("left-table", SpecialRule::Exits, self.unit, format!("left the table by {}", self.by.name))
            .meaning(Gist::Left)
    }
}

impl Loggable for Delivered {
    fn entry(&self, names: &Names) -> Event {
        names
            .deed("delivered", SpecialRule::Exits, self.unit, format!("reached {}", names.feature(self.place)))
            .meaning(Gist::Notable)
    }
}

impl Loggable for Creep {
    fn entry(&self, names: &Names) -> Event {
        let moved = &self.trek.moved;
        names
            .deed("crept", SpecialRule::HiddenTroops, moved.unit, account_of(&self.trek, "crept", names))
            .showing(moved.willingly())
    }
}

impl Loggable for Revealed {
    fn entry(&self, names: &Names) -> Event {
        let (deed, by) = match self.exposure {
            Exposure::SpottedBy(enemy) => (format!("was spotted by {}", names.unit(enemy)), Some(enemy)),
            Exposure::BrokeCover => ("broke cover".into(), None),
            Exposure::SeenMoving => ("was seen on the move".into(), None),
            Exposure::Flushed => ("was flushed out of hiding".into(), None),
            Exposure::BattleOver => ("came out of hiding".into(), None),
        };
        names
            .deed("revealed", SpecialRule::HiddenTroops, self.unit, deed)
            .with_target(by)
            .revealing()
            .meaning_if(!matches!(self.exposure, Exposure::BattleOver), Gist::Revealed)
    }
}

impl Loggable for NothingThere {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("found nobody {}", names.whereabouts(self.at));
        names.deed("found-nobody", SpecialRule::HiddenTroops, self.by, deed).revealing()
    }
}

impl Loggable for WaitDiced {
    fn entry(&self, names: &Names) -> Event {
        let deed = if self.roll.succeeded() { "had word to move" } else { "did not stir" };
        let who = listed(self.units.iter().map(|unit| &names.unit(*unit).name));
        let event = Event::new("wait-diced", SpecialRule::RestrictedTroops, format!("{who} {deed}."));
        event.by(names.unit(self.units[0]).side).with_actor(self.units[0]).rolling([self.roll.clone()])
    }
}

impl Loggable for Woke {
    fn entry(&self, names: &Names) -> Event {
        let deed = match self.alarm {
            Alarm::TimeCame | Alarm::Die => "stood to, and may now take orders",
            Alarm::EnemyNear => "stood to at the enemy's approach",
            Alarm::Attacked => "stood to at the attack",
        };
        names.deed("stood-to", SpecialRule::RestrictedTroops, self.unit, deed)
    }
}

impl Loggable for WorkBegun {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("set to work on {}", names.feature(self.place));
        names.deed("began-work", SpecialRule::WorkOnTerrain, self.unit, deed)
    }
}

impl Loggable for WorkStopped {
    fn entry(&self, names: &Names) -> Event {
        names.deed("stopped-work", SpecialRule::WorkOnTerrain, self.0, "stopped work")
    }
}

impl Loggable for WorkHeldUp {
    fn entry(&self, names: &Names) -> Event {
        let why = match self.by {
            CannotWork::EnemyIsThere(enemy) => format!(", with {} at it", names.unit(enemy)),
            CannotWork::SomebodyInside(unit) => format!(", with {} inside", names.unit(unit)),
            CannotWork::NothingToDo => String::new(),
        };
        let deed = format!("could do no work on {}{why}", names.feature(self.place));
        names.deed("work-held-up", SpecialRule::WorkOnTerrain, self.unit, deed)
    }
}

impl Loggable for Worked<'_> {
    fn entry(&self, names: &Names) -> Event {
        let feature = self.ground.feature(self.task.place);
        let place = mid_sentence(feature.title());
        let (kind, deed) = match &self.roll {
            _ if self.is_destroyed => ("destroyed-terrain", format!("destroyed {place}")),
            Some(_) => ("worked", format!("tried to {} {place}, and failed", self.task.name.to_lowercase())),
            None => ("worked", format!("worked on {place}: {} of {} done", self.turns_done, self.task.turns)),
        };
        let event = names.deed(kind, SpecialRule::WorkOnTerrain, self.unit, deed).rolling(self.roll.clone());
        let event = event.meaning_if(self.is_destroyed, Gist::Demolished);
        match (feature.kind, &feature.form) {
            (TerrainKind::Bridge | TerrainKind::WeakBridge, &Form::Block { centre, width, .. })
                if self.is_destroyed =>
            {
                event.showing(Happening::Blast { centre: centre.at, radius: width })
            }
            _ => event,
        }
    }
}

impl Loggable for Scrambled<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self(moved) = self;
        let text = format!("{} scrambled clear of the ruin.", capitalised(&names.unit(moved.unit).name));
        Event::new("scrambled", SpecialRule::RiversAndFords, text)
            .by(names.unit(moved.unit).side)
            .showing(moved.forced())
    }
}
