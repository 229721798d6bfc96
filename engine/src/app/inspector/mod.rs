//! All that is drawn over and around the picture: errors, notices, and the inspector on F1.
//! With none of them showing, egui is not run at all.

mod document;
mod editor;
mod messages;
mod panels;
mod theme;
mod viewport;
mod widget_list;

use std::sync::Arc;

use egui::Ui;
use glam::UVec2;
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;
use winit::window::Window;

use self::document::Document;
use self::editor::Editor;
use self::messages::{Hint, Notices};
use self::panels::Panels;
pub use self::viewport::PictureArea;
use self::viewport::Viewport;
use self::widget_list::WidgetList;
use super::keyboard::pressed_key;
use super::live::{Live, Reloaded};
use super::orbit::Orbit;
use super::unsaved::UnsavedWork;
use crate::diagnostic::Error;
use crate::gpu::Gpu;
use crate::input::Key;
use crate::render::{DebugView, Shot};
use crate::scene::Object;
use crate::script::Source;
use crate::stopwatch::Spans;

/// The largest side of a texture that every Vulkan device takes.
const MAX_TEXTURE_SIDE: usize = 4096;

/// What the user has asked of the window.
#[derive(Default)]
pub struct Requests {
    pub screenshot: bool,
}

pub struct Inspector {
    is_open: bool,
    /// Made when it is first needed.
    egui: Option<egui_winit::State>,
    /// The zoom that was last chosen for the window's size. The user may have changed it since.
    automatic_zoom: f32,
    modifiers: ModifiersState,
    document: Document,
    selected: Option<Object>,
    panels: Panels,
    viewport: Viewport,
    notices: Notices,
    hint: Hint,
    widget_list: Option<WidgetList>,
}

impl Inspector {
    pub fn new(view: DebugView, traces_rays: bool, unsaved: Arc<UnsavedWork>) -> Self {
        Self {
            is_open: false,
            egui: None,
            automatic_zoom: 1.0,
            modifiers: ModifiersState::default(),
            document: Document::new(unsaved),
            selected: None,
            panels: Panels::new(traces_rays),
            viewport: Viewport::new(view),
            notices: Notices::default(),
            hint: Hint::default(),
            widget_list: WidgetList::if_wanted(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn toggle(&mut self) {
        self.is_open ^= true;
        self.hint.dismiss();
    }

    pub fn debug_view(&self) -> DebugView {
        self.viewport.debug_view
    }

    /// Where the picture is in a window of this size.
    pub fn picture_area(&self, window: UVec2) -> PictureArea {
        let whole = PictureArea { corner: UVec2::ZERO, size: window.max(UVec2::ONE) };
        self.viewport.area.filter(|_| self.is_open).unwrap_or(whole)
    }

    /// Whether the event was for the inspector alone. A release never is, or a key would stick.
    pub fn takes(&mut self, window: &Window, event: &WindowEvent) -> bool {
        if let WindowEvent::ModifiersChanged(modifiers) = event {
            self.modifiers = modifiers.state();
        }
        let command =
            if cfg!(target_os = "macos") { ModifiersState::SUPER } else { ModifiersState::CONTROL };
        let saves = self.modifiers == command
            && pressed_key(event).is_some()
            && super::keyboard::is_letter(event, "s");
        if saves && !self.is_open && !self.document.edits.all().is_empty() {
            self.document.ask_to_save(false);
            return true;
        }
        let closes_popup = pressed_key(event) == Some(Key::Escape) && self.wants_escape();
        let is_setting = matches!(
            event,
            WindowEvent::ScaleFactorChanged { .. }
                | WindowEvent::ModifiersChanged(_)
                | WindowEvent::Focused(_)
        );
        let Some(egui) = self.egui.as_mut().filter(|_| self.is_open || is_setting) else {
            return false;
        };
        let is_consumed = egui.on_window_event(window, event).consumed;
        let has_mouse = self.viewport.has_mouse();
        match event {
            WindowEvent::KeyboardInput { event: key, .. } => {
                let is_own = self.modifiers.contains(command)
                    || self.viewport.takes_key(pressed_key(event), self.selected);
                key.state.is_pressed() && (is_consumed || is_own) || closes_popup
            }
            WindowEvent::MouseInput { state, .. } => {
                state.is_pressed() && (is_consumed || has_mouse)
            }
            WindowEvent::MouseWheel { .. } => is_consumed || has_mouse,
            _ => is_consumed,
        }
    }

    /// Whether Escape would close a popup, leave a text field or drop the selection.
    pub fn wants_escape(&self) -> bool {
        let context = self.egui.as_ref().filter(|_| self.is_open).map(egui_winit::State::egui_ctx);
        context.is_some_and(|context| self.is_busy(context) || self.selected.is_some())
    }

    fn is_busy(&self, context: &egui::Context) -> bool {
        egui::Popup::is_any_open(context)
            || context.egui_wants_keyboard_input()
            || !self.document.refused.is_empty()
    }

    /// Whether the times of every frame are in use. Otherwise a few serve, to compare a reload with.
    pub fn needs_times(&self) -> bool {
        self.is_open() || self.panels.times.is_comparing()
    }

    pub fn note_times(&mut self, times: &Spans) {
        self.panels
            .times
            .add(times)
            .into_iter()
            .for_each(|comparison| self.notices.add(comparison));
    }

    pub fn note_reload(&mut self, reloaded: &Reloaded, live: &mut Live) {
        let Some(playback) = live.playback.as_mut().filter(|_| reloaded.script) else {
            return self.panels.times.compare(&reloaded.passes);
        };
        let world = &mut *playback.script.world();
        self.selected =
            self.document.follow_reload(world, &live.options, reloaded, &mut self.notices);
        self.panels.note_reload(reloaded.is_new_scene);
        if reloaded.is_new_scene {
            self.viewport.note_new_scene(matches!(live.options.source, Source::Model(_)));
        }
    }

    pub fn say(&mut self, notice: String) {
        self.notices.add(notice);
    }

    /// Keeps the edits applied, lays this frame's overlay out, and gives that to the renderer.
    pub fn run(
        &mut self,
        window: &Window,
        live: &mut Live,
        orbit: &mut Orbit,
        errors: &[Error],
    ) -> Requests {
        let mut requests = Requests::default();
        self.document.update(live, self.selected, &mut self.notices);
        self.is_open |= self.document.take_new_refusal();
        self.notices.expire();
        self.viewport.leave_lost_buffer(live);
        live.renderer.overlay.primitives.clear();
        live.renderer.overlay.selected_draws.clear();
        live.renderer.overlay.places_picture = self.is_open;
        let progress = live.options.library.progress();
        let shows_hint = self.hint.is_due(window.inner_size(), live.playback.is_some());
        if !self.is_open
            && errors.is_empty()
            && self.notices.is_empty()
            && progress.is_none()
            && !shows_hint
        {
            return requests;
        }
        let mut egui = self.egui.take().unwrap_or_else(|| self.start_egui(window));
        let context = egui.egui_ctx().clone();
        let zoom = theme::zoom_for(window.inner_size().to_logical(window.scale_factor()));
        if std::mem::replace(&mut self.automatic_zoom, zoom) != zoom {
            context.set_zoom_factor(zoom);
        }
        let was_busy = self.is_busy(&context);
        let mut output = context.run_ui(egui.take_egui_input(window), |ui| {
            if self.is_open {
                self.selected.take_if(|_| {
                    !was_busy && ui.input(|input| input.key_pressed(egui::Key::Escape))
                });
                requests.screenshot |= self.show(ui, live, orbit);
            }
            messages::show(ui, errors, &self.notices, progress.as_ref(), live.playback.is_some());
            if shows_hint {
                Hint::show(ui);
            }
        });
        self.document.publish();
        if let Some((list, tree)) =
            self.widget_list.as_mut().zip(output.platform_output.accesskit_update.take())
        {
            list.write(&tree, output.pixels_per_point);
        }
        egui.handle_platform_output(window, output.platform_output);
        let overlay = &mut live.renderer.overlay;
        overlay.update_textures(output.textures_delta);
        (overlay.primitives, overlay.pixels_per_point) =
            (context.tessellate(output.shapes, output.pixels_per_point), output.pixels_per_point);
        self.egui = Some(egui);
        requests
    }

    fn start_egui(&self, window: &Window) -> egui_winit::State {
        let context = egui::Context::default();
        theme::install(&context);
        if self.widget_list.is_some() {
            context.enable_accesskit();
        }
        let scale = Some(window.scale_factor() as f32);
        egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            window,
            scale,
            None,
            Some(MAX_TEXTURE_SIDE),
        )
    }

    /// Returns whether a screenshot is asked for.
    fn show(&mut self, ui: &mut Ui, live: &mut Live, orbit: &mut Orbit) -> bool {
        if ui.input(|input| input.pointer.any_pressed() || input.key_pressed(egui::Key::Tab)) {
            self.document.edits.end_gesture();
        }
        let buffers = Vec::from_iter(live.renderer.buffer_names());
        self.panels.timeline.show(ui, live, self.viewport.tool.help());
        let Some(playback) = &mut live.playback else { return false };
        let world = &mut *playback.script.world();
        self.selected.take_if(|object| !world.scene.exists(*object));
        let Self { document, selected, notices, viewport, .. } = self;
        let editor = &mut Editor { world, document, selected, notices };
        let wants_screenshot = self.panels.show(ui, editor, viewport, &buffers);
        live.paused |= viewport.show(ui, editor, orbit);
        live.renderer.overlay.selected_draws = viewport.outlined_draws(editor);
        wants_screenshot
    }

    /// Draws the pictures that the wipe and the pixel tool need beside the window's own.
    pub fn capture(&mut self, gpu: &mut Gpu, live: &mut Live, shot: &Shot) {
        let Some(egui) = self.egui.as_ref().filter(|_| self.is_open) else { return };
        if let Err(error) =
            self.viewport.capture(egui.egui_ctx(), (gpu, live, shot), &mut self.document.edits)
        {
            self.notices.add(error.message);
        }
    }
}
