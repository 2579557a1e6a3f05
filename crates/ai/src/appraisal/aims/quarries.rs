//! Goals that name an enemy: attacking it, taking it, or finding it.

use adelante_engine::{Feature, TerrainKind};
use adelante_geometry::{Point, min_by_score};
use adelante_tabletop::goals::AbandonedGun;
use adelante_tabletop::table::Body;
use adelante_tabletop::terrain::doors::door;

use super::{Planner, Purpose};
use crate::appraisal::Force;

/// Troops within so many strides of a prize are its escort.
const ESCORTED_WITHIN: f64 = 1.3;
/// With fewer turns than this in hand, troops wait for nothing.
const TURNS_TO_SPARE: f64 = 3.0;

impl<'a> Planner<'a> {
    /// Attacks a unit, walks up to it if it has nobody to fight for it, or looks for it if it is hidden.
    pub(super) fn go_for(&mut self, quarry: &Body) {
        if quarry.is_concealed {
            return self.search_for(quarry);
        }
        if let Some(gun) = self.goals.abandoned_guns().find(|abandoned| abandoned.gun == quarry.id) {
            return self.fetch(gun);
        }
        let Some(pose) = quarry.pose else { return };
        if quarry.side != self.field.side {
            self.aims.targets.push(pose.at);
            self.aims.quarries.push(quarry.id);
        }
        let has_a_taker = self.aims.errands.iter().any(|errand| errand.purpose == Purpose::Take(quarry.id));
        if (quarry.is_baggage || quarry.is_abandoned())
            && !has_a_taker
            && let Some(taker) = self.nearest_free(pose.at)
        {
            let ground = self.field.ground;
            let nearest_base = min_by_score(quarry.bases().map(|base| base.at()), |at| at.distance(taker.at));
            let to = quarry.house.map(|house| door(ground, ground.feature(house), taker.at)).or(nearest_base);
            self.give(taker.unit, to.unwrap_or(pose.at), Purpose::Take(quarry.id));
            // One unit that dashes in among the escort is only shot down, and the prize taken back.
            let reach = self.field.stride * ESCORTED_WITHIN;
            let is_escorted = self.field.enemy_weight_within(reach, pose.at)
                > self.field.own_weight_within(reach, pose.at).max(taker.weight);
            if let Some(errand) = self.aims.errands.last_mut() {
                errand.is_early = is_escorted && self.field.turns_to_go() > TURNS_TO_SPARE;
            }
        }
    }

    fn nearest_free(&self, at: Point) -> Option<&'a Force<'a>> {
        min_by_score(self.free(), |force| force.at.distance(at))
    }

    fn fetch(&mut self, AbandonedGun { gun, at }: AbandonedGun) {
        self.aims.targets.push(at);
        if let Some(taker) = self.nearest_free(at) {
            self.give(taker.unit, at, Purpose::Take(gun));
        }
    }

    /// Up to half of the army looks in the places where it may be. With none to go by, it looks through the cover in turn.
    fn search_for(&mut self, quarry: &Body) {
        let suspects = self.suspects.iter().flat_map(|suspects| &suspects.0).filter(|it| it.unit == quarry.id);
        let mut places: Vec<Point> = suspects.map(|suspect| suspect.at).collect();
        if places.is_empty() {
            let is_cover = |it: &&Feature| {
                matches!(it.kind, TerrainKind::Wood | TerrainKind::House | TerrainKind::Rough | TerrainKind::Crops)
            };
            let cover: Vec<Point> =
                self.field.ground.features.iter().filter(is_cover).map(|it| it.outline.centre()).collect();
            let next = self.field.turn() as usize / TURNS_TO_SPARE as usize % cover.len().max(1);
            return self.aims.targets.push(cover.get(next).copied().unwrap_or_else(|| self.field.enemy_source()));
        }
        let from = self.field.main_body();
        places.sort_by(|one, other| one.distance(from).total_cmp(&other.distance(from)));
        self.aims.targets.extend(places.first());
        for at in places.into_iter().take(self.field.friends.len().div_ceil(2)) {
            if let Some(scout) = self.nearest_free(at) {
                let house = self.field.ground.find(TerrainKind::House, at);
                self.give(
                    scout.unit,
                    house.map_or(at, |house| door(self.field.ground, house, scout.at)),
                    Purpose::Search,
                );
            }
        }
    }
}
