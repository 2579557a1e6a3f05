//! The command phase: corporals rise, leaders take their posts, and every unit rolls for its points.

pub mod corporals;
pub mod leaders;
pub mod points;

use leaders::has_posts;

use super::movement::drill::Reformed;
use super::prelude::*;

const POSTS: [(Action, Post); 3] =
    [(Action::LeadFromFront, Post::Front), (Action::LeadFromRanks, Post::Ranks), (Action::LeadFromRear, Post::Rear)];

/// A unit's leaders go to another post.
#[derive(Event)]
pub struct TakePost {
    pub unit: UnitId,
    pub post: Post,
}

pub fn plugin(world: &mut World) {
    world.add_observer(take_post);
    points::plugin(world);
}

pub fn offer_posts(unit: &Body) -> Vec<Choice> {
    if !has_posts(unit) {
        return Vec::new();
    }
    POSTS.into_iter().filter(|(_, post)| *post != unit.post).map(|(action, _)| action.button(unit.subject())).collect()
}

pub fn check_post(InRef(order): InRef<Order>) -> Result<TakePost, Objection> {
    let ordered = POSTS.into_iter().find(|(action, _)| action.key() == order.action);
    Ok(TakePost { unit: order.actor()?, post: ordered.map_or(Post::Ranks, |(_, post)| post) })
}

fn take_post(order: On<TakePost>, table: Table, mut commands: RuleCommands) {
    commands.log(&*order);
    commands.entity(table.unit(order.unit).entity).insert(order.post);
    commands.trigger(Reformed { unit: order.unit, formation: None });
}
