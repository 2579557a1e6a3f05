//! The animation: beats of marching, then fire, then its cost.

mod beats;
mod camera;
mod direction;
mod palette;
mod reel;
mod tween;

use adelante_art::{self as art, Action, Activity, Drawing};
use adelante_engine::{Event, Happening};
use adelante_story::{Chronicle, Fortunes, Journey, SET_UP, firer_in};

use crate::Error;
use crate::battlefield::colour;
use crate::typeset::Typesetter;
use camera::{Camera, STYLE, Shot};
use direction::Beat;
use palette::ColourCounts;
use reel::Reel;

/// Times are in hundredths of a second, as GIF counts them.
const FRAME_TIME: u16 = 14;
const OPENING_TIME: u16 = 400;
const CLOSING_TIME: u16 = 600;
/// How far the fastest unit goes in one frame, in inches.
const STRIDE: f64 = 2.5;
/// The most frames that a march takes, from afar and close up. Marching is most of a file's size.
const STRIDES: [f64; 2] = [2.0, 3.0];
/// The moments of a volley, a blast and a melee that are shown close up, in seconds from its start.
const VOLLEY: [f64; 2] = [0.15, 0.6];
const BLAST: [f64; 3] = [0.15, 0.5, 1.4];
const BLOWS: [f64; 2] = [0.2, 0.5];

pub fn film(
    chronicle: &Chronicle,
    fortunes: &Fortunes,
    title: &str,
    typesetter: &Typesetter,
    width: u32,
) -> Result<Vec<u8>, Error> {
    let first = &chronicle.ends[0];
    let last = &chronicle.ends[chronicle.ends.len() - 1];
    let whole_table = art::table_bounds(&first.ground);
    let mut camera = Camera::new(first, title, typesetter, width)?;
    let beats = direction::direct(chronicle, fortunes, camera.shape())?;
    let opening = Shot::still(first, SET_UP, &first.scenario.briefing);
    let result = last.result();
    let turn = &chronicle.turns[chronicle.turns.len() - 1].title;
    let reason = last.outcome.as_ref().map_or("The battle is not over.", |outcome| &outcome.reason);
    let closing = Shot { banner: result.as_deref(), ..Shot::still(last, turn, reason) };

    // One palette serves every frame, so it is mixed from a few that between them have every colour.
    let mut counts = ColourCounts::default();
    [&closing, &opening].into_iter().for_each(|shot| counts.count(camera.take(shot)));
    let has_blast = |beat: &&Beat| beat.events.iter().any(|event| beats::is_blast(&event.happening));
    for beat in beats.iter().filter(|beat| beat.is_close_up).take(2).chain(beats.iter().find(has_blast)) {
        camera.aim(beat.part);
        let signs = [
            trails(beat, 1.0, &camera),
            aftermath(beat, &camera),
            volleys(beat, VOLLEY[0], &camera),
            blasts(beat, BLAST[0], &camera),
        ];
        let shot = Shot { over: signs.into_iter().collect(), ..Shot::still(&beat.after, beat.turn, &beat.caption) };
        counts.count(camera.take(&shot));
    }

    let mut reel = Reel::new(camera.size(), counts.palette())?;
    camera.aim(whole_table);
    reel.add(camera.take(&opening), OPENING_TIME)?;
    beats.iter().try_for_each(|beat| play(beat, &mut camera, &mut reel))?;
    camera.aim(whole_table);
    reel.add(camera.take(&closing), CLOSING_TIME)?;
    reel.finish()
}

/// The caption comes with the last frame, so that it does not tell what is yet to be seen.
fn play(beat: &Beat, camera: &mut Camera, reel: &mut Reel) -> Result<(), Error> {
    camera.aim(beat.part);
    let frame_time = if beat.is_close_up { FRAME_TIME * 2 } else { FRAME_TIME };
    let march = tween::March::new(beat.events, &beat.before, &beat.after);
    let strides = (march.longest() / STRIDE).ceil().min(STRIDES[usize::from(beat.is_close_up)]) as u32;
    let arrived = march.table(1.0);
    let still = || Shot::still(&beat.before, beat.turn, "");
    let labels = [&beat.before, &arrived].map(|view| camera.labels(view));
    // The last stride is left to the frames that follow, which have everyone where he arrives.
    for share in (1..strides).map(|stride| f64::from(stride) / f64::from(strides)) {
        let troops = march.table(share);
        let labels = march.labels(&labels, share);
        let doing = march.units().map(|unit| (unit, Activity::Marching)).collect();
        let shot = Shot { troops: Some((&troops, labels)), doing, under: trails(beat, share, camera), ..still() };
        reel.add(camera.take(&shot), frame_time)?;
    }
    let mut moments = vec![Drawing::from_iter([volleys(beat, VOLLEY[1], camera), blasts(beat, BLAST[1], camera)])];
    if beat.is_close_up {
        moments = VOLLEY.map(|age| volleys(beat, age, camera)).into();
        moments.extend(BLOWS.map(|age| blows(beat, age, camera)));
        moments.extend(BLAST.map(|age| blasts(beat, age, camera)));
    }
    let fighting = beat.fighting.iter().map(|unit| (*unit, Activity::Fighting));
    let doing: Vec<_> =
        fighting.chain(beat.events.iter().filter_map(firer_in).map(|unit| (unit, Activity::Firing))).collect();
    for over in moments.into_iter().filter(|drawing| !drawing.is_empty()) {
        let troops = Some((&arrived, labels[1].clone()));
        let shot = Shot { troops, doing: doing.clone(), under: trails(beat, 1.0, camera), over, ..still() };
        reel.add(camera.take(&shot), frame_time)?;
    }
    let after = Shot::still(&beat.after, beat.turn, &beat.caption);
    let shot = Shot { doing, under: trails(beat, 1.0, camera), over: aftermath(beat, camera), ..after };
    reel.add(camera.take(&shot), beat.pause())
}

fn blows(beat: &Beat, age: f64, camera: &Camera) -> Drawing {
    let places = beat.events.iter().flat_map(|event| &event.duels).map(|duel| duel.at[0].midpoint(duel.at[1]));
    Action::Clash(places.collect()).drawing(age, STYLE, camera.pixels_per_inch)
}

fn trails(beat: &Beat, share: f64, camera: &Camera) -> Drawing {
    let trail = |event: &Event| {
        let journey = Journey::of(event).filter(|journey| journey.path.length() >= 2.0)?;
        let colour = colour(&beat.before, beat.before.unit(journey.unit)?.side);
        let path = journey.path.truncated(journey.path.length() * share);
        Some(art::march(&path, colour, journey.is_forced, camera.pixels_per_inch * 1.3).faded(0.8))
    };
    beat.events.iter().filter_map(trail).collect()
}

fn volleys(beat: &Beat, age: f64, camera: &Camera) -> Drawing {
    let flight = |event: &Event| match &event.happening {
        Happening::Fired { lines, .. } => Action::Volley(lines.clone()).drawing(age, STYLE, camera.pixels_per_inch),
        _ => Drawing::default(),
    };
    beat.events.iter().map(flight).collect()
}

fn blasts(beat: &Beat, age: f64, camera: &Camera) -> Drawing {
    let burst = |event: &Event| match event.happening {
        Happening::Blast { centre, radius } => {
            Action::Blast(centre, radius).drawing(age, STYLE, camera.pixels_per_inch)
        }
        _ => Drawing::default(),
    };
    beat.events.iter().map(burst).collect()
}

/// The shots that hit, and those who fell.
fn aftermath(beat: &Beat, camera: &Camera) -> Drawing {
    let sign = |event: &Event| match (&event.happening, event.side) {
        (Happening::Fired { lines, hits: hits @ 1.., .. }, Some(side)) => {
            art::volley(lines, *hits, colour(&beat.after, side), camera.pixels_per_inch)
        }
        (lost @ Happening::Lost { .. }, _) => art::happening(lost, STYLE, camera.pixels_per_inch).faded(0.8),
        _ => Drawing::default(),
    };
    beat.events.iter().map(sign).collect()
}
