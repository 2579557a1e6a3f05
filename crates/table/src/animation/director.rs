//! Taking the camera to the action, unless the player is steering it.

use adelante_geometry::Inches;
use adelante_play::{Game, OrderInput};
use adelante_ui::frame::UpdateSet;
use adelante_ui::preferences::Preferences;
use bevy::prelude::*;

use super::LONGEST_FRAME;
use crate::playback::{Playback, Scene};
use crate::shown::table_is_shown;
use crate::viewport::{Framing, Viewport};

pub fn plugin(app: &mut App) {
    app.init_resource::<Director>();
    app.add_systems(Update, direct.after(super::follow).before(UpdateSet::Table).run_if(table_is_shown));
}

/// In seconds: one move of the camera, and how long it is left alone after the player has moved it.
const GLIDE: f64 = 0.5;
const HANDS_OFF: f64 = 6.0;
/// The ground that is kept in sight round the action, and how close a spectator is brought to a great moment.
const SURROUNDINGS: Inches = 5.0;
const CLOSE_UP: f64 = 2.2;

#[derive(Resource, Default)]
pub struct Director {
    glide: Option<Glide>,
    /// Where the camera was left. Any other framing is the player's doing.
    left_at: Option<Framing>,
    steered_at: Option<f64>,
    /// The end of the last scene that was framed.
    framed: Option<f64>,
}

struct Glide {
    from: Framing,
    to: Framing,
    share: f64,
}

impl Director {
    /// Events wait for the camera.
    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }
}

fn direct(
    time: Res<Time<Real>>,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    preferences: Res<Preferences>,
    playback: Res<Playback>,
    mut viewport: ResMut<Viewport>,
    mut director: ResMut<Director>,
) {
    let now = time.elapsed_secs_f64();
    if director.left_at.is_some_and(|framing| framing != viewport.framing()) {
        director.steered_at = Some(now);
    }
    let is_steering =
        director.steered_at.is_some_and(|then| now - then < HANDS_OFF) || order_input.draft.is_under_way();
    match playback.timeline().scenes.first().filter(|_| preferences.follows_action && !is_steering) {
        None => (director.glide, director.framed) = (None, None),
        Some(scene) if director.framed.replace(scene.end) != Some(scene.end) => {
            let to = framing_for(scene, &viewport, !game.has_human());
            director.glide = to.map(|to| Glide { from: viewport.framing(), to, share: 0.0 });
        }
        Some(_) => {}
    }
    if let Some(Glide { from, to, share }) = &mut director.glide {
        *share = (*share + time.delta_secs_f64().min(LONGEST_FRAME) / GLIDE).min(1.0);
        viewport.frame(from.towards(*to, *share * *share * (3.0 - 2.0 * *share)));
    }
    director.glide.take_if(|glide| glide.share >= 1.0);
    director.left_at = Some(viewport.framing());
}

/// There is none if the camera is well enough where it is.
fn framing_for(scene: &Scene, viewport: &Viewport, is_watched: bool) -> Option<Framing> {
    let zoom = viewport.framing().zoom;
    let closest = if is_watched && scene.is_great { CLOSE_UP.max(zoom) } else { zoom };
    let wanted = viewport.framing_of(scene.bounds.grown(SURROUNDINGS), closest);
    (wanted.zoom > 1.3 * zoom || !viewport.has_in_sight(scene.bounds)).then_some(wanted)
}

#[cfg(test)]
mod tests {
    use adelante_geometry::{Bounds, Point};

    use super::*;

    const TABLE: Point = Point::new(72.0, 48.0);

    fn melee_at(at: Point) -> Scene {
        Scene { end: 1.0, bounds: Bounds::of([at]).grown(3.0), is_great: true }
    }

    #[test]
    fn a_player_who_sees_the_whole_table_keeps_it_and_a_spectator_is_brought_close() {
        let (scene, viewport) = (melee_at(Point::new(30.0, 20.0)), Viewport::new(TABLE));
        assert_eq!(framing_for(&scene, &viewport, false), None);
        assert_eq!(
            framing_for(&scene, &viewport, true),
            Some(Framing { focus: Point::new(30.0, 20.0), zoom: CLOSE_UP })
        );
    }

    #[test]
    fn action_off_screen_is_brought_into_sight_at_the_players_zoom() {
        let mut viewport = Viewport::new(TABLE);
        viewport.frame(Framing { focus: Point::new(10.0, 10.0), zoom: 3.0 });
        let scene = melee_at(Point::new(66.0, 44.0));
        assert!(!viewport.has_in_sight(scene.bounds));
        viewport.frame(framing_for(&scene, &viewport, false).unwrap());
        assert!(viewport.has_in_sight(scene.bounds) && viewport.framing().zoom == 3.0);
    }
}
