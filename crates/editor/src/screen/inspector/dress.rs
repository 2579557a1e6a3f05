//! Uniforms and colours.

use adelante_art::Uniform;
use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Colour, Dress, Flag, Hat, UnitView, View};
use adelante_ui::{probe, theme, widgets};
use bevy_egui::egui::{CursorIcon, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::fields;
use crate::model::dress_of;

pub const SIDES: [u32; 8] = [0x2f5f9f, 0xb03f30, 0x3d7a4a, 0x6f747c, 0xc08a1e, 0x6b4a8f, 0x2b7f86, 0x7a5232];
const COATS: [u32; 16] = [
    0x1f2c52, 0x27365f, 0x7fa3cf, 0x2f6a3f, 0xb8352b, 0xe6dfcc, 0x8c9099, 0x1d1d22, //
    0x1d2748, 0x59626b, 0x5f7266, 0x8d8a6a, 0x8a7a5c, 0xa5804f, 0x8a6a45, 0x4a4038,
];
const HATS: [u32; 16] = [
    0x1d1d22, 0x1f2c52, 0xb8352b, 0xa32b24, 0xd5a436, 0xd9b23a, 0x2f6a3f, 0xf1ede0, //
    0x302c28, 0x4a3a2a, 0x7d2620, 0x8c9099, 0x7fa3cf, 0xdcb95c, 0xd8c9a0, 0xe2d3a2,
];
const TROUSERS: [u32; 8] = [0xe9e3d2, 0x86a6cf, 0xb8352b, 0x27365f, 0x8a8d94, 0xb8a888, 0x6b5843, 0x3e4248];
const BRIGHTS: [u32; 8] = [0xc8352b, 0xf1ede0, 0x24408e, 0x2f7d4f, 0xe8c33c, 0x1d1d22, 0x7fb0dd, 0xe0802c];
const DESIGNS: [(fn(Colour, Colour, Colour) -> Flag, &str); 7] = [
    (Flag::Vertical, "Vertical"),
    (Flag::Horizontal, "Horizontal"),
    (Flag::Halves, "Halves"),
    (Flag::Stripes, "Stripes"),
    (Flag::Cross, "Cross"),
    (Flag::Saltire, "Saltire"),
    (Flag::Star, "Star"),
];
/// What a new flag is made of.
const BUNTING: [Colour; 3] = [Colour([0xc8, 0x35, 0x2b]), Colour([0xf1, 0xed, 0xe0]), Colour([0x24, 0x40, 0x8e])];
/// In points.
const PORTRAIT: Vec2 = vec2(110.0, 84.0);
const HIDE: Colour = Colour([0xf1, 0xed, 0xe0]);
const SHAPES: [(Hat, &str); 7] = [
    (Hat::Kepi, "Kepi"),
    (Hat::Shako, "Shako"),
    (Hat::Cap, "Cap"),
    (Hat::Brimmed, "Brimmed"),
    (Hat::Helmet, "Helmet"),
    (Hat::Turban, "Turban"),
    (Hat::Bare, "Bare head"),
];

/// It shows the first unit's dress. A change to one part of it goes to that part of all of them.
pub fn show(ui: &mut Ui, units: &mut [&mut UnitSpec], side: Colour, seen: Option<(&UnitView, &View)>) {
    let Some(mut shown) = units.first().map(|unit| dress_of(unit, side)) else { return };
    widgets::heading(ui, "Dress");
    if let Some((unit, view)) = seen {
        fields::row(ui, "", |ui| widgets::portrait(ui, unit, view, PORTRAIT));
    }
    let has_coat = colour(ui, "Coat", &mut shown.coat, &COATS);
    let number = seen.map_or(0, |(unit, _)| unit.id.index());
    let [mut trousers, mut facings] = Uniform::new(shown, number, side, None).trousers_and_facings();
    let has_trousers = colour(ui, "Trousers", &mut trousers, &TROUSERS);
    let has_facings = colour(ui, "Facings", &mut facings, &BRIGHTS);
    let is_mixed = units.iter().any(|unit| dress_of(unit, side).hat != shown.hat);
    let mut hat = Some(shown.hat).filter(|_| !is_mixed);
    let has_hat = fields::choice(ui, "Hat", &mut hat, SHAPES.map(|(hat, name)| (Some(hat), name)));
    let has_hat_colour = colour(ui, "Hat colour", &mut shown.hat_colour, &HATS);
    let shields = [(None, "None"), (shown.shield.or(Some(HIDE)), "Shields")];
    let mut has_shield = fields::choice(ui, "Shield", &mut shown.shield, shields);
    if let Some(shield) = &mut shown.shield {
        has_shield |= colour(ui, "Its colour", shield, &HATS);
    }
    let has_flag = flag(ui, &mut shown.flag, "Its side’s");
    let is_changed = has_coat || has_trousers || has_facings || has_hat || has_hat_colour || has_shield || has_flag;
    for unit in units.iter_mut().filter(|_| is_changed) {
        let own = dress_of(unit, side);
        unit.dress = Some(Dress {
            coat: if has_coat { shown.coat } else { own.coat },
            trousers: if has_trousers { Some(trousers) } else { own.trousers },
            facings: if has_facings { Some(facings) } else { own.facings },
            flag: if has_flag { shown.flag } else { own.flag },
            hat: hat.filter(|_| has_hat).unwrap_or(own.hat),
            hat_colour: if has_hat_colour { shown.hat_colour } else { own.hat_colour },
            shield: if has_shield { shown.shield } else { own.shield },
        });
    }
}

/// A design and its three colours. `usual` names what is flown with none. Says whether anything was picked.
pub fn flag(ui: &mut Ui, flag: &mut Option<Flag>, usual: &str) -> bool {
    let mut colours = flag.map_or(BUNTING, Flag::colours);
    let made = |place: usize, [first, second, third]: [Colour; 3]| DESIGNS[place].0(first, second, third);
    let mut design = (0..DESIGNS.len()).find(|place| Some(made(*place, colours)) == *flag);
    let designs = DESIGNS.iter().enumerate().map(|(place, (_, name))| (Some(place), name.to_string()));
    let now = design.map_or(usual, |place| DESIGNS[place].1);
    let picked = fields::folded(ui, "Flag", Some(now), [(None, usual.into())].into_iter().chain(designs));
    design = picked.unwrap_or(design);
    let mut is_picked = picked.is_some();
    for (label, part) in ["First", "Second", "Third"].into_iter().zip(&mut colours).filter(|_| design.is_some()) {
        is_picked |= colour(ui, label, part, &BRIGHTS);
    }
    *flag = design.map(|place| made(place, colours));
    is_picked
}

/// Pots of paint, and a button for any other colour. Says whether one was picked.
pub fn colour(ui: &mut Ui, label: &str, colour: &mut Colour, pots: &[u32]) -> bool {
    const POT: f32 = 20.0;
    fields::row(ui, label, |ui| {
        let mut is_picked = false;
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(3.0);
            ui.spacing_mut().interact_size.y = POT;
            for row in pots.chunks(8) {
                ui.horizontal(|ui| {
                    for pot in
                        row.iter().map(|rgb| rgb.to_be_bytes()).map(|[_, red, green, blue]| Colour([red, green, blue]))
                    {
                        let (rect, response) = ui.allocate_exact_size(Vec2::splat(POT), Sense::CLICK);
                        let rim =
                            if pot == *colour { Stroke::new(2.0, theme::GOLD) } else { Stroke::new(1.0, theme::RULE) };
                        ui.painter().rect(rect, 4, theme::colour(pot.into()), rim, StrokeKind::Middle);
                        probe::note_button(ui, &format!("{label}: {}", String::from(pot)), rect);
                        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                            *colour = pot;
                            is_picked = true;
                        }
                    }
                });
            }
        });
        ui.spacing_mut().interact_size = vec2(34.0, POT);
        let mut mixed = colour.0;
        if ui.color_edit_button_srgb(&mut mixed).on_hover_text("Mix another").changed() {
            *colour = Colour(mixed);
            is_picked = true;
        }
        is_picked
    })
}
