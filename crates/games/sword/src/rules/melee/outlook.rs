//! The chance of winning a whole melee, worked out round by round.

use std::collections::BTreeMap;

use adelante_engine::chance;

use super::bonuses::Matchup;

/// The men still standing on one side, apart from the leader, and whether he is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Party {
    men: usize,
    has_leader: bool,
}

impl Party {
    /// So many figures, with any leader among them.
    pub fn new(figures: usize, has_leader: bool) -> Self {
        let has_leader = has_leader && figures > 0;
        Self { men: figures - usize::from(has_leader), has_leader }
    }

    fn count(self) -> usize {
        self.men + usize::from(self.has_leader)
    }

    /// After losing some ordinary duels, and perhaps the last one, which may have been the leader's.
    fn after(self, lost: usize, lost_last: bool, was_leader: bool) -> Self {
        Self {
            men: self.men - lost - usize::from(lost_last && !was_leader),
            has_leader: self.has_leader && !(lost_last && was_leader),
        }
    }
}

struct Outlook {
    /// A duel's chance, by whether the charger's man and the defender's are leaders.
    duel: [[f64; 2]; 2],
    /// The chances of winning each number of ordinary duels, by how many there are.
    ordinary: Vec<Vec<f64>>,
    known: BTreeMap<(Party, Party), f64>,
}

impl Outlook {
    fn chance(&mut self, charger: Party, defender: Party) -> f64 {
        let pairs = charger.count().min(defender.count());
        if pairs == 0 {
            return f64::from(charger.count() > 0);
        }
        if let Some(known) = self.known.get(&(charger, defender)) {
            return *known;
        }
        // A leader stands last, so he fights only when all his men do, and then in the last pair.
        let leaders = [charger, defender].map(|party| party.has_leader && party.count() == pairs);
        let last = self.duel[usize::from(leaders[0])][usize::from(leaders[1])];
        let mut total = 0.0;
        for wins in 0..pairs {
            for (wins_last, odds) in [(true, last), (false, 1.0 - last)] {
                let charger = charger.after(pairs - 1 - wins, !wins_last, leaders[0]);
                total += self.ordinary[pairs - 1][wins]
                    * odds
                    * self.chance(charger, defender.after(wins, wins_last, leaders[1]));
            }
        }
        self.known.insert((charger, defender), total);
        total
    }
}

/// The chance that the charger wins the duels, allowing for the stragglers that foot will shed.
pub fn chance_of_winning(matchup: &Matchup, charger: Party, defender: Party, sheds_stragglers: bool) -> f64 {
    let duel = [false, true].map(|mine| [false, true].map(|theirs| matchup.duel_chance([mine, theirs])));
    let one_more = |so_far: &Vec<f64>| Some(chance::added(so_far, &[1.0 - duel[0][0], duel[0][0]]));
    let ordinary =
        std::iter::successors(Some(vec![1.0]), one_more).take(charger.count().min(defender.count())).collect();
    let mut outlook = Outlook { duel, ordinary, known: BTreeMap::new() };
    let stragglers = if sheds_stragglers { 1..=6 } else { 0..=0 };
    let arriving = |lost: usize| Party { men: charger.men - lost.min(charger.count().saturating_sub(1)), ..charger };
    stragglers.clone().map(|lost| outlook.chance(arriving(lost), defender)).sum::<f64>() / stragglers.count() as f64
}
