//! The picture between the panels, and the tools that work on it.

mod canvas;
mod gizmo;
mod highlight;
mod markers;
mod navigation;
mod pixels;
mod surface_tools;
mod wipe;

use egui::{Color32, PointerButton, Response, Role, Sense, Ui, WidgetInfo};

pub use self::canvas::PictureArea;
use self::canvas::{Canvas, WHOLE_TEXTURE};
use self::gizmo::{Gizmo, Mode};
use self::highlight::HighlightTool;
use self::navigation::Navigation;
use self::pixels::PixelTool;
use self::surface_tools::ShadeTool;
use self::wipe::Wipe;
use super::editor::Editor;
use super::theme::RECESS;
use crate::app::editing::Edits;
use crate::app::live::Live;
use crate::app::orbit::Orbit;
use crate::diagnostic::Result;
use crate::gpu::Gpu;
use crate::input::Key;
use crate::render::{DebugView, Overlay, Shot};
use crate::scene::{Object, Viewpoint};

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Transform(Mode),
    AimLight,
    Shade,
    Highlight,
    Pixels,
    Interact,
}

impl Tool {
    pub const ALL: [Self; 9] = [
        Self::Select,
        Self::Transform(Mode::Move),
        Self::Transform(Mode::Rotate),
        Self::Transform(Mode::Scale),
        Self::AimLight,
        Self::Shade,
        Self::Highlight,
        Self::Pixels,
        Self::Interact,
    ];

    pub fn name(self) -> &'static str {
        self.texts().0
    }

    pub fn help(self) -> &'static str {
        self.texts().1
    }

    #[rustfmt::skip]
    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::Select => ("Select", "Click for an object, again for its material, or with Alt for a bone. Drag to orbit, with Shift to pan. Hold the right button and WASD to fly. F frames the selection."),
            Self::Transform(Mode::Move) => ("Move", "Select an object, and drag an arrow or the centre. Ctrl snaps to 0.1 m."),
            Self::Transform(Mode::Rotate) => ("Rotate", "Select an object, and drag a ring. Ctrl snaps to 15 degrees."),
            Self::Transform(Mode::Scale) => ("Scale", "Select an object, and drag a handle, or the centre for all three axes. Ctrl snaps to tenths."),
            Self::AimLight => ("Aim light", "Drag on a surface, and the key light shines straight at it. A selected light is aimed in its place."),
            Self::Shade => ("Shade", "Press on a surface to place a shade edit, and drag to size it. With Shift it brings light."),
            Self::Highlight => ("Highlight", "Drag on a surface to place its highlight, and then pull the handles."),
            Self::Pixels => ("Pixels", "The wheel magnifies and a drag scrolls. The value of the view under the cursor is shown."),
            Self::Interact => ("Interact", "The mouse and the keys go to the script, as they do with the inspector closed."),
        }
    }
}

pub struct Viewport {
    pub tool: Tool,
    pub debug_view: DebugView,
    /// The view of the frame before, if that was of a buffer.
    shown_buffer: Option<DebugView>,
    /// False keeps the window's aspect ratio, so that the picture is the one that the script composed.
    pub fills: bool,
    pub shows_markers: bool,
    /// None until it has been laid out.
    pub area: Option<PictureArea>,
    /// Whether the cursor is among the fields. The picture is then bare, so that their effect can be judged.
    is_tuning: bool,
    pub navigation: Navigation,
    pub wipe: Wipe,
    gizmo: Gizmo,
    shade: ShadeTool,
    highlight: HighlightTool,
    pixels: PixelTool,
}

impl Viewport {
    pub fn new(debug_view: DebugView) -> Self {
        Self {
            tool: Tool::Select,
            debug_view,
            shown_buffer: None,
            fills: false,
            shows_markers: true,
            area: None,
            is_tuning: false,
            navigation: Navigation::default(),
            wipe: Wipe::default(),
            gizmo: Gizmo::default(),
            shade: ShadeTool::default(),
            highlight: HighlightTool::default(),
            pixels: PixelTool::default(),
        }
    }

    /// A model that is opened by itself has no composition to keep.
    pub fn note_new_scene(&mut self, is_model: bool) {
        *self = Self {
            tool: self.tool,
            fills: is_model,
            area: self.area,
            shown_buffer: self.shown_buffer,
            ..Self::new(self.debug_view)
        };
    }

    pub fn has_mouse(&self) -> bool {
        self.tool != Tool::Interact
    }

    /// Whether a key's press is for navigation, and so not for the script.
    pub fn takes_key(&self, key: Option<Key>, selected: Option<Object>) -> bool {
        let frames = key == Some(Key::KeyF) && selected.is_some();
        self.has_mouse() && (self.navigation.is_flying || frames || key == Some(Key::Home))
    }

    /// Goes back to the picture when the script destroys the buffer that is showing.
    pub fn leave_lost_buffer(&mut self, live: &Live) {
        let has_buffer =
            live.renderer.buffer_names().any(|name| self.debug_view == DebugView::Buffer(name));
        let had_buffer =
            std::mem::replace(&mut self.shown_buffer, has_buffer.then_some(self.debug_view));
        if !has_buffer && had_buffer == Some(self.debug_view) {
            self.debug_view = DebugView::Final;
        }
    }

    fn is_bare(&self) -> bool {
        self.wipe.is_on || self.is_tuning
    }

    /// The selection's draws, unless their outline would be in the way of judging the picture.
    pub fn outlined_draws(&self, editor: &Editor) -> Vec<usize> {
        let is_wanted = matches!(self.tool, Tool::Select | Tool::Transform(_)) && !self.is_bare();
        editor
            .selected
            .filter(|_| is_wanted)
            .map_or_else(Vec::new, |object| editor.world.scene.draws_showing(object))
    }

    /// Takes what the panels have left of the window. Returns whether the scene's time is to stop.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, orbit: &mut Orbit) -> bool {
        let (room, scale) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
        let area = *self.area.insert(PictureArea::fitted(
            room * scale,
            (!self.fills).then(|| ui.ctx().viewport_rect().aspect_ratio()),
        ));
        let sense = if self.has_mouse() { Sense::click_and_drag() } else { Sense::hover() };
        let response = ui.interact(room, ui.scope_id().with("picture"), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Picture"));
        if let Some(cursor) =
            ui.input(|input| input.pointer.hover_pos().filter(|_| !input.pointer.any_down()))
        {
            self.is_tuning = cursor.x > room.right() || egui::Popup::is_any_open(ui.ctx());
        }
        let fitted = area.in_points(scale);
        let (rect, clip) = match self.tool {
            Tool::Pixels => (self.pixels.magnify(ui, &response, fitted), room),
            _ => (fitted, fitted),
        };
        ui.painter().rect_filled(room, 0, RECESS);
        let painter = ui.painter_at(clip);
        painter.image(Overlay::PICTURE, rect, WHOLE_TEXTURE, Color32::WHITE);

        editor.world.scene.update_transforms();
        let scripted = Viewpoint { orbit: true, ..editor.world.scene.viewpoint() };
        let canvas = &Canvas { rect, painter, view: orbit.apply(&scripted) };
        let pauses = self.wipe.show(ui, canvas);
        let has_drag = self.use_tool(ui, &response, canvas, editor, area);
        if self.has_mouse() && self.tool != Tool::Pixels {
            self.navigation.follow_mouse(
                ui,
                &response,
                has_drag,
                (orbit, &scripted),
                rect.height(),
            );
        }
        self.navigation.follow_commands(
            ui,
            editor,
            (orbit, &scripted),
            area.aspect(),
            self.has_mouse(),
        );
        pauses
    }

    /// Returns whether the tool has the drag of the primary button.
    fn use_tool(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        canvas: &Canvas,
        editor: &mut Editor,
        area: PictureArea,
    ) -> bool {
        let has_markers = self.shows_markers
            && !matches!(self.tool, Tool::Pixels | Tool::Interact | Tool::Highlight)
            && !self.is_bare();
        // A lamp's range is tuned by its marker.
        let has_markers =
            has_markers || self.is_tuning && editor.selected.is_some_and(|one| one.kind.is_light());
        let marked = has_markers
            .then(|| {
                markers::show(canvas, &editor.world.scene, *editor.selected, response.hover_pos())
            })
            .flatten();
        let pressed = response.interact_pointer_pos().filter(|_| {
            ui.input(|input| input.pointer.primary_down())
                || response.clicked_by(PointerButton::Primary)
        });
        let has_drag = match self.tool {
            Tool::Select | Tool::Interact => false,
            Tool::Transform(mode) => self.gizmo.show(ui, response, canvas, editor, mode),
            Tool::AimLight => surface_tools::aim_light(canvas, editor, pressed),
            Tool::Shade => self.shade.show(ui, canvas, editor, pressed),
            Tool::Highlight => self.highlight.show(ui, canvas, editor, pressed),
            Tool::Pixels => {
                self.pixels.show(ui, canvas, response.hover_pos(), area.size);
                true
            }
        };
        if let Some(at) = pressed.filter(|_| response.clicked() && !has_drag) {
            let wants_node = ui.input(|input| input.modifiers.alt);
            *editor.selected =
                marked.or_else(|| surface_tools::next_selection(canvas, editor, at, wants_node));
        }
        has_drag
    }

    pub fn capture(
        &mut self,
        context: &egui::Context,
        (gpu, live, shot): (&mut Gpu, &mut Live, &Shot),
        edits: &mut Edits,
    ) -> Result<()> {
        self.wipe.capture(context, gpu, live, shot, edits)?;
        match self.tool {
            Tool::Pixels => self.pixels.capture(gpu, live, shot),
            _ => {
                self.pixels = PixelTool::default();
                Ok(())
            }
        }
    }
}
