//! The two things that rule systems work with: a survey of the table to read, and a hand to act with.

use std::sync::Arc;

use adelante_engine::components::Token;
use adelante_engine::{Clock, Dice, Event, Ground, Log, Terrain, UnitId};
use bevy_ecs::system::SystemParam;

use super::charts::Charts;
use super::explosives::{Blaze, Crater, HumanBomb, Mine};
use super::field::Field;
use super::movement::Ways;
use super::prelude::*;
use super::sequence::{Go, Stage};
use super::set_up::{SetUp, Stock};
use super::troop::{FigureData, UnitData};
use super::victory::Control;

/// The charts, with the scenario's house rules applied.
#[derive(Resource, Clone)]
pub struct Book(pub Arc<Charts>);

/// Read-only access to the whole battle.
#[derive(SystemParam)]
pub struct Umpire<'w, 's> {
    book: Res<'w, Book>,
    field: Res<'w, Field>,
    terrain: Res<'w, Terrain>,
    ways: Res<'w, Ways>,
    clock: Res<'w, Clock>,
    stage: Res<'w, Stage>,
    go: Option<Res<'w, Go>>,
    set_up: Res<'w, SetUp>,
    control: Res<'w, Control>,
    units: Query<'w, 's, UnitData>,
    figures: Query<'w, 's, FigureData>,
    mines: Query<'w, 's, (Entity, &'static Token, &'static Mine)>,
    blazes: Query<'w, 's, (&'static Token, &'static Blaze)>,
    craters: Query<'w, 's, (&'static Token, &'static Crater)>,
    bombs: Query<'w, 's, (Entity, &'static HumanBomb)>,
}

impl Umpire<'_, '_> {
    /// Surveys the table. Lists are in id order, never in the order of a query.
    pub fn table(&self) -> Table {
        fn sorted<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
            let mut items: Vec<T> = items.collect();
            items.sort_by_key(key);
            items
        }
        Table {
            charts: self.book.0.clone(),
            field: self.field.clone(),
            ground: self.terrain.0.clone(),
            ways: self.ways.clone(),
            turn: self.clock.turn,
            stage: *self.stage,
            go: self.go.as_deref().copied(),
            set_up: self.set_up.clone(),
            control: self.control.clone(),
            troops: sorted(self.units.iter().map(|data| Troop::gather(data, &self.figures)), |troop| troop.id),
            mines: sorted(self.mines.iter().map(|(entity, token, mine)| (entity, *token, *mine)), |mine| mine.1.id),
            blazes: sorted(self.blazes.iter().map(|(token, blaze)| (*token, *blaze)), |blaze| blaze.0.id),
            craters: sorted(self.craters.iter().map(|(token, crater)| (*token, *crater)), |crater| crater.0.id),
            bombs: sorted(self.bombs.iter().map(|(entity, bomb)| (entity, *bomb)), |bomb| bomb.1.side),
        }
    }
}

/// The battle at one moment, copied from its components. Every measurement is a function of this.
pub struct Table {
    pub charts: Arc<Charts>,
    pub field: Field,
    pub ground: Arc<Ground>,
    pub ways: Ways,
    pub turn: u32,
    pub stage: Stage,
    pub go: Option<Go>,
    pub set_up: SetUp,
    pub control: Control,
    /// Indexed by id. Units are never despawned, only marked as gone.
    pub troops: Vec<Troop>,
    pub mines: Vec<(Entity, Token, Mine)>,
    pub blazes: Vec<(Token, Blaze)>,
    pub craters: Vec<(Token, Crater)>,
    pub bombs: Vec<(Entity, HumanBomb)>,
}

impl Table {
    /// A unit that the rules themselves have named.
    pub fn troop(&self, id: UnitId) -> &Troop {
        &self.troops[id.0 as usize]
    }

    /// The unit that an order names, which may not exist.
    pub fn named_in(&self, order: &Order) -> Result<&Troop, Refusal> {
        self.troops.get(order.unit()?.0 as usize).ok_or_else(|| "There is no such unit.".into())
    }

    pub fn army(&self, side: SideId) -> impl Iterator<Item = &Troop> {
        self.troops.iter().filter(move |troop| troop.side == side)
    }

    /// The other side's manned units on the table.
    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = &Troop> {
        self.army(side.enemy()).filter(|troop| troop.is_present())
    }

    pub fn nearest_enemy(&self, side: SideId, point: Point) -> Option<&Troop> {
        least(self.enemies_of(side), |enemy| enemy.gap_to_point(point))
    }

    /// The gun that a vehicle is towing.
    pub fn tow_of(&self, vehicle: &Troop) -> Option<&Troop> {
        self.troops.iter().find(|gun| gun.towed_by == Some(vehicle.id))
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.field.side(side).name
    }

    pub fn stock(&self, side: SideId) -> &Stock {
        &self.set_up.stocks[side.index()]
    }
}

/// What a rule system changes the battle with.
#[derive(SystemParam)]
pub struct Hand<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub dice: ResMut<'w, Dice>,
    log: ResMut<'w, Log>,
}

impl Hand<'_, '_> {
    pub fn tell(&mut self, event: Event) {
        self.log.tell(event);
    }

    /// Rolls dice for which a face up to `highest` counts.
    pub fn roll_up_to(&mut self, label: impl Into<String>, count: usize, sides: u8, highest: u8, verb: &str) -> Roll {
        let faces = self.dice.roll_many(count, sides);
        Roll::new(label, sides, &faces, |face| face <= highest).needing(format!("{verb} on {}", span(1, highest)))
    }

    /// Rolls D6s for which a face from `lowest` up counts.
    pub fn roll_from(&mut self, label: impl Into<String>, count: usize, lowest: u8, verb: &str) -> Roll {
        let faces = self.dice.roll_many(count, 6);
        Roll::new(label, 6, &faces, |face| face >= lowest).needing(format!("{verb} on {}", span(lowest, 6)))
    }

    /// Builds or knocks down terrain, and forgets the routes worked out over it.
    pub fn alter_ground(&mut self, change: impl FnOnce(&mut Ground) + Send + 'static) {
        self.commands.queue(|world: &mut World| {
            world.resource_mut::<Terrain>().alter(change);
            world.insert_resource(Ways::default());
        });
    }
}

/// A run of faces: "1–4", "6".
pub fn span(lowest: u8, highest: u8) -> String {
    match lowest.cmp(&highest) {
        std::cmp::Ordering::Less => format!("{lowest}–{highest}"),
        std::cmp::Ordering::Equal => lowest.to_string(),
        std::cmp::Ordering::Greater => "nothing".into(),
    }
}

/// The chance that a D6 shows `lowest` or more.
pub fn chance_from(lowest: u8) -> f64 {
    f64::from(7 - lowest.clamp(1, 7)) / 6.0
}
