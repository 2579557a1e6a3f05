//! Fire, blasts and melees, each told with its outcome and its cost.

use adelante_engine::UnitId;
use adelante_engine::words::listed;

use super::{Telling, Topic};
use crate::incident::{Explosive, Fate, MeleeResult, Toll};

/// A unit that loses this share of its men has been badly hurt.
const HEAVY: f64 = 0.25;

fn men(count: u32) -> String {
    if count == 1 { "a man".into() } else { format!("{count} men") }
}

fn number(count: u32) -> String {
    if count == 1 { "one".into() } else { count.to_string() }
}

/// "Of the 1st Line, 3 men fell; of the miners, 2."
fn losers_in_numbers(losers: &[(String, u32)], verb: &str) -> String {
    let clause = |(place, (name, lost)): (usize, &(String, u32))| match place {
        0 => format!("of {name}, {} {verb}", men(*lost)),
        _ => format!("of {name}, {}", number(*lost)),
    };
    losers.iter().enumerate().map(clause).collect::<Vec<_>>().join("; ") + "."
}

impl Telling<'_> {
    pub(super) fn fire(&mut self, firers: &[UnitId]) -> Vec<String> {
        let Some(toll) = self.incident.tolls.first() else { return Vec::new() };
        let who = self.names.units(firers);
        let whom = self.names.unit(toll.unit);
        let near = self.whereabouts();
        let lost = men(toll.lost);
        let shot = match (toll.fate, toll.had) {
            (Some(Fate::Wrecked), _) => return vec![format!("{who} knocked out {whom}{near}.")],
            (Some(Fate::WipedOut), _) if self.names.is_one_man(toll.unit) => {
                return vec![format!("Fire from {who} brought down {whom}{near}.")];
            }
            (Some(Fate::WipedOut), _) => {
                let ways = [
                    format!("{who} shot down the last of {whom}{near}."),
                    format!("Under the fire of {who}, not a man of {whom} was left{near}."),
                    format!("{who} finished off {whom}{near}."),
                    format!("Fire from {who} made an end of {whom}{near}."),
                ];
                return vec![self.vary(Topic::LastMen, ways)];
            }
            (Some(Fate::Damaged), _) if toll.lost == 0 => return vec![format!("{who} scored a hit on {whom}{near}.")],
            _ if toll.lost == 0 => {
                let ways = [
                    format!("{who} poured fire into {whom}{near}."),
                    format!("Fire from {who} told on {whom}{near}."),
                    format!("{who} found the range of {whom}{near}."),
                    format!("{whom} came under the fire of {who}{near}."),
                ];
                self.vary(Topic::FireWithoutLoss, ways)
            }
            (_, Some(had)) if toll.share() >= HEAVY => {
                let of = format!("{} of {had}", toll.lost);
                let ways = [
                    format!("{who} tore into {whom}{near}, and brought down {of}."),
                    format!("{whom} lost {of}{near} to the fire of {who}."),
                    format!("{who} raked {whom}{near}: {of} fell."),
                    format!("Caught by {who}{near}, {whom} left {of} on the ground."),
                    format!("Fire from {who} cut down {of} in {whom}{near}."),
                ];
                self.vary(Topic::HeavyFire, ways)
            }
            _ => {
                let ways = [
                    format!("Fire from {who} cost {whom} {lost}."),
                    format!("{who} picked off {lost} of {whom}."),
                    format!("{whom} lost {lost} to {who}."),
                    format!("{who} hit {lost} of {whom}."),
                ];
                self.vary(Topic::LightFire, ways)
            }
        };
        [shot].into_iter().chain(self.fate(toll)).collect()
    }

    pub(super) fn blast(&mut self, explosive: Explosive) -> Vec<String> {
        let near = self.whereabouts();
        let bang = match explosive {
            Explosive::Mine => {
                let ways = [
                    format!("A buried mine went up{near}."),
                    format!("Then the ground erupted{near}: another mine."),
                    format!("One more mine exploded{near}."),
                ];
                self.vary(Topic::Mine, ways)
            }
            Explosive::Bomb => "A man ran onto the road with a bomb, and blew himself up.".into(),
            Explosive::Vehicle(unit) => format!("{} blew up{near}.", self.names.unit(unit)),
            Explosive::Shell(None) => format!("There was an explosion{near}."),
            Explosive::Shell(Some(gun)) => {
                let gun = self.names.unit(gun);
                let ways = [
                    format!("A shell from {gun} burst{near}."),
                    format!("{gun} dropped a shell{}.", if near.is_empty() { " on target" } else { &near }),
                    format!("A round from {gun} found its mark{near}."),
                ];
                self.vary(Topic::Shell, ways)
            }
        };
        let harmless = self.incident.tolls.is_empty().then(|| "It hurt nobody.".into());
        [bang].into_iter().chain(harmless).chain(self.cost()).collect()
    }

    pub(super) fn melee(&mut self, attacker: UnitId, defender: UnitId, result: MeleeResult) -> Vec<String> {
        let who = self.names.unit(attacker);
        let whom = self.names.unit(defender);
        let near = self.whereabouts();
        let outcome = match result {
            MeleeResult::WonBy(winner) if winner == attacker => {
                let ways = [
                    format!("{who} charged {whom}{near}, and won."),
                    format!("{who} went in hand to hand{near}, and overthrew {whom}."),
                    format!("{who} fell on {whom}{near}, and had the better of the fight."),
                    format!("{whom} met the charge of {who}{near}, and lost."),
                    format!("A rush by {who} overwhelmed {whom}{near}."),
                ];
                self.vary(Topic::ChargeWon, ways)
            }
            MeleeResult::WonBy(_) => {
                let ways = [
                    format!("{who} charged{near}, but {whom} threw them back."),
                    format!("{whom} stood firm{near}, and beat off {who}."),
                    format!("An attack by {who} failed against {whom}{near}."),
                    format!("{who} closed with {whom}{near}, and got the worst of it."),
                ];
                self.vary(Topic::ChargeLost, ways)
            }
            // Events from a save in format 1 have no gists, so they cannot say that nobody won.
            MeleeResult::Drawn
                if self.stretch.events.iter().all(|event| event.gist == adelante_engine::Gist::Detail) =>
            {
                format!("{who} and {whom} fought hand to hand{near}.")
            }
            MeleeResult::Drawn => {
                let ways = [
                    format!("{who} and {whom} fought hand to hand{near}, and neither won."),
                    format!("{who} closed with {whom}{near}, but could not shift them."),
                    format!("A struggle between {who} and {whom}{near} decided nothing."),
                    format!("{whom} held {who} to a draw{near}."),
                    format!("{who} traded blows with {whom}{near}, to no advantage."),
                    format!("Neither {who} nor {whom} came off best{near}."),
                ];
                self.vary(Topic::Drawn, ways)
            }
            MeleeResult::GaveWay => {
                let ways = [
                    format!("{who} charged{near}, and {whom} did not wait for them."),
                    format!("{whom} gave way{near} before the charge of {who}."),
                    format!("The sight of {who} coming on was enough for {whom}, who would not stand."),
                ];
                self.vary(Topic::GaveWay, ways)
            }
            MeleeResult::Balked => {
                let ways = [
                    format!("{who} made for {whom}{near}, but the charge never went home."),
                    format!("A charge by {who} stalled in front of {whom}{near}."),
                    format!("{who} flinched from closing with {whom}{near}."),
                    format!("{who} started for {whom}{near}, and thought better of it."),
                    format!("{whom} faced down a charge by {who}{near}."),
                    format!("{who} would not press the attack on {whom}{near}."),
                ];
                self.vary(Topic::Balked, ways)
            }
            MeleeResult::FellShort | MeleeResult::Unfought => {
                let ways = [
                    format!("{who} charged {whom}{near}, but it did not come to blows."),
                    format!("A dash by {who} at {whom}{near} ended with no blow struck."),
                ];
                self.vary(Topic::FellShort, ways)
            }
        };
        [outcome].into_iter().chain(self.cost()).collect()
    }

    pub(super) fn mishap(&mut self) -> Vec<String> {
        self.cost()
    }

    /// What each unit lost, the most first, and what became of it.
    fn cost(&mut self) -> Vec<String> {
        let mut tolls: Vec<&Toll> = self.incident.tolls.iter().collect();
        tolls.sort_by_key(|toll| std::cmp::Reverse(toll.lost));
        let losers: Vec<(String, u32)> =
            tolls.iter().filter(|toll| toll.lost > 0).map(|toll| (self.names.unit(toll.unit), toll.lost)).collect();
        let mut sentences = Vec::new();
        if let Some(((first, most), others)) = losers.split_first() {
            let others = || others.iter().map(|(name, lost)| format!("{name} {}", number(*lost)));
            let with_others = |opening: String| listed([opening].into_iter().chain(others())) + ".";
            let ways = [
                with_others(format!("{first} lost {}", men(*most))),
                with_others(format!("It cost {first} {}", men(*most))),
                losers_in_numbers(&losers, "fell"),
                with_others(format!("{first} left {} on the ground", men(*most))),
                format!(
                    "The toll came to {}.",
                    listed(losers.iter().map(|(name, lost)| format!("{} of {name}", number(*lost))))
                ),
                losers_in_numbers(&losers, "went down"),
            ];
            let lost = ways[0].clone();
            let has_cause = self.incident.deed != crate::incident::Deed::Mishap;
            sentences.push(if has_cause { self.vary(Topic::Cost, ways) } else { lost });
        }
        // That the loser of a melee falls back goes without saying.
        let min_fate = if self.incident.melee().is_some() { Fate::Broke } else { Fate::Shaken };
        tolls.retain(|toll| toll.fate >= Some(min_fate));
        sentences.extend(tolls.into_iter().filter_map(|toll| self.fate(toll)));
        sentences
    }

    fn fate(&mut self, toll: &Toll) -> Option<String> {
        let fate = toll.fate?;
        let name = self.names.unit(toll.unit);
        let is_just_named = self.incident.tolls.len() == 1 && toll.lost > 0 && self.incident.melee().is_none();
        let who = if self.names.is_a_gun(toll.unit) && matches!(fate, Fate::Fled | Fate::Surrendered) {
            format!("the gunners of {name}")
        } else if is_just_named && !matches!(fate, Fate::Damaged | Fate::Shaken) {
            self.vary(
                Topic::Survivors,
                ["the rest", "the survivors", "those who remained", "the others"].map(String::from),
            )
        } else {
            name.clone()
        };
        let ways = match fate {
            Fate::Shaken if toll.lost > 0 => return None,
            Fate::Shaken => {
                vec![format!("{who} wavered."), format!("{who} began to falter."), format!("{who} grew unsteady.")]
            }
            Fate::FellBack => vec![
                format!("{who} fell back."),
                format!("{who} gave ground."),
                format!("{who} recoiled."),
                format!("{who} drew off."),
                format!("It drove {who} back."),
            ],
            Fate::Damaged => return None,
            Fate::Broke => vec![
                format!("{who} broke."),
                format!("{who} lost all order."),
                format!("{who} could take no more, and broke."),
                format!("{who} turned and ran."),
                format!("Panic took hold of {who}."),
                format!("{who} took to their heels."),
            ],
            Fate::Fled => vec![
                format!("{who} fled the field."),
                format!("{who} quit the battle for good."),
                format!("{who} made off, and did not come back."),
                format!("{who} ran for the rear."),
                format!("{who} took no further part."),
                format!("{who} melted away."),
                format!("That was the last that the field saw of {who}."),
            ],
            Fate::Surrendered => vec![
                format!("{who} surrendered."),
                format!("{who} gave up the fight."),
                format!("{who} laid down their arms."),
            ],
            Fate::WipedOut => vec![
                format!("That was the end of {name}."),
                format!("Nobody was left of {name}."),
                format!("It finished {name}."),
            ],
            Fate::Wrecked => {
                vec![
                    format!("It left {name} a wreck."),
                    format!("{name} ended as scrap."),
                    format!("It wrecked {name}."),
                ]
            }
        };
        Some(self.vary(Topic::Fate(std::mem::discriminant(&fate)), ways))
    }
}
