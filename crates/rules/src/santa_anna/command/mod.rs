//! The command phase: corporals rise, leaders take their posts, and every unit rolls for its points.

mod rating;

use adelante_engine::Modifier;
use adelante_engine::components::Leader;
pub use rating::Rating;

use super::morale::rally::{self, Rallied};
use super::movement::drill::Reformed;
use super::prelude::*;
use super::table::{BURNING, FORT};

#[derive(Event)]
struct Posted(Entity, Post);

#[derive(Event)]
struct CommandRoll(UnitId);

pub fn plugin(world: &mut World) {
    world.add_observer(|posted: On<Posted>, mut commands: Commands| _ = commands.entity(posted.0).insert(posted.1));
    world.add_observer(roll);
}

/// A corporal steps into each empty leader's place, while there are corporals and men to spare.
pub fn raise_corporals(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    for troop in table.troops.iter().filter(|troop| troop.is_present()) {
        let candidates = troop.profile.posts.iter().flat_map(|(company, posts)| {
            let filled = troop.officers.iter().filter(|(figure, _)| troop.company_of(*figure) == *company).count();
            let men =
                troop.men.iter().rev().filter(move |man| !man.is_leader && troop.company_of(man.entity) == *company);
            men.take(posts.saturating_sub(filled))
        });
        for man in candidates.take(troop.corporals) {
            let rating = table.charts.command.corporal;
            hand.commands
                .entity(man.entity)
                .insert((Leader, Officer { name: "Corporal".into(), rating, is_untried: true }));
            hand.change(troop.entity, |corporals: &mut Corporals| corporals.0 -= 1);
            hand.tell(
                Rule::Leaders.says(format!("A corporal of {} took over, as {rating}.", troop.name)).by(troop.side),
            );
        }
    }
}

pub fn offer(troop: &Troop) -> Vec<Choice> {
    let posts = [
        (Post::Front, Action::LeadFromFront, "Lead from the front", "Twice the dice, but each hit may take a leader."),
        (Post::Ranks, Action::LeadFromRanks, "Lead from the ranks", "The usual dice, and the same risk as the men."),
        (Post::Rear, Action::LeadFromRear, "Lead from behind", "Half the dice, and the leaders are hit last."),
    ];
    let others = posts.into_iter().filter(|(post, ..)| troop.is_present() && troop.has_posts() && *post != troop.post);
    others
        .map(|(_, action, label, help)| action.button(troop.subject(), label, help))
        .chain(rally::offer_order(troop))
        .collect()
}

pub fn check_post(table: &Table, troop: &Troop, post: Post) -> Ruling {
    let place = match post {
        Post::Front => "the front",
        Post::Ranks => "the ranks",
        Post::Rear => "behind",
    };
    let (dice, terms) = (troop.command_dice(post), Terms::of(table, troop, post));
    let mut preview = Preview::new(format!("{}: lead from {place}", troop.name));
    preview.line("Dice", dice.in_words(), Rule::CommandDice.key());
    terms.bonuses.iter().for_each(|bonus| preview.line(bonus.to_string(), "", Rule::CommandDice.key()));
    terms.scalings().for_each(|scaling| preview.line(scaling, "", Rule::CommandDice.key()));
    let mut chances = vec![0.0; terms.points(dice.dice()) + 1];
    for (sixes, chance) in adelante_engine::chance::sixes(dice.white).into_iter().enumerate() {
        chances[terms.points(sixes + dice.red)] += chance;
    }
    preview.distribution = Some(adelante_engine::Distribution { noun: "point", chances });
    let told = Told(Rule::Leaders.says(format!("{}: now led from {place}.", troop.name)).by(troop.side));
    Ok(Checked::new(preview).then(Posted(troop.entity, post)).then(Reformed(troop.id, None)).then(told))
}

/// What turns a unit's sixes into its points.
struct Terms {
    bonuses: Vec<Modifier>,
    doubled_for: Option<&'static str>,
    quartered_for: Option<&'static str>,
}

impl Terms {
    fn of(table: &Table, troop: &Troop, post: Post) -> Self {
        let first = |reasons: &[(bool, &'static str)]| those_that_hold(reasons.iter().copied()).next();
        let is_close = troop.is_formed() && troop.is_body_of_men();
        let bonuses =
            [(troop.is.has_colours, "colours"), (is_close, "close order"), (troop.is.has_won_melee, "won a melee")];
        let bonuses = those_that_hold(bonuses).map(|reason| Modifier::new(reason, 1));
        let is_secure = table.field.side(troop.side).areas.get(FORT).is_some_and(|fort| {
            fort.contains(troop.centre())
                && !table.enemies_of(troop.side).flat_map(|enemy| enemy.bases()).any(|base| fort.contains(base.at()))
        });
        let carries_colours = post == Post::Front && troop.has_posts() && troop.is.has_colours;
        let doubled = [
            (troop.house.is_some(), "in a building"),
            (is_secure, "in a secure fort"),
            (carries_colours, "colours in front"),
        ];
        let is_burning = troop.house.is_some() && table.is_in_area(BURNING, troop);
        Self {
            bonuses: bonuses.collect(),
            doubled_for: first(&doubled),
            quartered_for: troop.dismayed.map(Dismayed::cause).or(first(&[(is_burning, "building on fire")])),
        }
    }

    fn points(&self, sixes: usize) -> usize {
        let doubled = (sixes + self.bonuses.len()) * if self.doubled_for.is_some() { 2 } else { 1 };
        if self.quartered_for.is_some() { doubled / 4 } else { doubled }
    }

    fn scalings(&self) -> impl Iterator<Item = String> {
        self.doubled_for
            .map(|reason| format!("× 2 {reason}"))
            .into_iter()
            .chain(self.quartered_for.map(|reason| format!("× ¼ {reason}")))
    }
}

pub fn roll_all(umpire: Umpire, mut commands: Commands) {
    for troop in umpire.table().troops.iter().filter(|troop| troop.is_present()) {
        commands.trigger(CommandRoll(troop.id));
    }
}

fn roll(roll: On<CommandRoll>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(roll.0);
    let (dice, terms) = (troop.command_dice(troop.post), Terms::of(&table, troop, troop.post));
    let faces = hand.dice.roll_many(dice.white, 6);
    let count = terms.points(faces.iter().filter(|face| **face == 6).count() + dice.red);
    hand.commands.entity(troop.entity).insert(Points { count, red: dice.red }).remove::<(WonMelee, Dismayed)>();

    let red = (dice.red > 0).then(|| Modifier::new("red", dice.red as i32));
    let needed = ["sixes count".to_owned()].into_iter().chain(terms.scalings()).collect::<Vec<_>>().join(", ");
    let record = Roll::new("Command", 6, &faces, |face| face == 6)
        .needing(needed)
        .modified(red.into_iter().chain(terms.bonuses).collect());
    hand.tell(
        Rule::CommandDice
            .says(format!("{}: {}.", troop.name, counted(count, "point")))
            .by(troop.side)
            .rolling([record]),
    );

    // New corporals are the lowest rated, so the last white dice are theirs.
    let untried = troop.top_leaders().filter(|(_, officer)| officer.is_untried);
    for ((figure, officer), face) in untried.zip(faces.iter().rev()) {
        let rating = Rating { red: officer.rating.red + usize::from(*face == 6), ..officer.rating };
        hand.commands.entity(*figure).insert(Officer { rating, is_untried: false, name: officer.name.clone() });
        if *face == 6 {
            hand.tell(Rule::Leaders.says(format!("The corporal of {} rose to {rating}.", troop.name)).by(troop.side));
        }
    }
    if troop.is.rallying {
        hand.commands.trigger(Rallied(troop.id));
    }
}
