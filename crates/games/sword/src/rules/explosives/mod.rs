//! Mines, the human bomb, Molotovs, and the blasts that they make.

pub mod bail_out;
pub mod blast;
pub mod bomb;
pub mod mines;
pub mod molotov;
pub mod watch;

use adelante_engine::components::Token;
use adelante_engine::{Audience, TokenId, Viewer};

use super::prelude::*;

/// How many tokens each audience has had.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
struct TokensMade {
    public: u32,
    secret: [u32; 2],
}

impl TokensMade {
    fn seen_by(&self, viewer: Viewer) -> Option<Self> {
        let count = |side: SideId| if viewer.knows(Audience::Only(side)) { self.secret[side.index()] } else { 0 };
        Some(Self { public: self.public, secret: SideId::BOTH.map(count) })
    }
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<TokensMade>("tokens-made").seen_by(TokensMade::seen_by);
    world.init_resource::<TokensMade>();
    watch::plugin(world);
    blast::plugin(world);
    mines::plugin(world);
    bomb::plugin(world);
    molotov::plugin(world);
    bail_out::plugin(world);
}

/// The chance of one entry, on a chart with an entry for each face of a D6.
pub fn chance_of<T: PartialEq>(faces: &[T; 6], sought: T) -> f64 {
    faces.iter().filter(|face| **face == sought).count() as f64 / f64::from(D6)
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
        let id = TokenId { audience, number: *count };
        world.spawn((Token { id, at }, token));
    });
}
