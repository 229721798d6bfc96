//! The inspector's colours, spacing, fonts and scale.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontProvider};
use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};
use egui_system_font_provider::SystemFontProvider;
use winit::dpi::LogicalSize;

pub const PANEL: Color32 = Color32::from_rgb(0x23, 0x21, 0x2b);
/// Behind the picture, and in text fields and plots.
pub const RECESS: Color32 = Color32::from_rgb(0x15, 0x14, 0x1b);
pub const RAISED: Color32 = Color32::from_rgb(0x37, 0x34, 0x44);
pub const TEXT: Color32 = Color32::from_rgb(0xd6, 0xd3, 0xe0);
pub const DIM: Color32 = Color32::from_rgb(0x96, 0x92, 0xa6);
/// Marks what is selected in a list or a toolbar.
pub const SELECTED: Color32 = Color32::from_rgb(0x54, 0x48, 0x9c);
/// Marks what is selected in the picture, and what has been changed.
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xb4, 0x54);
pub const ALARM: Color32 = Color32::from_rgb(0xff, 0x6b, 0x6b);
/// For x, y and z.
pub const AXES: [Color32; 3] = [
    Color32::from_rgb(0xf0, 0x50, 0x60),
    Color32::from_rgb(0x78, 0xd0, 0x48),
    Color32::from_rgb(0x48, 0x90, 0xf8),
];

pub fn install(context: &Context) {
    // The system's fonts are listed only once a text has a character that the built-in ones lack.
    let fonts = LazyLock::new(SystemFontProvider::new);
    context.add_font_provider(Arc::new(move |request: &FallbackRequest| fonts.font_for(request)));
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(5.0, 4.0), vec2(6.0, 2.0));
        (style.spacing.interact_size.y, style.spacing.indent) = (20.0, 12.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, RECESS);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (SELECTED, Color32::WHITE);
        visuals.collapsing_header_frame = true;
        visuals.hyperlink_color = Color32::from_rgb(0xa8, 0x9c, 0xff);
        (visuals.slider_trailing_fill, visuals.indent_has_left_vline) = (true, false);
        (visuals.weak_text_color, visuals.window_stroke) = (Some(DIM), Stroke::new(1.0, RAISED));
        let (widgets, hovered) = (&mut visuals.widgets, Color32::from_rgb(0x4a, 0x46, 0x5c));
        widgets.noninteractive.bg_stroke.color = RECESS;
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, RAISED, TEXT),
            (&mut widgets.hovered, hovered, Color32::WHITE),
            (&mut widgets.active, SELECTED, Color32::WHITE),
            (&mut widgets.open, hovered, Color32::WHITE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(3), 0.0);
        }
    });
}

/// Enlarges the inspector, in quarters, where a window is larger than 1920x1080 after the system's own scaling.
pub fn zoom_for(window: LogicalSize<f32>) -> f32 {
    ((window.width / 1920.0).min(window.height / 1080.0) * 4.0).round().max(4.0) / 4.0
}
