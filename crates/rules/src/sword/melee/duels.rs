//! Duels: figures pair off, a D6 each, until one side has nobody left standing.

use adelante_engine::Modifier;
use adelante_geometry::Aspect;

use crate::sword::charts::Melee;
use crate::sword::fire::covers;
use crate::sword::prelude::*;
use crate::tabletop::cover::{Cover, majority};
use crate::tabletop::quarry::Quarry;

/// One unit in a melee.
pub struct Fighter<'a> {
    pub troop: &'a Troop,
    /// Those still fighting, front first.
    pub standing: Vec<Man>,
    pub fallen: Vec<Man>,
    position: Option<Modifier>,
    horse: Option<Modifier>,
    leader: Modifier,
}

impl<'a> Fighter<'a> {
    fn new(chart: &Melee, troop: &'a Troop, position: Option<Modifier>) -> Self {
        let is_mounted = troop.arm() == Arm::Horse;
        Self {
            troop,
            standing: troop.men.iter().filter(|man| !troop.is_carrier(man)).copied().collect(),
            fallen: Vec::new(),
            position: if troop.is.atop_wall {
                Some(Modifier::new("atop a wall", chart.atop_wall.into()))
            } else {
                position
            },
            horse: is_mounted.then(|| Modifier::new("mounted", troop.class().melee.horse.into())),
            leader: Modifier::new("leader", if is_mounted { chart.mounted_leader } else { chart.foot_leader }.into()),
        }
    }

    /// One bonus for position, and the better of those for a horse and for being the leader.
    pub fn bonuses(&self, is_leader: bool) -> Vec<Modifier> {
        let personal = self.horse.iter().chain(is_leader.then_some(&self.leader)).max_by_key(|bonus| bonus.amount);
        self.position.iter().chain(personal).filter(|bonus| bonus.amount != 0).cloned().collect()
    }

    /// Stragglers come off the rear, never the leader, and one figure always arrives.
    pub fn leave_behind(&mut self, stragglers: usize) {
        for _ in 0..stragglers.min(self.standing.len().saturating_sub(1)) {
            let last = self.standing.iter().rposition(|man| !man.is_leader);
            self.standing.remove(last.unwrap_or(0));
        }
    }

    /// The loser's own die says what becomes of him.
    fn lose(&mut self, chart: &Melee, man: Man, face: u8) -> usize {
        self.standing.retain(|other| other.entity != man.entity);
        if face <= chart.killed.max(chart.wounded) {
            self.fallen.push(man);
        }
        usize::from(face > chart.killed) + usize::from(face > chart.killed.max(chart.wounded))
    }

    fn record(&self, duels: &[(Man, u8, bool)]) -> Vec<Roll> {
        let roll = |is_leader: bool| {
            let faces: Vec<_> = duels
                .iter()
                .filter(|(man, ..)| man.is_leader == is_leader)
                .map(|(_, face, won)| (*face, *won))
                .collect();
            let label = if is_leader { format!("{}, leader", self.troop.name) } else { self.troop.name.clone() };
            (!faces.is_empty()).then(|| {
                Roll { faces, ..Roll::new(label, 6, &[], |_| true) }
                    .needing("higher wins")
                    .modified(self.bonuses(is_leader))
            })
        };
        [false, true].into_iter().filter_map(roll).collect()
    }
}

/// Both units in a melee.
pub struct Sides<'a> {
    pub charger: Fighter<'a>,
    pub defender: Fighter<'a>,
    pub charger_wins_ties: bool,
}

impl<'a> Sides<'a> {
    /// `from` is where the charge began.
    pub fn new(table: &Table, charger: &'a Troop, formation: Formation, from: Point, defender: &'a Troop) -> Self {
        let chart = &table.charts.melee;
        Self {
            charger: Fighter::new(chart, charger, None),
            defender: Fighter::new(chart, defender, defence(table, defender, from)),
            charger_wins_ties: formation.is_close_order() && charger.class().melee.charge_wins_ties,
        }
    }

    /// What the charger's man adds over the defender's, by whether each is his unit's leader.
    fn edge(&self, leaders: [bool; 2]) -> i32 {
        Modifier::total(&self.charger.bonuses(leaders[0])) - Modifier::total(&self.defender.bonuses(leaders[1]))
    }

    /// The chance that the charger's man wins a duel.
    pub fn duel_chance(&self, leaders: [bool; 2]) -> f64 {
        let edge = self.edge(leaders);
        let margins = (1..=6).flat_map(|mine| (1..=6).map(move |theirs: i32| mine + edge - theirs));
        let count = |sign: i32| margins.clone().filter(|margin| margin.signum() == sign).count() as f64;
        if self.charger_wins_ties { (count(1) + count(0)) / 36.0 } else { count(1) / (count(1) + count(-1)) }
    }

    /// The two dice that decide a duel, and whether the charger won it.
    fn duel(&self, chart: &Melee, hand: &mut Hand, attacker: Man, defender: Man) -> (u8, u8, bool) {
        let edge = self.edge([attacker.is_leader, defender.is_leader]);
        let mut rerolls = 0;
        loop {
            let (mine, theirs) = (hand.dice.roll(6), hand.dice.roll(6));
            let margin = i32::from(mine) + edge - i32::from(theirs);
            if margin != 0 || self.charger_wins_ties || rerolls >= chart.most_rerolls {
                return (mine, theirs, margin > 0 || margin == 0 && self.charger_wins_ties);
            }
            rerolls += 1;
        }
    }

    /// Pairs off as many as can be paired, and tells how it went.
    pub fn fight_round(&mut self, chart: &Melee, hand: &mut Hand) -> (String, Vec<Roll>) {
        let pairs: Vec<(Man, Man)> =
            self.charger.standing.iter().copied().zip(self.defender.standing.iter().copied()).collect();
        let (mut duels, mut fates) = ([Vec::new(), Vec::new()], [[0; 3]; 2]);
        for (attacker, defender) in pairs {
            let (mine, theirs, won) = self.duel(chart, hand, attacker, defender);
            duels[0].push((attacker, mine, won));
            duels[1].push((defender, theirs, !won));
            match won {
                true => fates[1][self.defender.lose(chart, defender, theirs)] += 1,
                false => fates[0][self.charger.lose(chart, attacker, mine)] += 1,
            }
        }
        let fighters = [&self.charger, &self.defender];
        let tell = |(fighter, fates): (&&Fighter, [usize; 3])| {
            let parts = fates.into_iter().zip(["killed", "wounded", "driven off"]).filter(|(count, _)| *count > 0);
            let parts = adelante_engine::words::listed(parts.map(|(count, fate)| format!("{count} {fate}")));
            (!parts.is_empty()).then(|| format!("{} had {parts}", fighter.troop.name))
        };
        let text = fighters.iter().zip(fates).filter_map(tell).collect::<Vec<_>>().join("; ") + ".";
        (text, fighters.iter().zip(&duels).flat_map(|(fighter, duels)| fighter.record(duels)).collect())
    }
}

/// The best of the defender's bonuses for position. Close order counts only against a charge from the front.
fn defence(table: &Table, defender: &Troop, from: Point) -> Option<Modifier> {
    let row = if defender.is_body_of_men() { &defender.class().melee } else { &table.charts.melee.gunners };
    let quarry = Quarry::standing(table, defender)?;
    let covers = covers(table, &quarry, from);
    let bonus = |cover: &Cover| match cover.wall() {
        _ if *cover == Cover::House => row.building,
        Some(wall) => table.charts.fire.wall(wall).melee,
        None => 0,
    };
    let shelter = majority(covers, bonus).map(|cover| Modifier::new(cover.name(), bonus(&cover).into()));
    let is_formed =
        (defender.formation.is_close_order() || defender.formation == Formation::Crew) && !defender.is_prone;
    let ranks = (is_formed && quarry.pose.aspect_from(from) == Aspect::Front)
        .then(|| Modifier::new("close order", row.close_order.into()));
    ranks.into_iter().chain(shelter).max_by_key(|bonus| bonus.amount)
}
