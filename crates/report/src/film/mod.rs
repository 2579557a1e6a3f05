//! The animation: each turn in a few beats of marching, then fire, then its cost.

mod beats;
mod camera;
mod palette;
mod reel;
mod tween;

use adelante_art::{self as art, Action, Activity, Drawing};
use adelante_engine::{Happening, View};

use crate::Error;
use crate::battlefield::colour;
use crate::chronicle::{Chronicle, Entry, SET_UP};
use crate::story::Stretch;
use crate::typeset::Typesetter;
use camera::{Camera, STYLE, Shot};
use palette::ColourCounts;
use reel::Reel;

/// Times are in hundredths of a second, as GIF counts them.
const FRAME_TIME: u16 = 8;
const OPENING_TIME: u16 = 300;
const CLOSING_TIME: u16 = 600;
/// How far the fastest unit goes in one frame, in inches, and the most frames that a march takes.
const STRIDE: f64 = 1.7;
const MAX_STRIDES: usize = 8;
/// Marching is most of a file's size, so a long battle takes longer strides to keep to about this many.
const ALL_STRIDES: usize = 110;
/// The moments of a volley and of a blast that are shown, in seconds from its start.
const VOLLEY: [f64; 2] = [0.15, 0.6];
const BLAST: [f64; 4] = [0.12, 0.3, 0.7, 1.5];

/// Some events that are shown at once.
struct Beat<'a> {
    turn: &'a str,
    entries: &'a [Entry],
    before: &'a View,
    after: &'a View,
    caption: String,
    /// How long its last frame stays.
    pause: u16,
}

pub fn film(chronicle: &Chronicle, typesetter: &Typesetter, width: u32) -> Result<Vec<u8>, Error> {
    let spans = chronicle.turns.iter().skip(1).flat_map(|turn| {
        beats::cut(&chronicle.entries, turn.entries.clone()).into_iter().map(move |span| (turn, span))
    });
    let spans: Vec<_> = spans.collect();
    let cuts = [chronicle.turns[0].entries.end].into_iter().chain(spans.iter().map(|(_, span)| span.end));
    let tables = cuts.map(|cut| chronicle.table(cut)).collect::<Result<Vec<_>, _>>()?;
    let beats = spans.iter().zip(tables.windows(2)).map(|((turn, span), pair)| {
        let entries = &chronicle.entries[span.clone()];
        let before = &pair[0];
        let after = &pair[1];
        let story = Stretch { entries, before, after }.story(1);
        let (caption, weight) = story.into_iter().next().map_or((String::new(), 0.0), |it| (it.text, it.weight));
        Beat { turn: &turn.title, entries, before, after, caption, pause: (30.0 + 22.0 * weight).min(220.0) as u16 }
    });
    let beats: Vec<Beat> = beats.collect();

    let first = &tables[0];
    let last = &tables[tables.len() - 1];
    let mut camera = Camera::new(first, typesetter, width)?;
    let opening = Shot::still(first, SET_UP, &first.scenario.briefing);
    let result = last.result();
    let turn = &chronicle.turns[chronicle.turns.len() - 1].title;
    let reason = last.outcome.as_ref().map_or("The battle is not over.", |outcome| &outcome.reason);
    let closing = Shot { banner: result.as_deref(), ..Shot::still(last, turn, reason) };

    // One palette serves every frame, so it is mixed from a few that between them have every colour.
    let mut counts = ColourCounts::default();
    [&closing, &opening].into_iter().for_each(|shot| counts.count(camera.take(shot)));
    let has_blast = |beat: &&Beat| beat.entries.iter().any(|entry| beats::is_blast(&entry.event.happening));
    for beat in beats.iter().step_by(beats.len() / 4 + 1).chain(beats.iter().find(has_blast)) {
        let signs = [
            trails(beat, 1.0, &camera),
            aftermath(beat, &camera),
            volleys(beat, VOLLEY[0], &camera),
            blasts(beat, BLAST[0], &camera),
        ];
        let shot = Shot { over: signs.into_iter().collect(), ..Shot::still(beat.after, beat.turn, &beat.caption) };
        counts.count(camera.take(&shot));
    }

    let mut reel = Reel::new(camera.size(), counts.palette())?;
    reel.add(camera.take(&opening), OPENING_TIME)?;
    let most_strides = (ALL_STRIDES / beats.len().max(1)).clamp(MAX_STRIDES / 2, MAX_STRIDES);
    beats.iter().try_for_each(|beat| play(beat, most_strides, &mut camera, &mut reel))?;
    reel.add(camera.take(&closing), CLOSING_TIME)?;
    reel.finish()
}

fn play(beat: &Beat, most_strides: usize, camera: &mut Camera, reel: &mut Reel) -> Result<(), Error> {
    let march = tween::March::new(beat.entries, beat.before, beat.after);
    let strides = (march.longest() / STRIDE).ceil().min(most_strides as f64) as u32;
    let stride_time = FRAME_TIME + (MAX_STRIDES - most_strides) as u16;
    let arrived = march.table(1.0);
    let still = || Shot::still(beat.before, beat.turn, &beat.caption);
    let labels = [beat.before, &arrived].map(|view| camera.labels(view));
    for share in (1..=strides).map(|stride| f64::from(stride) / f64::from(strides)) {
        let troops = march.table(share);
        let labels = march.labels(&labels, share);
        let doing = march.units().map(|unit| (unit, Activity::Marching)).collect();
        let shot = Shot { troops: Some((&troops, labels)), doing, under: trails(beat, share, camera), ..still() };
        reel.add(camera.take(&shot), stride_time)?;
    }
    let shots = VOLLEY.map(|age| volleys(beat, age, camera));
    let bursts = BLAST.map(|age| blasts(beat, age, camera));
    let firing = || beat.entries.iter().filter_map(Entry::firer).map(|unit| (unit, Activity::Firing)).collect();
    for over in shots.into_iter().chain(bursts).filter(|drawing| !drawing.is_empty()) {
        let troops = Some((&arrived, labels[1].clone()));
        let shot = Shot { troops, doing: firing(), under: trails(beat, 1.0, camera), over, ..still() };
        reel.add(camera.take(&shot), FRAME_TIME + 5)?;
    }
    let shot = Shot { view: beat.after, under: trails(beat, 1.0, camera), over: aftermath(beat, camera), ..still() };
    reel.add(camera.take(&shot), beat.pause)
}

fn trails(beat: &Beat, share: f64, camera: &Camera) -> Drawing {
    let trail = |entry: &Entry| {
        let journey = entry.journey().filter(|journey| journey.path.length() >= 2.0)?;
        let colour = colour(beat.before, beat.before.unit(journey.unit)?.side);
        let path = journey.path.truncated(journey.path.length() * share);
        Some(art::march(&path, colour, journey.is_forced, camera.pixels_per_inch * 1.3).faded(0.8))
    };
    beat.entries.iter().filter_map(trail).collect()
}

fn volleys(beat: &Beat, age: f64, camera: &Camera) -> Drawing {
    let flight = |entry: &Entry| match &entry.event.happening {
        Happening::Fired { lines, .. } => Action::Volley(lines.clone()).drawing(age, STYLE, camera.pixels_per_inch),
        _ => Drawing::default(),
    };
    beat.entries.iter().map(flight).collect()
}

fn blasts(beat: &Beat, age: f64, camera: &Camera) -> Drawing {
    let burst = |entry: &Entry| match entry.event.happening {
        Happening::Blast { centre, radius } => {
            Action::Blast(centre, radius).drawing(age, STYLE, camera.pixels_per_inch)
        }
        _ => Drawing::default(),
    };
    beat.entries.iter().map(burst).collect()
}

/// The shots that hit, and those who fell.
fn aftermath(beat: &Beat, camera: &Camera) -> Drawing {
    let sign = |entry: &Entry| match (&entry.event.happening, entry.event.side) {
        (Happening::Fired { lines, hits: hits @ 1.., .. }, Some(side)) => {
            art::volley(lines, *hits, colour(beat.after, side), camera.pixels_per_inch)
        }
        (lost @ Happening::Lost { .. }, _) => art::happening(lost, STYLE, camera.pixels_per_inch).faded(0.8),
        _ => Drawing::default(),
    };
    beat.entries.iter().map(sign).collect()
}
