//! A world for each side and one for spectators. Each holds only what its viewer may know.

use std::sync::OnceLock;

use super::BattleWorld;
use crate::state::{self, Change};
use crate::{Record, SideId, Viewer};

const VIEWERS: [Viewer; 3] = [Viewer::Side(SideId::First), Viewer::Side(SideId::Second), Viewer::Public];

/// Each is made when it is first asked for, and kept in step from then on.
#[derive(Default)]
pub(super) struct ViewerWorlds([OnceLock<BattleWorld>; VIEWERS.len()]);

impl ViewerWorlds {
    pub fn get<'a>(&'a self, viewer: Viewer, umpire_world: &'a BattleWorld, record: &Record) -> &'a BattleWorld {
        let Some(place) = VIEWERS.iter().position(|known| *known == viewer) else { return umpire_world };
        self.0[place].get_or_init(|| {
            let mut table = umpire_world.empty_copy(record, viewer);
            catch_up(umpire_world, &mut table, viewer);
            table
        })
    }

    pub fn if_made(&self, viewer: Viewer) -> Option<&BattleWorld> {
        self.0[VIEWERS.iter().position(|known| *known == viewer)?].get()
    }

    /// After a step that made these changes.
    pub fn follow(&mut self, umpire_world: &BattleWorld, changes: &[Change]) {
        for (viewer, table) in self.in_use() {
            state::follow(&umpire_world.world, &mut table.world, viewer, changes);
            refresh_caches(umpire_world, table);
        }
    }

    /// After the umpire's world has been put back to another state.
    pub fn catch_up(&mut self, umpire_world: &BattleWorld) {
        for (viewer, table) in self.in_use() {
            catch_up(umpire_world, table, viewer);
        }
    }

    fn in_use(&mut self) -> impl Iterator<Item = (Viewer, &mut BattleWorld)> {
        VIEWERS.into_iter().zip(&mut self.0).filter_map(|(viewer, table)| Some((viewer, table.get_mut()?)))
    }
}

/// A world for one viewer at a time, which is brought up to date only when it is asked for.
#[derive(Default)]
pub(super) struct SpareWorld(Option<(Viewer, BattleWorld)>);

impl SpareWorld {
    pub fn caught_up(&mut self, viewer: Viewer, umpire_world: &BattleWorld, record: &Record) -> &mut BattleWorld {
        self.0.take_if(|(other, _)| *other != viewer);
        let (_, table) = self.0.get_or_insert_with(|| (viewer, umpire_world.empty_copy(record, viewer)));
        catch_up(umpire_world, table, viewer);
        table
    }
}

fn catch_up(umpire_world: &BattleWorld, table: &mut BattleWorld, viewer: Viewer) {
    state::catch_up(&umpire_world.world, &mut table.world, viewer);
    refresh_caches(umpire_world, table);
}

fn refresh_caches(umpire_world: &BattleWorld, table: &mut BattleWorld) {
    table.runner.clear_caches();
    table.runner.follow_amendments(&mut table.world).expect("the umpire's world has the same amendments");
    table.runner.share_caches(&umpire_world.world, &mut table.world);
}
