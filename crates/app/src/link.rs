//! What a link says after its `#`. `docs/browser.md` lists the forms.

use std::fmt;
use std::io::Read;

use adelante_engine::scenario::limits::MAX_BYTES;
use adelante_engine::scenario::read_text;
use adelante_engine::{Keyed, Seed, SideId, words};
use adelante_platform::{Notices, Severity, browser};
use adelante_play::{Game, Lobby};
use adelante_quick::{Kind, Recipe, Request, Size};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

const KEYS: [&str; 8] = ["quick", "rules", "kind", "size", "scenario", "watch", "players", "seed"];
const DAMAGED: &str = "its scenario is cut off or altered, as some mail and chat programs do to a long link";

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub battle: LinkedBattle,
    pub seating: Seating,
    pub seed: Option<Seed>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkedBattle {
    BuiltIn(String),
    Quick(Request),
    /// A scenario file's text, which has yet to be checked.
    Carried(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Seating {
    /// The player has the first side, against his usual opponent.
    Usual,
    Watched,
    Named([String; 2]),
}

impl LinkedBattle {
    pub fn quick(Recipe { rules, kind, size, seed }: Recipe) -> Self {
        Self::Quick(Request { rules: Some(rules), kind: Some(kind), size: Some(size), seed })
    }
}

impl Seating {
    pub fn of(lobby: &Lobby, players: [&str; 2]) -> Self {
        let usual = lobby.usual_opponent();
        if players == [usual.who(); 2] { Self::Watched } else { Self::Named(players.map(String::from)) }
    }
}

impl Link {
    /// A battle from its start. The seed tells of the dice to come, so it is left out until the battle is over.
    pub fn to_game(lobby: &Lobby, game: &Game) -> Self {
        let scenario = game.scenario_for_link();
        let battle = match lobby.library.scenarios.iter().find(|built_in| built_in.scenario == scenario) {
            Some(built_in) => LinkedBattle::BuiltIn(built_in.id.clone()),
            None => LinkedBattle::Carried(scenario.to_ron()),
        };
        Self { battle, seating: Seating::of(lobby, SideId::BOTH.map(|side| game.slot(side).who())), seed: game.seed() }
    }

    pub fn copy(&self, notices: &Notices) {
        browser::copy_link(&self.to_string());
        notices.post(Severity::Info, "The link is copied.");
    }

    /// The error reads as the end of a sentence about the link.
    pub fn parse(fragment: &str) -> Result<Self, String> {
        // A link at the end of a sentence often takes its stop along.
        let fragment = fragment.trim().trim_end_matches(['.', ',', ';', '!', ')', '>']);
        let mut battles = Vec::new();
        let mut request = Request::default();
        let mut seating = Seating::Usual;
        let mut seed = None;
        for part in fragment.split('&').filter(|part| !part.is_empty()) {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            match key.to_lowercase().as_str() {
                "quick" => {
                    battles.push(LinkedBattle::Quick(Request { seed: quick_seed(value)?, ..Request::default() }))
                }
                "rules" => request.rules = Some(value.into()),
                "kind" => request.kind = Some(Kind::named("kind of battle", value).map_err(|it| it.to_string())?),
                "size" => request.size = Some(Size::named("size", value).map_err(|it| it.to_string())?),
                "scenario" => battles.push(LinkedBattle::Carried(unpack(value)?)),
                "watch" => seating = Seating::Watched,
                "players" => seating = Seating::Named(two_players(value)?),
                "seed" => seed = Some(value.parse()?),
                _ if !part.contains('=') => battles.push(LinkedBattle::BuiltIn(key.into())),
                _ => return Err(words::unknown("key", key, KEYS)),
            }
        }
        let battle = match <[LinkedBattle; 1]>::try_from(battles) {
            Ok([LinkedBattle::Quick(_)]) if seed.is_some() => {
                return Err("a quick battle takes no seed for its dice".into());
            }
            Ok([LinkedBattle::Quick(Request { seed, .. })]) => LinkedBattle::Quick(Request { seed, ..request }),
            Ok(_) if request != Request::default() => {
                return Err("only a quick battle takes rules, a kind or a size".into());
            }
            Ok([battle]) => battle,
            Err(_) => return Err("it must name one battle".into()),
        };
        Ok(Self { battle, seating, seed })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.battle {
            LinkedBattle::BuiltIn(id) => f.write_str(id)?,
            LinkedBattle::Carried(text) => write!(f, "scenario={}", pack(text))?,
            LinkedBattle::Quick(Request { rules, kind, size, seed }) => {
                write!(f, "quick={seed}")?;
                let options =
                    [("rules", rules.as_deref()), ("kind", kind.map(Kind::name)), ("size", size.map(Size::name))];
                for (key, value) in options {
                    if let Some(value) = value {
                        write!(f, "&{key}={value}")?;
                    }
                }
            }
        }
        match &self.seating {
            Seating::Usual => {}
            Seating::Watched => f.write_str("&watch")?,
            Seating::Named([first, second]) => write!(f, "&players={first},{second}")?,
        }
        self.seed.map_or(Ok(()), |seed| write!(f, "&seed={seed}"))
    }
}

fn quick_seed(value: &str) -> Result<u64, &'static str> {
    value.parse().map_err(|_| "a quick battle's seed is a whole number, as in quick=1836")
}

fn two_players(value: &str) -> Result<[String; 2], &'static str> {
    let (first, second) = value.split_once(',').ok_or("it takes two players, as in players=human,hard")?;
    Ok([first, second].map(|who| who.trim().to_lowercase()))
}

fn pack(text: &str) -> String {
    let mut packed = Vec::new();
    GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed).expect("it is all in memory");
    URL_SAFE_NO_PAD.encode(packed)
}

/// It is read as a file is, and so has a file's limit on its size.
fn unpack(packed: &str) -> Result<String, String> {
    let bytes = URL_SAFE_NO_PAD.decode(packed.trim_end_matches('=')).map_err(|_| DAMAGED)?;
    let mut text = Vec::new();
    GzDecoder::new(bytes.as_slice()).take(MAX_BYTES + 1).read_to_end(&mut text).map_err(|_| DAMAGED)?;
    read_text(text.as_slice()).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(fragment: &str) -> String {
        Link::parse(fragment).unwrap_err()
    }

    #[test]
    fn each_form_in_the_manual_is_read_and_written_back_the_same() {
        for fragment in [
            "agua-nada",
            "alamo&watch&seed=7",
            "alamo&players=hard,human&seed=7-11",
            "quick=1836",
            "quick=1836&rules=sword&kind=river-crossing&size=small&players=human,human",
        ] {
            assert_eq!(Link::parse(fragment).unwrap().to_string(), fragment);
        }
        let link = Link {
            battle: LinkedBattle::Carried("(title: \"Peña & co\")".into()),
            seating: Seating::Watched,
            seed: None,
        };
        assert_eq!(Link::parse(&link.to_string()), Ok(link));
    }

    #[test]
    fn a_link_as_people_type_it_is_the_same_link() {
        assert_eq!(Link::parse("Watch&alamo&SEED=7)."), Link::parse("alamo&watch&seed=7"));
    }

    #[test]
    fn a_faulty_link_names_its_fault() {
        assert!(complaint("alamo&sede=7").contains("sede"));
        assert!(complaint("alamo&seed=x").contains("whole number"));
        assert!(complaint("alamo&coleto").contains("one battle"));
        assert!(complaint("watch").contains("one battle"));
        assert!(complaint("alamo&size=small").contains("only a quick battle"));
        assert!(complaint("quick=1&kind=picnic").contains("picnic"));
        assert!(complaint("alamo&players=hard").contains("two players"));
    }

    #[test]
    fn a_carried_scenario_that_is_cut_anywhere_or_swells_enormously_is_refused() {
        let whole = format!("scenario={}", pack(adelante_toy::SCENARIO));
        for length in "scenario=".len()..whole.len() {
            assert_eq!(complaint(&whole[..length]), DAMAGED, "{length}");
        }
        let swelling = pack(&" ".repeat(MAX_BYTES as usize + 1));
        assert!(complaint(&format!("scenario={swelling}")).contains("larger than"));
    }
}
