//! A leader's rating, as charts and scenarios write it.

use std::fmt;

use serde::{Deserialize, Serialize};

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
