//! Colours, fonts and spacing.

use std::sync::Arc;

use adelante_art::{Face, Fonts, Rgba};
use adelante_engine::{SideId, View};
use bevy::prelude::{App, ClearColor, Color};
use bevy_egui::egui::{self, Color32, FontFamily, FontId, Frame, RichText, Stroke, TextStyle, vec2};

pub fn plugin(app: &mut App) {
    let [red, green, blue, _] = Rgba::ROOM.0;
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
}

pub const ROOM: Color32 = Color32::from_rgb(0x1a, 0x15, 0x11);
pub const PANEL: Color32 = Color32::from_rgb(0x22, 0x1d, 0x18);
pub const CARD: Color32 = Color32::from_rgb(0x2f, 0x28, 0x21);
pub const RAISED: Color32 = Color32::from_rgb(0x40, 0x37, 0x2d);
pub const RULE: Color32 = Color32::from_rgb(0x4d, 0x43, 0x37);
pub const TEXT: Color32 = Color32::from_rgb(0xf0, 0xe7, 0xd3);
pub const MUTED: Color32 = Color32::from_rgb(0xab, 0x9f, 0x88);
pub const GREYED: Color32 = Color32::from_rgb(0x75, 0x6b, 0x5b);
pub const GOLD: Color32 = Color32::from_rgb(0xe8, 0xb5, 0x4d);
pub const BRIGHT_GOLD: Color32 = Color32::from_rgb(0xf7, 0xcb, 0x70);
pub const DANGER: Color32 = Color32::from_rgb(0xf0, 0x8f, 0x7c);
pub const SECRET: Color32 = Color32::from_rgb(0xc9, 0xa7, 0xf0);
pub const SECRET_GROUND: Color32 = Color32::from_rgb(0x45, 0x2c, 0x63);
pub const PASTEBOARD: Color32 = Color32::from_rgb(0xfb, 0xf7, 0xec);
pub const RED_SUIT: Color32 = Color32::from_rgb(0xc0, 0x27, 0x1d);

pub const BODY: f32 = 13.0;
pub const SMALL: f32 = 11.5;
pub const CORNER: u8 = 6;

pub fn font(face: Face, size: f32) -> FontId {
    FontId::new(size, family(face))
}

pub fn title(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(font(Face::Serif, size)).color(TEXT)
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font(Face::SansBold, BODY)).color(TEXT)
}

pub fn plain(text: impl Into<String>) -> RichText {
    RichText::new(text).color(TEXT)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

pub fn small(text: impl Into<String>) -> RichText {
    muted(text).size(SMALL)
}

pub fn colour(Rgba([red, green, blue, opacity]): Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// A side's colour, light enough to read on a panel.
pub fn side_colour(view: &View, side: SideId) -> Color32 {
    readable(view.scenario.side(side).colour.into())
}

pub fn readable(paint: Rgba) -> Color32 {
    colour(paint.lighter(0.42))
}

pub fn card() -> Frame {
    Frame::new().fill(CARD).corner_radius(CORNER).inner_margin(10)
}

pub fn dialog() -> Frame {
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, RULE)).corner_radius(10).inner_margin(22)
}

pub fn apply(context: &egui::Context, fonts: &Fonts) {
    context.set_fonts(definitions(fonts));
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        // Plus and minus zoom the table.
        options.zoom_with_keyboard = false;
        // A slow frame must not turn a click into a long press.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, font(Face::Sans, BODY)),
            (TextStyle::Button, font(Face::Sans, BODY)),
            (TextStyle::Small, font(Face::Sans, SMALL)),
            (TextStyle::Heading, font(Face::Serif, 26.0)),
        ]);
        // Every frame of an animation redraws the whole table.
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.interact_size.y = 16.0;
        style.spacing.tooltip_width = 300.0;
        style.spacing.scroll = egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = CARD;
        visuals.extreme_bg_color = ROOM;
        visuals.hyperlink_color = GOLD;
        visuals.faint_bg_color = CARD;
        visuals.code_bg_color = RAISED;
        visuals.text_cursor.blink = false;
        visuals.selection =
            egui::style::Selection { bg_fill: GOLD.gamma_multiply(0.35), stroke: Stroke::new(1.0, TEXT) };
        visuals.window_stroke = Stroke::new(1.0, RULE);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT.lerp_to_gamma(MUTED, 0.3);
        visuals.widgets.noninteractive.bg_stroke.color = RULE;
        visuals.widgets.inactive.bg_fill = RULE;
    });
}

pub fn family(face: Face) -> FontFamily {
    match face {
        Face::Sans => FontFamily::Proportional,
        other => FontFamily::Name(format!("{other:?}").into()),
    }
}

/// A browser does without egui's own fonts, which are large. This has the fixed-width letters, suits and fractions.
const SPARE_FONT: &[u8] = include_bytes!("../fonts/DejaVuSansMono-Latin.ttf");

/// Each face falls back on the plain one, and then on egui's own, for a sign that it lacks.
fn definitions(fonts: &Fonts) -> egui::FontDefinitions {
    let mut definitions = egui::FontDefinitions::default();
    definitions.font_data.insert("spare".into(), Arc::new(egui::FontData::from_static(SPARE_FONT)));
    definitions.families.values_mut().for_each(|fonts| fonts.push("spare".into()));
    let fallbacks = definitions.families.remove(&FontFamily::Proportional).unwrap_or_default();
    let name = |face: Face| format!("{face:?}");
    for face in Face::ALL {
        definitions.font_data.insert(name(face), Arc::new(egui::FontData::from_static(fonts.bytes(face))));
        definitions.families.insert(family(face), [&[name(face), name(Face::Sans)], &fallbacks[..]].concat());
    }
    definitions
}
