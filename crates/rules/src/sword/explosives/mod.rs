//! Mines, the human bomb, Molotovs, and the blasts that they make.

mod blast;
pub mod bomb;
pub mod mines;
pub mod molotov;
mod watch;

use adelante_engine::components::Token;
use adelante_engine::{Audience, TokenId, UnitId};
pub use blast::{Blast, Crater, Exploded, Source, toll};
pub use bomb::HumanBomb;
pub use mines::Mine;
pub use molotov::Blaze;
pub use watch::{Watch, asking_trigger, trigger_in};

use super::prelude::*;

/// A unit has moved, so its enemy's standing orders are checked.
#[derive(Event)]
pub struct EnemyMoved(pub UnitId);

/// How many tokens each audience has had.
#[derive(Resource, Default, Serialize, Deserialize, PartialEq, Clone)]
struct TokensMade {
    public: u32,
    secret: [u32; 2],
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<TokensMade>("tokens-made");
    world.init_resource::<TokensMade>();
    world.add_observer(check_standing_orders);
    [blast::plugin, mines::plugin, bomb::plugin, molotov::plugin].into_iter().for_each(|plugin| plugin(world));
}

/// Puts a new token on the table.
pub fn spawn_token(commands: &mut Commands, audience: Audience, at: Point, token: impl Bundle) {
    commands.queue(move |world: &mut World| {
        let made = world.resource_mut::<TokensMade>().into_inner();
        let count = match audience {
            Audience::Everyone => &mut made.public,
            Audience::Only(side) => &mut made.secret[side.index()],
        };
        *count += 1;
        let number = *count;
        world.spawn((Token { id: TokenId { audience, number }, at }, token));
    });
}

/// What a side may do at any of its own decisions without using its go.
pub fn offer_free_actions(table: &Table, side: SideId) -> Vec<Choice> {
    mines::offer(table, side).into_iter().chain(bomb::offer(table, side)).collect()
}

/// The part of the morale phase in which fuses and fires burn down.
pub fn run_down_fuses() -> impl IntoScheduleConfigs<bevy_ecs::system::ScheduleSystem, ()> {
    (mines::fire_due_fuses, molotov::burn_out).chain()
}

fn check_standing_orders(
    moved: On<EnemyMoved>,
    umpire: Umpire,
    laid: Query<(), Or<(With<Mine>, With<HumanBomb>)>>,
    mut commands: Commands,
) {
    if laid.is_empty() {
        return;
    }
    let table = umpire.table();
    let side = table.troop(moved.0).side.enemy();
    for (_, token, _) in table.mines.iter().filter(|(.., mine)| mine.side == side) {
        commands.trigger(mines::Watched(token.id));
    }
    if table.bombs.iter().any(|(_, bomb)| bomb.side == side) {
        commands.trigger(bomb::Watched(side));
    }
}
