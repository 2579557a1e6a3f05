//! The close-combat chart: what each stand adds to its die, who takes ties, and the odds of a pair.

use adelante_engine::Modifier;

use crate::keyed::keyed_enum;
use crate::mexican_war::charts::Charts;
use crate::mexican_war::prelude::*;

keyed_enum! {
    /// The lines of the chart: troops first, then situations.
    pub enum Factor {
        RegularCavalry = "regular-cavalry",
        VolunteerCavalry = "volunteer-cavalry",
        MilitiaCavalry = "militia-cavalry",
        CuirassiersAgainstFoot = "cuirassiers-against-foot",
        CuirassiersAgainstHorse = "cuirassiers-against-horse",
        LancersAgainstFoot = "lancers-against-foot",
        LancersAgainstHorse = "lancers-against-horse",
        Artillery = "artillery",
        RegularInfantry = "regular-infantry",
        VolunteerInfantry = "volunteer-infantry",
        MilitiaInfantry = "militia-infantry",
        MountedStaff = "mounted-staff",
        Village = "village",
        Square = "square",
        Flank = "flank",
        FallingBack = "falling-back",
    }
}

impl Factor {
    pub fn is_printed_for(self, nation: Nation) -> bool {
        use Factor::*;
        match self {
            VolunteerCavalry | VolunteerInfantry => nation == Nation::Us,
            MilitiaCavalry | MilitiaInfantry | CuirassiersAgainstFoot | CuirassiersAgainstHorse => nation != Nation::Us,
            LancersAgainstFoot | LancersAgainstHorse => nation != Nation::Us,
            _ => true,
        }
    }

    fn phrase(self) -> String {
        match self {
            Self::Village => "in a village".into(),
            Self::Square => "in square".into(),
            Self::Flank => "hit in flank or rear".into(),
            other => other.name().replace('-', " "),
        }
    }
}

/// All that the chart asks about one side of a combat.
#[derive(Clone, Debug)]
pub struct Fighter {
    pub nation: Nation,
    pub kind: Kind,
    pub is_regular: bool,
    /// Officers are horse; gunners and dismounted men are foot.
    pub is_horse: bool,
    pub situations: Vec<Factor>,
}

/// What one stand brings to its pair.
#[derive(Clone, Debug)]
pub struct Score {
    pub modifiers: Vec<Modifier>,
    pub wins_ties: bool,
}

impl Fighter {
    /// Lancers and cuirassiers have lines of their own, in place of regular cavalry's.
    pub fn line(&self, enemy: &Self) -> Factor {
        match (self.kind, self.is_horse, self.is_regular, self.nation) {
            (kind, ..) if kind.is_officer() => Factor::MountedStaff,
            (Kind::Artillery, ..) => Factor::Artillery,
            (Kind::Lancers, ..) if enemy.is_horse => Factor::LancersAgainstHorse,
            (Kind::Lancers, ..) => Factor::LancersAgainstFoot,
            (Kind::Cuirassiers, ..) if enemy.is_horse => Factor::CuirassiersAgainstHorse,
            (Kind::Cuirassiers, ..) => Factor::CuirassiersAgainstFoot,
            (_, true, true, _) => Factor::RegularCavalry,
            (_, true, false, Nation::Us) => Factor::VolunteerCavalry,
            (_, true, false, Nation::Mexican) => Factor::MilitiaCavalry,
            (_, false, true, _) => Factor::RegularInfantry,
            (_, false, false, Nation::Us) => Factor::VolunteerInfantry,
            (_, false, false, Nation::Mexican) => Factor::MilitiaInfantry,
        }
    }

    /// Situations add to the troops' own line, and so does each casualty on the stand.
    pub fn score(&self, charts: &Charts, enemy: &Self, casualties: u32) -> Score {
        let mut score = Score { modifiers: Vec::new(), wins_ties: false };
        for factor in std::iter::once(self.line(enemy)).chain(self.situations.iter().copied()) {
            let row = charts.army(self.nation).factors.get(factor.name()).copied().unwrap_or_default();
            let ties = if row.wins_ties { ", wins ties" } else { "" };
            score.modifiers.push(Modifier::new(factor.phrase() + ties, row.plus.into()));
            score.wins_ties |= row.wins_ties;
        }
        let amount = i32::from(charts.combat.each_casualty) * casualties as i32;
        score.modifiers.extend((casualties > 0).then(|| Modifier::new("casualties on the stand", amount)));
        score
    }
}

/// One stand against another: the attacker's score, then the defender's.
pub struct Pair(pub [Score; 2]);

impl Pair {
    /// Whether the attacker wins with these faces; `None` for a tie that both take, or neither.
    pub fn attacker_wins(&self, faces: [u8; 2]) -> Option<bool> {
        let [attacker, defender] = [0, 1].map(|side| i32::from(faces[side]) + Modifier::total(&self.0[side].modifiers));
        match attacker == defender {
            true => (self.0[0].wins_ties != self.0[1].wins_ties).then_some(self.0[0].wins_ties),
            false => Some(attacker > defender),
        }
    }

    /// Of the 36 throws, those that the attacker wins, that are rolled again, and that he loses.
    pub fn throws(&self) -> [usize; 3] {
        let all = || (1..=6).flat_map(|first| (1..=6).map(move |second| self.attacker_wins([first, second])));
        [Some(true), None, Some(false)].map(|sought| all().filter(|result| *result == sought).count())
    }

    /// The attacker's chance, with ties rolled again as often as the charts allow.
    pub fn chance(&self, charts: &Charts) -> f64 {
        let [wins, ties, _] = self.throws().map(|count| count as f64 / 36.0);
        (0..=charts.combat.most_rerolls).fold(0.0, |later, _| wins + ties * later)
    }
}

/// The chance of winning more pairs than are lost.
pub fn chance_of_most(charts: &Charts, pairs: &[Pair]) -> f64 {
    let won = adelante_engine::chance::successes(pairs.iter().map(|pair| pair.chance(charts)));
    adelante_engine::chance::at_least(&won, pairs.len() / 2 + 1)
}
