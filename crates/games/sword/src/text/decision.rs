//! The prompt, and each choice's label and help.

use adelante_engine::{Decision, FieldKind, Key, Ration, Role, WallKind};
use bevy_ecs::system::SystemParam;

use super::prelude::*;
use crate::charts::MineSize;
use crate::components::Marked;
use crate::keys::{Action, Haul, Trigger};
use crate::rules::capture::touched;
use crate::rules::movement::allowance::Rolled;
use crate::rules::movement::towing::Towing;
use crate::rules::offers::Offers;
use crate::rules::sequence::Stage;
use crate::rules::set_up::{SetUp, Step, Stock, defences};

const WHOLE_TURN: &str = "This takes the whole turn, for the vehicle and the gun.";
const HIDDEN: &str = "The enemy will not see it until it explodes.";
const MOLOTOV: &str = "One man of a foot unit carries it, and neither fires nor fights until he has thrown it.";
const INDIRECT: &str =
    "Pick a spot that a friend can see. The shell scatters along the line of fire, and bursts like a small mine.";
const BOMB_WATCH: &str =
    "After any enemy move that meets these terms, the umpire sends him where he would do most harm.";

/// All that the captions depend on.
#[derive(SystemParam)]
pub struct Captions<'w, 's> {
    table: Table<'w, 's>,
    names: Names<'w>,
    charts: Res<'w, Charts>,
    stage: Res<'w, Stage>,
    set_up: Res<'w, SetUp>,
    profiles: Profiles<'w, 's>,
    towing: Towing<'w, 's>,
    rolled: Marked<'w, 's, Rolled>,
}

pub fn word(InMut(decision): InMut<Decision>, captions: Captions, offers: Offers) {
    let side = decision.side;
    decision.prompt = format!("{} {}", captions.names.side(side), captions.task(&offers, side));
    for choice in &mut decision.choices {
        let Some(action) = Action::from_key(&choice.action) else { continue };
        match choice.subject.unit() {
            Some(unit) => captions.for_unit(choice, action, captions.profiles.of(captions.table.unit(unit))),
            None => captions.for_side(choice, action, captions.set_up.stock(side)),
        }
        choice.role = captions.role(action, side);
        label_options(choice);
    }
}

impl Captions<'_, '_> {
    fn task(&self, offers: &Offers, side: SideId) -> String {
        let task = match (*self.stage, self.set_up.step()) {
            (Stage::SetUp, Some(Step::Cards(_, unit))) => {
                let walls = counted(self.charts.defences.starting_walls.into(), "tall wall");
                let unit = self.names.unit(unit);
                return format!("sets up: keep the {walls} of {unit}, or trade them for one more card?");
            }
            (Stage::SetUp, Some(Step::OrderOfMarch(_))) => {
                "sets up: choose the order in which your units will march on."
            }
            (Stage::SetUp, _) if self.set_up.stock(side).is_empty() => {
                "sets up: drag your units into place, then press Ready."
            }
            (Stage::SetUp, _) => "sets up: place your defences and drag your units into place, then press Ready.",
            (Stage::Claim, _) => "holds every objective: take the victory, or play on to make it total.",
            _ if let Some(unit) = offers.must_move_first(&self.table, side) => {
                return format!("moves: the dice are down, so move {}.", self.names.unit(unit));
            }
            (Stage::Move, _) => "moves: pick a unit.",
            _ => "fires: pick a unit.",
        };
        task.into()
    }

    fn role(&self, action: Action, side: SideId) -> Role {
        match action {
            // A shot costs nothing.
            Action::Fire => Role::Fire { min_chance: 0.0 },
            Action::BuildShortWall | Action::BuildTallWall | Action::BuildWorks => {
                Role::Lay(self.charts.defences.wall_length)
            }
            Action::TakeBack => Role::PickUp(defences::laid_pieces(self.set_up.stock(side))),
            _ => Role::Other,
        }
    }

    fn for_unit(&self, choice: &mut Choice, action: Action, troop: Troop) {
        let table = &self.table;
        let naming = |verb: &str, other: Option<UnitId>| {
            other.map_or(verb.into(), |it| format!("{verb} {}", self.names.unit(it)))
        };
        match action {
            Action::Deploy => adelante_tabletop::text::set_up::caption(choice),
            Action::Move if troop.arm == Arm::Vehicle => {
                choice.caption("Move", "It drives towards the spot, as far as it can this turn.")
            }
            Action::Move if self.rolled.contains(troop.entity) => {
                choice.caption("Move", "It goes towards the spot, as far as its roll allows.")
            }
            Action::Pivot if troop.moves_by_hand() => {
                choice.caption("Pivot", "Pick where it should point. It may still fire this turn.")
            }
            Action::Limber => choice.caption(naming("Limber", self.towing.gun_to_hitch(table, troop.body)), WHOLE_TURN),
            Action::Unlimber => {
                choice.caption(naming("Unlimber", table.tow_of(troop.body).map(|gun| gun.id)), WHOLE_TURN)
            }
            Action::Leave if troop.own_exit().is_none() => {
                choice.caption("Give chase", "It leaves for good, and takes what escaped.")
            }
            Action::Recrew => {
                let help = "Its leader and a few men spend the turn taking it over. The unit is then leaderless.";
                choice.caption(naming("Crew", touched(table, troop.body).first().map(|prize| prize.id)), help);
            }
            Action::Hold => {
                let label = if *self.stage == Stage::Move { "Stay here" } else { "Hold fire" };
                choice.caption(label, "It does nothing, and uses this go.");
            }
            _ => usual_caption(choice, action),
        }
    }

    fn for_side(&self, choice: &mut Choice, action: Action, stock: &Stock) {
        usual_caption(choice, action);
        let in_stock = match action {
            Action::BuildTallWall => Some(stock.walls_of(WallKind::Tall)),
            Action::BuildWorks => Some(stock.walls_of(WallKind::Works)),
            Action::BuildShortWall => Some(stock.walls_of(WallKind::Short)),
            Action::LayLargeMine => Some(stock.mines_of(MineSize::Large)),
            Action::LaySmallMine => Some(stock.mines_of(MineSize::Small)),
            Action::Promote => Some(stock.promotions_left()),
            Action::GiveMolotov => Some(stock.molotovs),
            _ => None,
        };
        if let Some(count) = in_stock {
            choice.ration = Some(Ration { left: count, shortage: "You have no more of those.".into() });
            choice.label += &format!(" ({count})");
        }

        match action {
            Action::Ready if matches!(self.set_up.step(), Some(Step::OrderOfMarch(_))) => {
                choice.caption("Keep the usual order", "March in the scenario's own order.")
            }
            Action::HoldAll if *self.stage == Stage::Fire => choice.label = "All hold fire".into(),
            Action::PlayOn => choice.answers = Some("With a victory in hand"),
            _ => {}
        }
    }
}

fn usual_caption(choice: &mut Choice, action: Action) {
    let (label, help) = match action {
        Action::KeepWalls => ("Keep the walls", "It keeps them, and draws D6 cards."),
        Action::TradeWalls => ("Trade for a card", "It gives them up, and draws D6 + 1 cards."),
        Action::BuildShortWall => ("Short wall", "A little cover, and a help in a melee."),
        Action::BuildTallWall => ("Tall wall", "Loopholed. Good cover, and nobody can charge through it."),
        Action::BuildWorks => ("Works", "The best cover from bullets, and a help in a melee."),
        Action::LayLargeMine => ("Large mine", HIDDEN),
        Action::LaySmallMine => ("Small mine", HIDDEN),
        Action::Promote => ("Promote", "A foot unit rises one class."),
        Action::GiveMolotov => ("Give Molotov", MOLOTOV),
        Action::TakeBack => ("Take back", "Pick up a wall or a mine, to place it again."),
        Action::OrderOfMarch => ("March in this order", "Units enter one by one, as your cards come up."),
        Action::Ready => ("Ready", "Finish setting up."),
        Action::Move => ("Move", "It rolls its dice, and goes as far towards the spot as they allow."),
        Action::RollFirst => ("Roll first", "See the dice, then choose the path."),
        Action::Charge => ("Charge", "It rolls an extra die and runs at the enemy. It does not fire this turn."),
        Action::Pivot => ("Pivot", "Drag towards where it should point. It may still fire this turn."),
        Action::Climb => ("Climb the wall", "It spends its whole move getting over the tall wall beside it."),
        Action::Dismount => ("Dismount", "It spends its move getting down. It then fires, climbs and fights as foot."),
        Action::Mount => ("Mount", "It spends its move getting back into the saddle."),
        Action::Withdraw => (
            "Withdraw for replacements",
            "It leaves the table to take in replacements, and marches on again from next turn.",
        ),
        Action::Leave => ("Run for the exit", "It drives for its exit, and leaves."),
        Action::ClearWreck => ("Clear the wreck", "It spends its move shoving it aside."),
        Action::BailOut => ("Bail out", "The crew takes to its feet with pistols, and any gun in tow is unlimbered."),
        Action::Fire => {
            ("Fire", "It fires at the target where it stands, or else at the best point of this turn's move.")
        }
        Action::FireAtMove => (
            "Fire along its move",
            "Catch a vehicle, or men who have gone out of your reach, at any point of this turn's move.",
        ),
        Action::Bombard => {
            ("Shell a wall or house", "One D10. A hit takes out a length of wall, or counts towards levelling a house.")
        }
        Action::FireIndirect => ("Fire indirectly", INDIRECT),
        Action::ThrowAtVehicle => ("Molotov at a vehicle", "It always hits. The rest may still fire."),
        Action::ThrowAtRoad => ("Molotov on a road", "It closes the road for D6 turns. The rest may still fire."),
        Action::CallMine => ("Set it off", "Roll for its fuse. This is free, and cannot be taken back."),
        Action::WatchMine => {
            ("Give standing order", "The umpire calls it for you after any enemy move that meets these terms.")
        }
        Action::SendBomb => (
            "Send the human bomb",
            "He appears on the enemy's road and blows himself up. This is free, and he is spent either way.",
        ),
        Action::WatchBomb => ("Bomb's standing order", BOMB_WATCH),
        Action::HoldAll => ("All hold", "Nobody else acts in this phase."),
        Action::ClaimVictory => ("Take the victory", "The battle ends now."),
        Action::PlayOn => {
            ("Play on", "Go on for the captures that would make it total. You must still hold every place at the end.")
        }
        // These depend on their unit.
        Action::Deploy | Action::Limber | Action::Unlimber | Action::Recrew | Action::Hold => return,
    };
    choice.caption(label, help);
}

fn label_options(choice: &mut Choice) {
    for field in &mut choice.fields {
        let FieldKind::Option { options, .. } = &mut field.kind else { continue };
        for (option, label) in options {
            if let Some(words) = option_label(option) {
                *label = words.into();
            }
        }
    }
}

fn option_label(option: &Key) -> Option<&'static str> {
    Some(match Haul::from_key(option) {
        Some(Haul::MoveAndFire) => "Move and fire",
        Some(Haul::MoveOnly) => "Move only",
        None => match Trigger::from_key(option)? {
            Trigger::Never => "Only my word",
            Trigger::Either => "Men or a vehicle",
            Trigger::Figures => "Men",
            Trigger::Vehicle => "A vehicle",
        },
    })
}
