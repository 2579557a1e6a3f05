//! How things are painted. None of this bears on a rule.

use serde::{Deserialize, Serialize};

use crate::is_default::is_default;

/// Red, green and blue. Written `"#2f5f9f"` in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
        match digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(u32::to_be_bytes) {
            Some([_, red, green, blue]) => Ok(Self([red, green, blue])),
            None => Err(format!("\"{text}\" is not a colour; write it like \"#2f5f9f\"")),
        }
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Headgear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hat {
    /// A small round cap with a peak.
    #[default]
    Kepi,
    /// A sun helmet.
    Helmet,
    /// A wide-brimmed hat.
    Brimmed,
    /// A soft cap.
    Cap,
    /// A tall stiff cap with a plume.
    Shako,
    /// A wound cloth.
    Turban,
    /// No hat. `hat_colour` is that of the hair.
    Bare,
}

/// A unit's uniform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dress {
    /// The coat, or a vehicle's paint.
    pub coat: Colour,
    /// The trousers. A shade of the coat if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trousers: Option<Colour>,
    /// Collar, cuffs, hatband and plume, which tell sister units apart. Each unit gets its own if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facings: Option<Colour>,
    /// The shape of the hat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hat: Hat,
    /// The colour of the hat.
    #[serde(default = "Dress::usual_hat_colour")]
    pub hat_colour: Colour,
    /// The colour of the shields, for men who carry them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: Option<Colour>,
    /// The flag that it carries. Its side's if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: Option<Flag>,
}

impl Dress {
    /// A coat of this colour, and the usual rest.
    pub fn plain(coat: Colour) -> Self {
        let hat_colour = Self::usual_hat_colour();
        Self { coat, trousers: None, facings: None, hat: Hat::default(), hat_colour, shield: None, flag: None }
    }

    /// Nearly black.
    fn usual_hat_colour() -> Colour {
        Colour([0x30, 0x2c, 0x28])
    }
}

/// The design of a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Flag {
    /// Three upright bands, from the pole outwards.
    Vertical(Colour, Colour, Colour),
    /// Three level bands, from the top down.
    Horizontal(Colour, Colour, Colour),
    /// A top half, a bottom half, and a corner with a star.
    Halves(Colour, Colour, Colour),
    /// Stripes of two colours, and a corner with many stars.
    Stripes(Colour, Colour, Colour),
    /// A field, an upright cross, and the cross's border.
    Cross(Colour, Colour, Colour),
    /// A field, a diagonal cross, and the cross's border.
    Saltire(Colour, Colour, Colour),
    /// A field, one star, and the field's border.
    Star(Colour, Colour, Colour),
}

impl Flag {
    /// Its colours, in the order that they are written.
    pub fn colours(self) -> [Colour; 3] {
        use Flag::*;
        let (Vertical(first, second, third)
        | Horizontal(first, second, third)
        | Halves(first, second, third)
        | Stripes(first, second, third)
        | Cross(first, second, third)
        | Saltire(first, second, third)
        | Star(first, second, third)) = self;
        [first, second, third]
    }
}

/// What a building looks like. To the rules, each is a house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Building {
    /// A dwelling.
    #[default]
    House,
    /// It has a belfry.
    Church,
    /// It has a porch.
    Farm,
    /// It has battlements and loopholes.
    Fort,
    /// It has a headframe.
    Mine,
}

/// Which miniature stands on a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Model {
    /// A man on foot with a long arm.
    Foot,
    /// A man on foot with his regiment's flag.
    ColourBearer,
    /// A man on a horse.
    Rider,
    /// A horseman with a lance.
    Lancer,
    /// A stand of foot, with this many men on it.
    FootStand(u8),
    /// A stand of horse, with this many riders on it.
    HorseStand(u8),
    /// A stand of lancers, with this many riders on it.
    LancerStand(u8),
    /// A man serving a gun.
    Gunner,
    /// A long-barrelled gun.
    FieldGun,
    /// A gun hitched behind its team.
    Limber,
    /// A short-barrelled gun.
    Howitzer,
    /// A machine gun on its mount.
    MachineGun,
    /// An open lorry.
    Truck,
    /// A wheeled hull with a turret.
    ArmouredCar,
    /// A tracked hull with a turret.
    Tank,
    /// A wagon behind its team.
    Wagon,
    /// A laden mule.
    Mule,
    /// Somebody on foot who is unarmed, and is being escorted.
    Captive,
}

impl Model {
    /// If it is a stand, the man who is repeated on it and how many times.
    pub fn stand(self) -> Option<(Self, u8)> {
        match self {
            Self::FootStand(men) => Some((Self::Foot, men)),
            Self::HorseStand(men) => Some((Self::Rider, men)),
            Self::LancerStand(men) => Some((Self::Lancer, men)),
            _ => None,
        }
    }
}

/// The colour of the mat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Climate {
    /// Sand and scrub.
    Desert,
    /// Grass.
    #[default]
    Grassland,
}
