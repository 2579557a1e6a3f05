//! A unit's leaders and companies, and the dice that the leaders give it.

use std::cmp::Reverse;

use crate::charts::Rating;
use crate::rules::prelude::*;

/// How many of a unit's or a company's leaders roll their dice.
pub const TOP_LEADERS: usize = 2;

/// One leader of a unit.
#[derive(Clone, Copy)]
pub struct Commander<'a> {
    pub man: &'a Man,
    pub officer: &'a Officer,
}

/// Answers who leads a unit, and which company each man is in.
#[derive(SystemParam)]
pub struct Leaders<'w, 's> {
    officers: Query<'w, 's, &'static Officer>,
    companies: Query<'w, 's, &'static Company>,
}

impl Leaders<'_, '_> {
    pub fn officer(&self, man: &Man) -> Option<&Officer> {
        self.officers.get(man.entity).ok()
    }

    pub fn company_of(&self, man: &Man) -> Option<Company> {
        self.companies.get(man.entity).ok().copied()
    }

    /// Has men of two or more companies.
    pub fn is_massed(&self, unit: &Body) -> bool {
        let mut companies = unit.men.iter().filter_map(|man| self.company_of(man));
        let first = companies.next();
        companies.any(|company| Some(company) != first)
    }

    /// All of a unit's leaders, best first.
    pub fn of<'a>(&'a self, unit: &'a Body) -> Vec<Commander<'a>> {
        let mut leaders: Vec<Commander> =
            unit.men.iter().filter_map(|man| Some(Commander { man, officer: self.officer(man)? })).collect();
        leaders.sort_by_key(|leader| Reverse((leader.officer.rating.dice(), leader.officer.rating.red)));
        leaders
    }

    /// The leaders whose dice count: a unit's best two, or in a mass its best two seniors and each company's best two.
    pub fn top<'a>(&'a self, unit: &'a Body) -> Vec<Commander<'a>> {
        let is_massed = self.is_massed(unit);
        let mut top: Vec<Commander> = Vec::new();
        for leader in self.of(unit) {
            let company = self.company_of(leader.man);
            let seniors = top.iter().filter(|senior| !is_massed || self.company_of(senior.man) == company);
            if seniors.count() < TOP_LEADERS {
                top.push(leader);
            }
        }
        top
    }

    /// The number that morale is measured against. Where the leaders stand never alters it.
    pub fn rating(&self, unit: &Body) -> usize {
        self.rated_dice(unit).dice().max(1)
    }

    /// The dice that a unit rolls with its leaders at a post: doubled in front, and halved behind, white first.
    pub fn command_dice(&self, unit: &Body, post: Post) -> Rating {
        let Rating { white, red } = self.rated_dice(unit);
        match post {
            _ if white + red == 0 => Rating { white: 1, red: 0 },
            _ if !has_posts(unit) => Rating { white, red },
            Post::Front => Rating { white: white * 2, red: red * 2 },
            Post::Ranks => Rating { white, red },
            Post::Rear => {
                let kept = ((white + red) / 2).max(1);
                Rating { white: kept.saturating_sub(red), red: red.min(kept) }
            }
        }
    }

    fn rated_dice(&self, unit: &Body) -> Rating {
        let mut dice = Rating::default();
        for leader in self.top(unit) {
            dice.white += leader.officer.rating.white;
            dice.red += leader.officer.rating.red;
        }
        dice
    }
}

/// Whether a unit's leaders have men to stand before or behind.
pub fn has_posts(unit: &Body) -> bool {
    unit.has_leader() && rank_and_file(unit).next().is_some()
}

pub fn is_led_from(unit: &Body, post: Post) -> bool {
    has_posts(unit) && unit.post == post
}
