//! The command roll: each white six and each red die is a point.

use adelante_engine::chance;
use adelante_tabletop::special::Roused;

use super::corporals;
use super::leaders::has_posts;
use crate::charts::Rating;
use crate::rules::areas::{BURNING, is_in_area, is_in_secure_fort};
use crate::rules::morale::rally::Rallied;
use crate::rules::prelude::*;
use crate::rules::sequence::Stage;

#[derive(Event)]
struct CommandRoll(UnitId);

pub struct CommandRolled<'a> {
    pub unit: UnitId,
    pub points: usize,
    pub roll: &'a Roll,
}

/// What turns a unit's sixes into its points.
pub struct Terms {
    pub bonuses: Vec<Modifier>,
    pub doubled: Option<Doubled>,
    pub quartered: Option<Quartered>,
}

#[derive(Clone, Copy)]
pub enum Doubled {
    InABuilding,
    InASecureFort,
    ColoursInFront,
}

#[derive(Clone, Copy)]
pub enum Quartered {
    Dismayed(Dismayed),
    BuildingOnFire,
}

impl Terms {
    pub fn points(&self, sixes: usize) -> usize {
        let mut points = sixes + self.bonuses.len();
        if self.doubled.is_some() {
            points *= 2;
        }
        if self.quartered.is_some() {
            points /= 4;
        }
        points
    }

    /// The chances of each number of points from some dice.
    pub fn chances(&self, dice: Rating) -> Vec<f64> {
        let mut chances = vec![0.0; self.points(dice.dice()) + 1];
        for (sixes, chance) in chance::sixes(dice.white).into_iter().enumerate() {
            chances[self.points(sixes + dice.red)] += chance;
        }
        chances
    }
}

/// Answers on what terms a unit rolls.
#[derive(SystemParam)]
pub struct CommandTerms<'w, 's> {
    profiles: Profiles<'w, 's>,
    units: Query<'w, 's, (Has<Colours>, Has<WonMelee>, Option<&'static Dismayed>)>,
}

impl CommandTerms<'_, '_> {
    pub fn of(&self, table: &Table, unit: &Body, post: Post) -> Terms {
        let (has_colours, has_won_melee, dismayed) = self.units.get(unit.entity).unwrap_or_default();
        let is_in_close_order = self.profiles.is_formed(unit) && unit.is_body_of_men();
        let bonuses = those_that_hold([
            (has_colours, "colours"),
            (is_in_close_order, "close order"),
            (has_won_melee, "won a melee"),
        ]);
        let doubled = those_that_hold([
            (unit.house.is_some(), Doubled::InABuilding),
            (is_in_secure_fort(table, unit), Doubled::InASecureFort),
            (post == Post::Front && has_posts(unit) && has_colours, Doubled::ColoursInFront),
        ]);
        let quartered = match dismayed {
            Some(dismayed) => Some(Quartered::Dismayed(*dismayed)),
            None if unit.house.is_some() && is_in_area(table, BURNING, unit) => Some(Quartered::BuildingOnFire),
            None => None,
        };
        Terms {
            bonuses: bonuses.into_iter().map(|reason| Modifier::new(reason, 1)).collect(),
            doubled: doubled.first().copied(),
            quartered,
        }
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(roll);
    world.add_observer(roll_late);
}

pub fn roll_all(table: Table, mut commands: Commands) {
    for unit in table.units().filter(|unit| unit.is_present() && !unit.takes_no_orders) {
        commands.trigger(CommandRoll(unit.id));
    }
}

/// A unit that was hidden, waiting or at work when the rest rolled makes its roll as soon as it is ready for orders.
fn roll_late(roused: On<Roused>, table: Table, stage: Res<Stage>, mut commands: Commands) {
    let unit = table.unit(roused.0);
    if *stage == Stage::Action && unit.is_present() && !unit.takes_no_orders {
        commands.trigger(CommandRoll(unit.id));
    }
}

fn roll(
    order: On<CommandRoll>,
    table: Table,
    leaders: Leaders,
    terms: CommandTerms,
    under_rally_order: Marked<RallyOrder>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(order.0);
    let dice = leaders.command_dice(unit, unit.post);
    let terms = terms.of(&table, unit, unit.post);
    let mut modifiers = terms.bonuses.clone();
    if dice.red > 0 {
        modifiers.insert(0, Modifier::new("red", dice.red as i32));
    }

    let roll = commands.roll(
        unit.id,
        Throw::new("Command", dice.white, D6)
            .counting(D6..=D6)
            .hoped_for(Purpose::Command)
            .needing(&terms)
            .modified(modifiers),
    );
    let points = terms.points(roll.successes() + dice.red);
    commands.entity(unit.entity).insert(Points { count: points, red: dice.red }).remove::<(WonMelee, Dismayed)>();
    commands.log(&CommandRolled { unit: unit.id, points, roll: &roll });

    corporals::try_out(&leaders, unit, &roll, &mut commands);
    if under_rally_order.includes(unit) {
        commands.trigger(Rallied(unit.id));
    }
}
