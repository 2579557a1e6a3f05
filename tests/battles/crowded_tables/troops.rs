//! Small units of every arm and formation, as each rule set's scenarios write them.

use super::lots::Lots;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arm {
    Foot,
    Horse,
    Gun,
    /// A vehicle, a lone leader or an officer, if the rules have one.
    Other,
}

/// An army's rule set, and what else decides its troops.
#[derive(Clone, Copy)]
pub struct Army<'a> {
    pub rules: &'a str,
    pub is_attacker: bool,
    /// Under `sword`, which of its two games is played.
    pub is_in_mexico: bool,
}

pub struct Troops {
    /// Its keys in a scenario file, apart from its name, place and formation.
    pub keys: String,
    /// Those that it may start in.
    pub formations: &'static [&'static str],
}

impl Army<'_> {
    pub fn raise(self, lots: &mut Lots, arm: Arm) -> Troops {
        match self.rules {
            "sword" => self.sword(lots, arm),
            "santa-anna" => self.santa_anna(lots, arm),
            "mexican-war" => self.mexican_war(lots, arm),
            _ => brigade(lots, arm),
        }
    }

    fn sword(self, lots: &mut Lots, arm: Arm) -> Troops {
        let classes = if self.is_in_mexico {
            ["french", "mexican-regular", "mexican-irregular"]
        } else {
            ["veteran", "regular", "green"]
        };
        let class = lots.pick(&classes);
        let loose_or_close: &[&str] = &["line", "column", "skirmish"];
        let (troops, figures, formations): (&str, usize, &[&str]) = match arm {
            Arm::Foot if self.is_in_mexico => ("foot", lots.count(8, 14), &["line", "column", "skirmish", "square"]),
            Arm::Foot => ("foot", lots.count(5, 14), loose_or_close),
            Arm::Horse => ("horse", lots.count(3, 6), loose_or_close),
            Arm::Gun if self.is_in_mexico => (lots.pick(&["artillery", "mountain-gun"]), 4, &[]),
            Arm::Gun => (lots.pick(&["field-gun", "howitzer", "machine-gun"]), 3, &[]),
            Arm::Other if self.is_in_mexico => ("lancers", lots.count(3, 6), loose_or_close),
            Arm::Other => (lots.pick(&["armoured-car", "motor-truck", "tank"]), 2, &[]),
        };
        Troops { keys: format!("troops: {troops:?}, class: {class:?}, figures: {figures}"), formations }
    }

    fn santa_anna(self, lots: &mut Lots, arm: Arm) -> Troops {
        let class = lots.pick(&["poor", "average", "average", "elite", "desperate"]);
        let mut traits = Vec::new();
        if arm == Arm::Foot && lots.chance(if self.is_attacker { 0.7 } else { 0.1 }) {
            traits.push("ladders");
        }
        if matches!(arm, Arm::Foot | Arm::Horse) && lots.chance(0.15) {
            traits.push("irregular");
        }
        if arm == Arm::Gun && lots.chance(0.2) {
            traits.push("limbered");
        }
        let (keys, formations): (String, &[&str]) = match arm {
            Arm::Foot => {
                let keys = format!("troops: \"foot\", figures: {}", lots.count(5, 12));
                (keys, &["line", "line", "column", "column", "square", "open", "skirmish"])
            }
            Arm::Horse => (format!("troops: \"horse\", figures: {}", lots.count(3, 6)), &["line", "column", "open"]),
            Arm::Gun => (format!("troops: \"gun\", weapon: {:?}", lots.pick(&["6lb", "12lb", "18lb"])), &[]),
            Arm::Other => {
                let keys = format!("troops: {:?}", lots.pick(&["leader", "mounted-leader"]));
                return Troops { keys, formations: &[] };
            }
        };
        Troops { keys: format!("{keys}, class: {class:?}, traits: {traits:?}"), formations }
    }

    fn mexican_war(self, lots: &mut Lots, arm: Arm) -> Troops {
        let class = lots.pick(if self.is_attacker { &["regular", "volunteer"] } else { &["elite", "line"] });
        match arm {
            Arm::Foot => Troops {
                keys: format!("troops: \"infantry\", class: {class:?}, figures: {}", lots.pick(&[9, 12])),
                formations: &["line", "line", "line", "column", "column", "square"],
            },
            Arm::Horse => Troops {
                keys: format!("troops: \"cavalry\", class: {class:?}, figures: {}", lots.pick(&[4, 6, 8])),
                formations: &["line", "column"],
            },
            Arm::Gun => {
                let traits = lots.pick(&["", "", "\"limbered\""]);
                Troops { keys: format!("troops: \"artillery\", traits: [{traits}]"), formations: &[] }
            }
            Arm::Other => Troops { keys: "troops: \"brigadier\"".into(), formations: &[] },
        }
    }
}

fn brigade(lots: &mut Lots, arm: Arm) -> Troops {
    let (troops, formations): (&str, &[&str]) = match arm {
        Arm::Gun => ("battery", &[]),
        Arm::Horse => ("cavalry", &["line", "column"]),
        Arm::Foot | Arm::Other => ("infantry", &["line", "column"]),
    };
    Troops { keys: format!("troops: {troops:?}, figures: {}", lots.count(2, 4)), formations }
}
