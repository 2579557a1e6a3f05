//! How a side's dice fell, against how they should have.

use adelante_engine::{Event, Hope, Purpose, Roll, SideId};

/// Each die scores from 0, for the worst that it could show, to 1 for the best.
#[derive(Clone, Copy, Debug, Default)]
pub struct Luck {
    pub dice: usize,
    /// What the dice scored above their average.
    gain: f64,
    variance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Wretched,
    Poor,
    Fair,
    Good,
    Splendid,
}

impl Luck {
    /// Of a side's rolls for the purposes that count.
    pub fn of(events: &[Event], side: SideId, counts: impl Fn(Purpose) -> bool) -> Self {
        let mut luck = Self::default();
        for event in events {
            for roll in &event.rolls {
                if let Some(stake) = roll.stake
                    && stake.side.or(event.side) == Some(side)
                    && counts(stake.purpose)
                {
                    luck.add(roll, stake.hope);
                }
            }
        }
        luck
    }

    fn add(&mut self, roll: &Roll, hope: Hope) {
        let sides = f64::from(roll.sides.max(2));
        let sign = if matches!(hope, Hope::High | Hope::Counts(_)) { 1.0 } else { -1.0 };
        for (face, has_counted) in &roll.faces {
            let (score, mean, variance) = match hope {
                Hope::High | Hope::Low => {
                    ((f64::from(*face) - 1.0) / (sides - 1.0), 0.5, (sides + 1.0) / (sides - 1.0) / 12.0)
                }
                Hope::Counts(faces) | Hope::Misses(faces) => {
                    let chance = (f64::from(faces) / sides).min(1.0);
                    (f64::from(*has_counted), chance, chance * (1.0 - chance))
                }
            };
            self.dice += 1;
            self.gain += sign * (score - mean);
            self.variance += variance;
        }
    }

    /// In standard deviations above the average.
    pub fn surprise(&self) -> f64 {
        if self.variance > 0.0 { self.gain / self.variance.sqrt() } else { 0.0 }
    }

    pub fn verdict(&self) -> Verdict {
        match self.surprise() {
            ..-2.0 => Verdict::Wretched,
            ..-1.0 => Verdict::Poor,
            ..=1.0 => Verdict::Fair,
            ..=2.0 => Verdict::Good,
            _ => Verdict::Splendid,
        }
    }
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Wretched => "wretched",
            Self::Poor => "poor",
            Self::Fair => "fair",
            Self::Good => "good",
            Self::Splendid => "splendid",
        }
    }
}

#[cfg(test)]
mod tests {
    use adelante_engine::{Key, Throw};

    use super::*;

    fn luck(throw: Throw, faces: &[u8]) -> Luck {
        let event = Event::new("rolled", Key::new("dice"), "").by(SideId::First).rolling([throw.showing(faces)]);
        assert_eq!(Luck::of(std::slice::from_ref(&event), SideId::Second, |_| true).dice, 0);
        Luck::of(&[event], SideId::First, |_| true)
    }

    #[test]
    fn hits_are_judged_by_how_far_chance_should_stray() {
        // Of 100 dice that hit on half their faces, one deviation is 5 hits.
        let verdicts = [39, 44, 45, 55, 56, 61].map(|hits| {
            let faces: Vec<u8> = (0..100).map(|die| if die < hits { 6 } else { 1 }).collect();
            luck(Throw::new("", 100, 6).at_least(4, "hits").hoped_for(Purpose::Fire), &faces).verdict().word()
        });
        assert_eq!(verdicts, ["wretched", "poor", "fair", "fair", "good", "splendid"]);
    }

    #[test]
    fn the_same_faces_are_good_or_bad_by_what_was_hoped_for() {
        // A six is 2.5 above a D6's average, and its deviation is the root of 35/12.
        let six = 2.5 / (35.0_f64 / 12.0).sqrt();
        let die = || Throw::new("", 1, 6);
        assert!((luck(die().staking(Purpose::Movement, Hope::High), &[6]).surprise() - six).abs() < 1e-9);
        assert!((luck(die().staking(Purpose::Morale, Hope::Low), &[6]).surprise() + six).abs() < 1e-9);
        assert!((luck(die().at_least(4, "dies").dreaded(Purpose::Survival), &[6]).surprise() + 1.0).abs() < 1e-9);
        assert_eq!(luck(die(), &[6]).dice, 0);
    }
}
