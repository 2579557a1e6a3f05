//! Leaders' ratings, and the dice that they give a unit.

use std::fmt;

use crate::santa_anna::prelude::*;

const MAX_DICE: usize = 9;

/// So many white dice and so many red. Written `CD2(+1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rating {
    pub white: usize,
    pub red: usize,
}

impl Rating {
    pub fn dice(self) -> usize {
        self.white + self.red
    }

    /// "2 white, 1 red".
    pub fn in_words(self) -> String {
        format!("{} white, {} red", self.white, self.red)
    }
}

impl TryFrom<String> for Rating {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = || {
            let plain = text.to_uppercase().replace(' ', "");
            let (white, red) = plain.strip_prefix("CD")?.strip_suffix(')')?.split_once("(+")?;
            Some(Self { white: white.parse().ok()?, red: red.parse().ok()? })
        };
        let rating = read().filter(|rating| rating.white.max(rating.red) <= MAX_DICE && rating.dice() > 0);
        rating.ok_or_else(|| {
            format!("\"{text}\" is not a rating; write it like \"CD2(+1)\", with 1 to {MAX_DICE} dice of each colour")
        })
    }
}

impl From<Rating> for String {
    fn from(rating: Rating) -> Self {
        rating.to_string()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CD{}(+{})", self.white, self.red)
    }
}

impl Troop {
    /// The leaders whose dice count: a unit's best two, or in a mass its best two seniors and each company's best two.
    pub fn top_leaders(&self) -> impl Iterator<Item = &(Entity, Officer)> {
        let is_massed = self.is_massed();
        let seniors = move |place: usize, company: Option<Company>| {
            self.officers[..place].iter().filter(|(other, _)| !is_massed || self.company_of(*other) == company).count()
        };
        let is_top =
            move |(place, (figure, _)): &(usize, &(Entity, Officer))| seniors(*place, self.company_of(*figure)) < 2;
        self.officers.iter().enumerate().filter(is_top).map(|(_, leader)| leader)
    }

    fn rated_dice(&self) -> Rating {
        let add = |all: Rating, (_, one): &(Entity, Officer)| Rating {
            white: all.white + one.rating.white,
            red: all.red + one.rating.red,
        };
        self.top_leaders().fold(Rating::default(), add)
    }

    /// The number that morale is measured against. Where the leaders stand never alters it.
    pub fn rating(&self) -> usize {
        self.rated_dice().dice().max(1)
    }

    /// The dice that it rolls with its leaders at a post: doubled in front, and halved behind, white first.
    pub fn command_dice(&self, post: Post) -> Rating {
        let Rating { white, red } = self.rated_dice();
        match post {
            _ if white + red == 0 => Rating { white: 1, red: 0 },
            _ if !self.has_posts() => Rating { white, red },
            Post::Front => Rating { white: white * 2, red: red * 2 },
            Post::Ranks => Rating { white, red },
            Post::Rear => {
                let kept = ((white + red) / 2).max(1);
                Rating { white: kept.saturating_sub(red), red: red.min(kept) }
            }
        }
    }

    /// Whether its leaders have men to stand before or behind.
    pub fn has_posts(&self) -> bool {
        self.has_leader() && self.rank_and_file().next().is_some()
    }

    pub fn is_led_from(&self, post: Post) -> bool {
        self.has_posts() && self.post == post
    }
}
