//! Making and destroying the things that scripts hold.

use super::hierarchy::nodes::NONE;
use super::{
    BufferId, MAX_BUFFERS, MAX_EFFECTS, MAX_LIGHTS, MAX_MATERIALS, MAX_OBJECTS, MAX_SHADE_EDITS,
    MAX_SOUNDS, MAX_TITLES, Scene, SettingsTable, ensure_room,
};
use crate::diagnostic::Result;
use crate::handle::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Scene,
    /// One of the scene's tables of settings, such as `outline`.
    Table(SettingsTable),
    Curves,
    Material,
    Effect,
    Compute,
    Buffer,
    Image,
    Clip,
    Morph,
    Text,
    Subtitles,
    Panel,
    Sound,
    Window,
    Camera,
    Group,
    Model,
    Plane,
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Torus,
    Mesh,
    Sun,
    PointLight,
    SpotLight,
    ShadeEdit,
    Sprite,
    Particles,
    Trail,
}

impl Kind {
    /// The scene and its tables of settings, of which there is one each.
    pub fn settings() -> impl DoubleEndedIterator<Item = Self> {
        [Self::Scene].into_iter().chain(SettingsTable::ALL.iter().copied().map(Self::Table))
    }

    pub fn is_settings(self) -> bool {
        matches!(self, Self::Scene | Self::Table(_))
    }

    /// Whether every scene has exactly one, which is neither made nor destroyed.
    pub fn is_singleton(self) -> bool {
        self.is_settings() || self == Self::Window
    }

    pub fn is_placed(self) -> bool {
        use Kind::*;
        !self.is_singleton()
            && !self.is_title()
            && !matches!(
                self,
                Curves | Material | Effect | Compute | Buffer | Image | Clip | Morph | Sound
            )
    }

    /// The others are parts of something, and are got from that.
    pub fn has_constructor(self) -> bool {
        self == Self::Scene || !self.is_settings() && !matches!(self, Self::Clip | Self::Morph)
    }

    /// Effects and compute passes share a table.
    pub fn is_pass(self) -> bool {
        matches!(self, Self::Effect | Self::Compute)
    }

    /// So do buffers and images.
    pub fn is_buffer(self) -> bool {
        matches!(self, Self::Buffer | Self::Image)
    }

    /// And so does all that is drawn over the finished picture.
    pub fn is_title(self) -> bool {
        matches!(self, Self::Text | Self::Subtitles | Self::Panel)
    }

    pub fn is_shape(self) -> bool {
        use Kind::*;
        matches!(self, Plane | Box | Sphere | Capsule | Cylinder | Torus | Mesh)
    }

    pub fn can_have_body(self) -> bool {
        self.is_shape() || matches!(self, Self::Group | Self::Model)
    }

    fn is_sprite(self) -> bool {
        matches!(self, Self::Sprite | Self::Particles | Self::Trail)
    }

    pub fn is_light(self) -> bool {
        matches!(self, Self::Sun | Self::PointLight | Self::SpotLight)
    }
}

/// A placed object's key is its node's. A material's or a curve set's is for its own table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub kind: Kind,
    pub key: Key,
}

impl Object {
    /// The only object of one of [`Kind::settings`].
    pub fn only(kind: Kind) -> Self {
        Self { kind, key: Key::default() }
    }
}

impl Scene {
    /// Makes an object with its defaults. A shape gets its mesh when it is first assigned to.
    pub fn create(&mut self, kind: Kind) -> Result<Object> {
        self.made += 1;
        let key = match kind {
            _ if kind.is_singleton() => Key::default(),
            Kind::Curves => {
                ensure_room(&self.curve_sets.slots, 1, MAX_MATERIALS, "curve sets")?;
                self.curve_sets.insert().0
            }
            Kind::Material => self.add_material(Default::default())?.0,
            Kind::Effect | Kind::Compute => {
                ensure_room(&self.effects.slots, 1, MAX_EFFECTS, "effects and compute passes")?;
                self.add_effect(kind).0
            }
            Kind::Buffer | Kind::Image => {
                ensure_room(&self.buffers.slots, 1, MAX_BUFFERS, "buffers and images")?;
                self.add_buffer(kind).0
            }
            _ if kind.is_title() => {
                ensure_room(&self.titles.slots, 1, MAX_TITLES, "texts and panels")?;
                self.add_title(kind).0
            }
            Kind::Sound => {
                ensure_room(&self.sounds.slots, 1, MAX_SOUNDS, "sounds")?;
                self.add_sound().0
            }
            Kind::Clip => self.clips.insert().0,
            Kind::Morph => self.morph_overrides.insert().0,
            _ => self.create_placed(kind)?,
        };
        Ok(Object { kind, key })
    }

    fn create_placed(&mut self, kind: Kind) -> Result<Key> {
        ensure_room(&self.nodes.slots, 1, MAX_OBJECTS, "objects")?;
        ensure_room(&self.lights.slots, kind.is_light().into(), MAX_LIGHTS, "lights")?;
        let edits = (kind == Kind::ShadeEdit).into();
        ensure_room(&self.shade_edits.slots, edits, MAX_SHADE_EDITS, "shade edits")?;
        let id = self.add_node(kind);
        self.nodes.part[id.row()] = match kind {
            Kind::Camera => self.add_camera(id.row()),
            Kind::Model => self.models.insert().row(),
            Kind::ShadeEdit => self.add_shade_edit(id.row()),
            _ if kind.is_light() => self.add_light(id.row()),
            _ if kind.is_sprite() => self.add_sprite(id.row()),
            _ if kind.is_shape() => self.add_shape(id.row()),
            _ => 0,
        } as u32;
        Ok(id.0)
    }

    pub fn exists(&self, object: Object) -> bool {
        match object.kind {
            kind if kind.is_singleton() => true,
            Kind::Curves => self.curve_sets.slots.holds(object.key),
            Kind::Material => self.materials.slots.holds(object.key),
            Kind::Effect | Kind::Compute => self.effects.slots.holds(object.key),
            Kind::Buffer | Kind::Image => self.buffers.slots.holds(object.key),
            kind if kind.is_title() => self.titles.slots.holds(object.key),
            Kind::Sound => self.sounds.slots.holds(object.key),
            Kind::Clip => self.clips.slots.holds(object.key),
            Kind::Morph => self.morph_overrides.slots.holds(object.key),
            _ => self.nodes.slots.holds(object.key),
        }
    }

    /// A placed object's row in the table for its kind.
    pub fn part(&self, object: Object) -> usize {
        self.nodes.part[object.key.row()] as usize
    }

    pub fn object_at(&self, node: usize) -> Object {
        Object { kind: self.nodes.kind[node], key: self.nodes.slots.key(node) }
    }

    /// Destroys a live object and all that hangs from it, and returns them.
    pub fn destroy(&mut self, object: Object) -> Vec<Object> {
        let row = object.key.row();
        match object.kind {
            kind if kind.is_singleton() => return Vec::new(),
            Kind::Curves => self.curve_sets.remove(row),
            Kind::Material => {
                let next = self.next_piece(object);
                self.materials.remove(row);
                if let Some(piece) = next {
                    self.destroy(piece);
                }
            }
            Kind::Effect | Kind::Compute => self.effects.remove(row),
            Kind::Buffer | Kind::Image => self.remove_buffer(BufferId(object.key)),
            kind if kind.is_title() => self.titles.remove(row),
            Kind::Sound => self.sounds.remove(row),
            Kind::Clip => self.clips.remove(row),
            Kind::Morph => self.morph_overrides.remove(row),
            _ => return self.destroy_placed(row),
        }
        self.names.remove(&object);
        self.touch(object);
        vec![object]
    }

    fn destroy_placed(&mut self, root: usize) -> Vec<Object> {
        self.touches += 1;
        self.set_parent(root, NONE);
        let doomed: Vec<Object> = self.subtree(root).map(|node| self.object_at(node)).collect();
        let mut parts = Vec::new();
        for &Object { kind, key } in &doomed {
            let part = self.nodes.part[key.row()] as usize;
            match kind {
                Kind::Camera => self.cameras.remove(part),
                Kind::ShadeEdit => self.shade_edits.remove(part),
                Kind::Model => parts.extend(self.remove_model(part)),
                _ if kind.is_light() => self.lights.remove(part),
                _ if kind.is_sprite() => self.sprites.remove(part),
                _ if kind.is_shape() => self.shapes.remove(part),
                _ => {}
            }
            self.names.remove(&Object { kind, key });
            self.bodies.remove(key.row());
            self.remove_draws(key.row());
            self.nodes.remove(key.row());
        }
        [doomed, parts].concat()
    }

    /// Notes that an object has changed.
    pub(super) fn touch(&mut self, object: Object) {
        self.touches += 1;
        match object.kind {
            Kind::Curves => self.revisions.curves += 1,
            Kind::Material => self.changed_materials.note(object.key.row()),
            Kind::Effect => self.revisions.effects += 1,
            Kind::Compute | Kind::Buffer | Kind::Image => {
                self.revisions.effects += 1;
                self.reach_changed = true;
            }
            // Every material inherits from the scene's ink.
            Kind::Table(SettingsTable::Outline) => self.changed_materials.note_all(),
            Kind::Scene
            | Kind::Table(_)
            | Kind::Text
            | Kind::Subtitles
            | Kind::Panel
            | Kind::Sound
            | Kind::Window => {}
            Kind::Clip | Kind::Morph => {
                let owners = if object.kind == Kind::Clip {
                    &self.clips.model
                } else {
                    &self.morph_overrides.model
                };
                self.models
                    .find(owners[object.key.row()])
                    .into_iter()
                    .for_each(|model| self.mark_unposed(model))
            }
            _ => self.mark_moved(object.key.row()),
        }
    }
}
