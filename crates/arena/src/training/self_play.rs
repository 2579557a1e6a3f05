//! One battle between two learners.

use std::sync::Arc;

use adelante_ai::{Doctrine, Forecast, Judgement, Lesson, Settings, Skill};
use adelante_engine::scenario::{Deed, Victory};
use adelante_engine::{Scenario, SideId, Viewer};
use adelante_quick::{Kind, Request, Size, Unlevelled};
use anyhow::Context;

use crate::checkout::Checkout;

/// Small battles teach most for their time.
const SIZES: [Size; 7] = [Size::Small, Size::Small, Size::Medium, Size::Small, Size::Small, Size::Medium, Size::Small];

/// The forecast must learn what the odds are worth, as quick battles are levelled by it.
const HANDICAPS: [f64; 5] = [0.75, 0.9, 1.0, 1.1, 1.3];

/// One side's battle.
pub struct Experience {
    pub lessons: Vec<Lesson>,
    /// 1 for a win, and half for a draw.
    pub score: f64,
}

impl Experience {
    /// For each turn: its chance as the turn began, and a blend of the later chances and the result.
    /// The blend is all the next turn's chance if `foresight` is 0, and all the result if it is 1.
    pub fn returns(&self, forecast: &Forecast, foresight: f64) -> Vec<(f64, f64)> {
        let mut returns = Vec::new();
        let mut later = self.score;
        for lesson in self.lessons.iter().rev() {
            let chance = forecast.chance(&lesson.position);
            returns.push((chance, later));
            later = chance + (later - chance) * foresight;
        }
        returns.reverse();
        returns
    }
}

pub fn fight(
    checkout: &Checkout,
    rules: &str,
    seed: u64,
    judgement: &Arc<Judgement>,
) -> anyhow::Result<Vec<Experience>> {
    let size = Some(SIZES[seed as usize % SIZES.len()]);
    let request = Request { rules: Some(rules.into()), kind: None, size, seed };
    // A rare seed gives no sound table.
    let Ok((recipe, Unlevelled { mut scenario, .. })) =
        checkout.unlevelled(&request, HANDICAPS[seed as usize % HANDICAPS.len()])
    else {
        return Ok(Vec::new());
    };
    if matches!(recipe.kind, Kind::Attack | Kind::RiverCrossing) && seed.is_multiple_of(2) {
        make_an_assault(&mut scenario, seed / 2);
    }
    let start = checkout.library.start(Arc::new(scenario), seed)?;
    // It is far quicker with no log and no history. The tactics read no secret but their own side's.
    let mut battle = checkout.library.lookahead(start.record()).map_err(anyhow::Error::msg)?;
    battle.restore(&start.snapshot(Viewer::Umpire), seed);
    let doctrine = Doctrine::of(battle.world()).context("those rules have no tactics")?;
    let settings = Settings { skill: Skill::Normal, seed, judgement: Some(judgement.clone()), is_learning: true };
    let mut players = SideId::BOTH.map(|side| doctrine.opponent(side, settings.clone()));
    while let Some(seat) = battle.seat() {
        let order = players[seat.side().index()].choose(&seat);
        battle.submit(&order).with_context(|| format!("an illegal order in {}", recipe.options()))?;
    }
    let outcome = battle.outcome().context("the battle has no result")?;
    let experience =
        |side: SideId| Experience { lessons: players[side.index()].lessons(), score: outcome.score_for(side) };
    Ok(SideId::BOTH.map(experience).into())
}

/// Most scenarios that people write say only "take these places", which few quick battles do.
fn make_an_assault(scenario: &mut Scenario, lot: u64) {
    let Some(victory) = &scenario.victory else { return };
    let Some(attacker) = victory.goals.first().and_then(|goal| goal.side.clone()) else { return };
    let places =
        victory.goals.iter().filter_map(|goal| if let Deed::Hold(place) = &goal.to { Some(place) } else { None });
    let hold: Vec<String> = places.take(1 + lot as usize % 3).cloned().collect();
    scenario.turns += hold.len() as u32 * 2 - 2;
    // And many allow far more time than a quick battle does.
    if lot.is_multiple_of(2) {
        scenario.turns = scenario.turns * 3 / 2;
    }
    scenario.victory = Some(Victory { attacker, hold, ..Victory::default() });
}
