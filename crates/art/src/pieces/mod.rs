//! What lies on the table besides terrain and troops.

use adelante_engine::{TokenView, View};

use crate::shapes::disc;
use crate::{Drawing, Rgba};

/// What troops stand on: the floors of occupied houses, which cover their roofs, the fallen, tokens,
/// and an arrow where units wait to enter.
pub fn under_troops(view: &View) -> Drawing {
    view.scene.tokens.iter().map(token).collect()
}

/// What rises above the troops: flames on burning units, and a flag on each objective.
pub fn over_troops(view: &View) -> Drawing {
    let mut drawing = Drawing::default();
    for objective in &view.scene.objectives {
        if let (Some(place), Some(side)) = (objective.place, objective.holder) {
            drawing
                .fill(disc(view.ground.feature(place).outline.centre(), 0.4), view.scenario.side(side).colour.into());
        }
    }
    drawing
}

/// One token, in its place. [`under_troops`] includes them all.
pub fn token(token: &TokenView) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(disc(token.at, 0.4), Rgba::INK);
    drawing
}
