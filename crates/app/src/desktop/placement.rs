//! The window's first size and place, and keeping it when its monitor goes.

use adelante_ui::preferences::Scale;
use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor};

const PREFERRED_SIZE: Vec2 = Vec2::new(1600.0, 900.0);
/// What a title bar and panels may take of a monitor. Only the window manager knows how much they do.
const DESKTOP_MARGIN: Vec2 = Vec2::new(100.0, 130.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit_to_monitor).add_observer(outlive_monitor);
}

/// Opens at the preferred size, or else maximised if the smallest monitor may lack the room.
fn fit_to_monitor(monitors: Query<&Monitor>, mut window: Single<&mut Window>, mut is_done: Local<bool>) {
    let sizes = monitors.iter().map(|monitor| monitor.physical_size().as_vec2() / monitor.scale_factor as f32);
    let Some(room) = sizes.reduce(Vec2::min) else { return };
    if std::mem::replace(&mut *is_done, true) {
        return;
    }
    let preferred = PREFERRED_SIZE * Scale::Automatic.factor(room.to_array());
    // With no window manager to maximise it, this is the size that it keeps.
    let size = preferred.min(room);
    window.resolution.set(size.x, size.y);
    if (preferred + DESKTOP_MARGIN).cmple(room).all() {
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    } else {
        window.set_maximized(true);
    }
}

/// Bevy despawns a window with the monitor that it is on, as when a cable is pulled or a lid is shut.
fn outlive_monitor(placed: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(placed.entity).try_remove::<OnMonitor>();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_stays_when_its_monitor_is_unplugged() {
        let mut app = App::new();
        let world = app.add_plugins(plugin).world_mut();
        let monitor = world.spawn_empty().id();
        let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
        world.flush();
        world.despawn(monitor);
        assert!(world.get::<Window>(window).is_some());
    }
}
