//! The umpire's choices, rulings and refusals.

use adelante_engine::words::{self, capitalised};
use adelante_engine::{Choice, HouseRule, Keyed, UmpireAct, UnitId};
use adelante_geometry::Point;

use crate::umpire::{CannotRule, Ruling};
use crate::wording::{Names, Worded};

pub fn caption(choice: &mut Choice) {
    let Some(act) = UmpireAct::from_key(&choice.action) else { return };
    let (label, help) = match act {
        UmpireAct::Move => ("Place", "Put it anywhere that it can stand, however far away."),
        UmpireAct::Nudge => ("Nudge a figure", "Click one of its figures, and then where he should stand."),
        UmpireAct::SetStrength => {
            ("Casualties…", "Take men off it, or give it back some that it has lost. It takes no test.")
        }
        UmpireAct::SetCounter => {
            let name = choice.fields.first().map_or(String::new(), |field| field.label());
            return choice.caption(format!("{name}…"), "Set the number.");
        }
        UmpireAct::SwitchMarker => ("Markers…", "Lay a marker on it, or lift one."),
        UmpireAct::AddLeader if choice.fields.is_empty() => ("Add a leader", "One of its men becomes its leader."),
        UmpireAct::AddLeader => ("Add a leader…", "One of its men becomes a leader."),
        UmpireAct::RemoveLeader => ("Remove a leader…", "He is taken off as a casualty."),
        UmpireAct::RemoveUnit => ("Remove the unit", "It leaves the battle, and counts as lost."),
        UmpireAct::Reveal => ("Bring into the open", "It is put on the table where it hides."),
        UmpireAct::AddUnit => ("Add a unit", "Put down a fresh copy of any of the scenario's units."),
        UmpireAct::AddTerrain => ("Add terrain", "Put down a wood, a hill, a pond, a house or the like."),
        UmpireAct::AddLine => ("Add a wall or road", "Click one end, and then the other."),
        UmpireAct::ClearTerrain => ("Remove terrain", "Click a piece of terrain, or a length of wall."),
        UmpireAct::RuinOrRepair => ("Ruin or repair", "Click a house or a bridge. In a wall it knocks a gap."),
        UmpireAct::SetHolder => ("Who holds…", "Say who has an objective. The rules may hand it over again."),
        UmpireAct::SetLastTurn => ("Turn limit…", "Make the battle longer or shorter."),
        UmpireAct::GiveGo => ("Whose go…", "Give the go to someone else."),
        UmpireAct::SetHouseRule => ("House rule…", "Change any value in the charts, from here on."),
        UmpireAct::PinNote => ("Pin a note", "Type it, and click where it goes. Both sides see it."),
        UmpireAct::RemoveNote => ("Remove the note", "Take it off the table. The log keeps it."),
        UmpireAct::ShowSecrets => ("Show secrets…", "Play on with nothing hidden from anyone. It cannot be undone."),
        UmpireAct::DeclareResult => {
            ("Declare a result…", "End the battle now. Every secret is shown, and it cannot be undone.")
        }
        UmpireAct::TakeBack => return,
    };
    choice.caption(label, help);
}

impl Worded for Ruling {
    fn words(&self, names: &Names) -> String {
        let name = |unit: &UnitId| &names.unit(*unit).name;
        match self {
            Self::Placed { unit, from, to, new_formation } => {
                let formation = new_formation.map_or(String::new(), |formation| format!(" in {}", formation.name()));
                match from {
                    Some(from) if from.at == to.at && new_formation.is_some() => {
                        format!("{} is re-formed{formation}", name(unit))
                    }
                    Some(from) if from.at == to.at => format!("{} is turned", name(unit)),
                    Some(from) => {
                        format!("{} is moved from {} to {}{formation}", name(unit), point(from.at), point(to.at))
                    }
                    None => format!("{} is put on the table at {}{formation}", name(unit), point(to.at)),
                }
            }
            Self::Nudged(unit) => format!("a figure of {} is nudged", name(unit)),
            Self::Added { unit, at } => {
                format!("{} joins {} at {}", name(unit), names.side(names.unit(*unit).side), point(*at))
            }
            Self::Removed { unit, .. } => format!("{} is taken out of the battle", name(unit)),
            Self::Revealed(unit) => format!("{} is brought into the open", name(unit)),
            Self::StrengthSet { unit, was, men, .. } => {
                format!("the strength of {} is {men} in place of {was}", name(unit))
            }
            Self::CounterSet { unit, name: counter, was, value } => {
                format!("{} has {} {value} in place of {was}", name(unit), counter.replace('-', " "))
            }
            Self::MarkerSwitched { unit, marker, is_on } => {
                let how = if *is_on { "is marked" } else { "is no longer marked" };
                format!("{} {how} “{}”", name(unit), marker.as_str().replace('-', " "))
            }
            Self::LeaderAdded(unit) => format!("{} is given a leader", name(unit)),
            Self::LeaderRemoved { unit, leader, .. } => {
                format!("{} is taken from {}", words::mid_sentence(leader), name(unit))
            }
            Self::TerrainAdded { kind, at } => format!("{} is added at {}", kind.title(), point(*at)),
            Self::WallAdded { kind, at } => format!("a length of {} is added at {}", kind.name(), point(*at)),
            Self::Cleared { what, at } => format!("{what} at {} is taken away", point(*at)),
            Self::Ruined(feature) => format!("{} is ruined", names.feature(*feature)),
            Self::Repaired(feature) => format!("{} is made whole", names.feature(*feature)),
            Self::Breached { kind, at } => format!("a gap is knocked in the {} at {}", kind.name(), point(*at)),
            Self::HolderSet { place, holder } => {
                format!("{} holds {}", holder.map_or("nobody", |side| names.side(side)), names.feature(*place))
            }
            Self::LastTurnSet { was, turn } => format!("the turn limit is {turn} in place of {was}"),
            Self::GoGiven(name) => format!("the go is given to {name}"),
            Self::HouseRuleSet(rule) => {
                format!("by a house rule from here on, {} is {}", rule.path, HouseRule::as_typed(&rule.value))
            }
            Self::NotePinned(text) => format!("a note is pinned, “{text}”"),
            Self::NoteRemoved(text) => format!("the note “{text}” is taken down"),
            Self::SecretsShown => "from here on nothing is hidden from anyone".into(),
            Self::ResultDeclared(Some(winner)) => format!("{} is declared the winner", names.side(*winner)),
            Self::ResultDeclared(None) => "the battle is declared a draw".into(),
        }
    }
}

/// To the nearest inch, which is as well as anyone can find a spot again.
fn point(at: Point) -> String {
    words::point(at.round())
}

impl Worded for CannotRule {
    fn words(&self, names: &Names) -> String {
        match self {
            Self::NotNow => "The umpire cannot do that now.".into(),
            Self::NoChange => "That is how it is now. Set it to something else.".into(),
            Self::PlaceForbidden => "These rules do not let it stand there like that.".into(),
            Self::NoFigureThere => "Click one of its own figures first.".into(),
            Self::OnComrade => "Another of its figures stands there.".into(),
            Self::Straggles => "That would part the unit. Keep its figures together.".into(),
            Self::NameTaken(name) => format!("There is a unit called {name} already."),
            Self::TooManyUnits => "The battle has as many units as it can hold.".into(),
            Self::NoRoomToShow => "There is no room for it where it hides.".into(),
            Self::TroopsInTheWay(unit) => format!("{} could not stay where it is. Move it first.", names.unit(*unit)),
            Self::OffTheTable => "That is off the table.".into(),
            Self::TooShort => "Its ends must be at least an inch apart.".into(),
            Self::TooMuchTerrain => "The table has as much terrain as it can hold.".into(),
            Self::InTheWay(feature) => format!("{} is in the way.", capitalised(&names.feature(*feature))),
            Self::NoTerrainThere => "There is no terrain there.".into(),
            Self::NothingBuiltThere => "There is no house, bridge or wall there.".into(),
            Self::Needed(feature) => {
                format!("The scenario's goals, roads or zones depend on {}.", names.feature(*feature))
            }
            Self::BasesAreFixed => "Bases cannot change size once the troops are on the table.".into(),
            Self::NoWords => "Type it in the panel first.".into(),
            Self::TooManyNotes => "The table has as many notes as it can hold.".into(),
        }
    }
}
