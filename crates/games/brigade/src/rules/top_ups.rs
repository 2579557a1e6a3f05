//! Top-ups: before the assessment, the division commander props up his brigadiers.

use adelante_engine::Key;

use super::pools::Pools;
use super::prelude::*;

/// The points that a player is first offered to give a brigade.
const USUAL_TOP_UP: u32 = 5;
/// The option that tops up every brigade at one go. The others go by their numbers.
const EACH: Key = Key::new("each");

#[derive(Event)]
pub struct TopUp {
    pub side: SideId,
    pub gifts: Vec<Gift>,
    /// Giving to one of several leaves the question open for the others.
    is_for_each: bool,
}

pub struct Gift {
    pub brigade: BrigadeId,
    pub points: u32,
}

pub struct ToppedUp<'a> {
    pub sheet: Sheet<'a>,
    pub new_level: u32,
}

pub fn plugin(world: &mut World) {
    world.add_observer(top_up);
}

/// Nobody is lifted above the level that he began with.
fn room(sheet: &Sheet) -> u32 {
    sheet.starting_level - sheet.level
}

/// A side's brigades that can take points, weakest first.
fn wanting<'a>(brigades: &'a Brigades, side: SideId) -> Vec<Sheet<'a>> {
    let mut sheets: Vec<Sheet> = brigades.in_the_field(side).filter(|sheet| room(sheet) > 0).collect();
    sheets.sort_by_key(|sheet| sheet.level);
    sheets
}

/// The option that names one brigade.
pub fn option_for(brigade: BrigadeId) -> Key {
    brigade.0.to_string().into()
}

/// The one brigade that an option names; `None` for all of them.
pub fn recipient(option: &Key) -> Option<BrigadeId> {
    option.as_str().parse().ok().map(BrigadeId)
}

pub fn offer(brigades: &Brigades, pools: &Pools, side: SideId) -> Option<Choice> {
    let sheets = wanting(brigades, side);
    let max = sheets.iter().map(room).max()?.min(pools.of(side).efficiency);
    if max == 0 {
        return None;
    }
    let points = FieldKind::Number { min: 1, max, usual: max.min(USUAL_TOP_UP) };
    let choice = Action::TopUp.button(Subject::Side).asking("efficiency-points", points);
    if sheets.len() == 1 {
        return Some(choice);
    }
    let keys = [EACH].into_iter().chain(sheets.iter().map(|sheet| option_for(sheet.id)));
    let options = keys.map(|key| (key, String::new())).collect();
    Some(choice.asking("to", FieldKind::Option { options, usual: EACH }))
}

pub fn check(
    InRef(order): InRef<Order>,
    brigades: Brigades,
    pools: Res<Pools>,
    stage: Res<Stage>,
    active: Res<Active>,
) -> Result<TopUp, Objection> {
    let side = stage.asks(active.0).unwrap_or(active.0);
    let asked = order.number(0)?;
    let only = order.option().and_then(recipient);
    let mut left = pools.of(side).efficiency;
    let mut gifts = Vec::new();
    for sheet in wanting(&brigades, side) {
        let points = asked.min(room(&sheet)).min(left);
        if points > 0 && only.is_none_or(|only| only == sheet.id) {
            gifts.push(Gift { brigade: sheet.id, points });
            left -= points;
        }
    }
    Ok(TopUp { side, gifts, is_for_each: only.is_none() })
}

fn top_up(top_up: On<TopUp>, brigades: Brigades, mut pools: ResMut<Pools>, mut commands: RuleCommands) {
    for gift in &top_up.gifts {
        let sheet = brigades.get(gift.brigade);
        let new_level = sheet.level + gift.points;
        pools.of_mut(sheet.side).efficiency -= gift.points;
        commands.entity(sheet.entity).insert(Efficiency(new_level));
        commands.log(&ToppedUp { sheet, new_level });
    }
    if top_up.is_for_each {
        commands.trigger(Answered);
    }
}
