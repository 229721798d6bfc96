//! Culling, and sorting what is left into instanced batches.

use std::ops::Range;
use std::sync::Arc;

use glam::Mat4;

use super::camera::Camera;
use super::glass_layers;
use super::materials::Materials;
use super::meshes::Instance;
use super::reflectors::Reflectors;
use super::switches::Switches;
use crate::asset::{AlphaMode, Mesh, Shading};
use crate::bounds::{Aabb, Frustum};
use crate::scene::Scene;

/// Draws with equal keys are one batch. The order of the fields is that of the costliest changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BatchKey {
    pub is_hull: bool,
    /// Some of its texels are left out.
    pub cutout: bool,
    pub style: u32,
    mesh: u64,
    pub mirrored: bool,
    pub is_flattened: bool,
    /// A solid in a shadow map, drawn with its backing.
    pub backed: bool,
    /// A caster whose material makes no difference.
    pub only_positions: bool,
    /// The probe or the mirror that it shows.
    pub reflects: Option<u8>,
    /// The draw's row, if it has vertices of its own from the `skin` pass.
    pub posed: Option<u32>,
}

#[derive(Clone)]
pub struct Batch<'scene> {
    pub key: BatchKey,
    pub mesh: &'scene Arc<Mesh>,
    pub instances: Range<u32>,
}

/// Pieces of glass that do not show each other.
pub struct GlassLayer<'scene> {
    pub batches: Vec<Batch<'scene>>,
    /// It draws what is behind their nearest walls.
    pub is_far_walls: bool,
    pub bounds: Aabb,
}

/// What a camera sees.
pub struct Visible<'scene> {
    /// With the hulls at its end.
    pub opaque: Vec<Batch<'scene>>,
    /// The meshes that have both a hull and holes.
    pub hull_masks: Vec<Batch<'scene>>,
    /// Those of the opaque ones that need the forward route, sorted by what they reflect.
    pub self_lit: Vec<Batch<'scene>>,
    /// Those with `show_through`, and all but veils that might hide them.
    pub showing_through: Vec<Batch<'scene>>,
    pub unveiled: Vec<Batch<'scene>>,
    pub showing_bounds: Aabb,
    /// By draw order, and then from back to front.
    pub blended: Vec<Batch<'scene>>,
    /// From back to front.
    pub glass: Vec<GlassLayer<'scene>>,
    pub bounds: Aabb,
    /// Around the surfaces that take light, and around the toon ones among them.
    pub lit_bounds: Aabb,
    pub toon_bounds: Aabb,
}

impl<'scene> Visible<'scene> {
    /// Those that go into the G-buffer.
    pub fn solid(&self) -> impl Iterator<Item = &Batch<'scene>> + Clone {
        self.opaque.iter().chain(self.glass.iter().flat_map(|layer| &layer.batches))
    }

    pub fn has_vertex_colors(&self) -> bool {
        self.solid().any(|batch| batch.mesh.has_colors)
    }
}

/// Gathers the instances of every pass of a frame into one list.
pub struct Batcher<'scene, 'a> {
    pub scene: &'scene Scene,
    pub camera: Camera,
    pub materials: &'a Materials,
    pub reflectors: &'a Reflectors,
    /// False treats glass as opaque, for rays and for the views of the G-buffer.
    pub refracts: bool,
    pub traces: bool,
    pub instances: &'a mut Vec<Instance>,
}

/// The rows of the draws whose bounds touch a frustum.
pub fn cull(scene: &Scene, frustum: Frustum) -> impl Iterator<Item = usize> {
    scene.draws_where(move |bounds| frustum.touches(bounds))
}

impl<'scene> Batcher<'scene, '_> {
    /// Of the draws that are `wanted`.
    pub fn visible(&mut self, camera: &Camera, wanted: impl Fn(usize) -> bool) -> Visible<'scene> {
        let (scene, mut glass) = (self.scene, Vec::new());
        let (mut opaque, mut blended, mut hull_masks) = (Vec::new(), Vec::new(), Vec::new());
        let [mut bounds, mut lit_bounds, mut toon_bounds] = [Aabb::EMPTY; 3];
        for draw in cull(self.scene, camera.frustum()).filter(|&draw| wanted(draw)) {
            let (route, own) = (
                self.materials.routes[self.scene.draw_material(draw)],
                self.scene.draws.bounds[draw],
            );
            let reflects = self.reflectors.shown_by(draw, own, route.switches);
            let key = BatchKey { reflects, ..self.key(draw) };
            let is_glass = route.switches.contains(Switches::GLASS);
            if is_glass && self.refracts {
                glass.push(draw);
            } else if !route.is_see_through {
                // A blended mesh's opaque texels go through the G-buffer, and so keep their ink.
                opaque.push((key, draw));
            }
            if route.hull.is_some() && route.opacity >= 0.5 && self.scene.settings.outline.enabled {
                let key = BatchKey { cutout: key.cutout || route.is_see_through, ..key };
                opaque.push((BatchKey { is_hull: true, ..key }, draw));
                hull_masks.extend(key.cutout.then_some((key, draw)));
            }
            if route.opacity > 0.0
                && !is_glass
                && (route.is_see_through
                    || key.cutout && route.alpha_mode == AlphaMode::Blend
                    || route.hooks.changes_coverage)
            {
                blended.push((
                    [route.draw_order, -camera.view_space(own.center().into()).z],
                    key,
                    draw,
                ));
            }
            bounds = bounds.union(own);
            if route.shading != Shading::Unlit {
                lit_bounds = lit_bounds.union(own);
            }
            if route.shading == Shading::Toon {
                toon_bounds = toon_bounds.union(own);
            }
        }
        opaque.sort_unstable();
        hull_masks.sort_unstable();
        blended.sort_by(|(a, ..), (b, ..)| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        let opaque = self.batch(opaque, false);
        let has_hook = |batch: &&Batch| {
            !batch.key.is_hull && self.materials.styles[batch.key.style as usize].lights_itself()
        };
        let ([unveiled, showing_through], showing_bounds) = self.behind_veils(camera);
        let mut self_lit: Vec<Batch> = opaque.iter().filter(has_hook).cloned().collect();
        self_lit.sort_by_key(|batch| batch.key.reflects);
        let layer = |(is_far_walls, draws): (bool, Vec<usize>)| GlassLayer {
            bounds: self.bounds_of(&draws),
            batches: self.sorted(draws),
            is_far_walls,
        };
        Visible {
            glass: glass_layers::layers(scene, camera, glass).into_iter().map(layer).collect(),
            self_lit,
            opaque,
            showing_through,
            unveiled,
            showing_bounds,
            hull_masks: self.batch(hull_masks, false),
            blended: self.batch(blended.into_iter().map(|(_, key, draw)| (key, draw)), true),
            bounds,
            lit_bounds,
            toon_bounds,
        }
    }

    /// What may hide the draws that show through veils, those draws, and their bounds.
    fn behind_veils(&mut self, camera: &Camera) -> ([Vec<Batch<'scene>>; 2], Aabb) {
        if !self.materials.features.shows_through {
            return (Default::default(), Aabb::EMPTY);
        }
        let (scene, routes) = (self.scene, &self.materials.routes);
        let route = |draw: usize| routes[scene.draw_material(draw)];
        let shown: Vec<usize> =
            cull(scene, camera.frustum()).filter(|&draw| route(draw).shows_through).collect();
        let reach = |draw: usize| {
            scene.materials.look[scene.draw_material(draw)].character.show_through_depth
        };
        let near = |draw: usize| Aabb {
            min: scene.draws.bounds[draw].min - reach(draw),
            max: scene.draws.bounds[draw].max + reach(draw),
        };
        let near = shown.iter().map(|&draw| near(draw)).fold(Aabb::EMPTY, Aabb::union);
        let may_hide = |&draw: &usize| {
            let own = scene.draws.bounds[draw];
            !route(draw).is_veil
                && !route(draw).is_see_through
                && !route(draw).switches.contains(Switches::GLASS)
                && own.min.cmple(near.max).all()
                && own.max.cmpge(near.min).all()
        };
        let bounds = self.bounds_of(&shown);
        let hiding = cull(scene, camera.frustum()).filter(may_hide).collect();
        ([hiding, shown].map(|draws| self.sorted(draws)), bounds)
    }

    fn bounds_of(&self, draws: &[usize]) -> Aabb {
        draws.iter().map(|&draw| self.scene.draws.bounds[draw]).fold(Aabb::EMPTY, Aabb::union)
    }

    fn sorted(&mut self, draws: Vec<usize>) -> Vec<Batch<'scene>> {
        let mut keyed: Vec<_> = draws.into_iter().map(|draw| (self.key(draw), draw)).collect();
        keyed.sort_unstable();
        self.batch(keyed, false)
    }

    pub fn casts_shadow(&self, draw: usize) -> bool {
        self.materials.routes[self.scene.draw_material(draw)].casts_shadows
    }

    pub fn casters(&mut self, draws: impl Iterator<Item = usize>) -> Vec<Batch<'scene>> {
        // Only glass, cut-outs and users' shaders make a style matter to a shadow.
        let plain = |key: BatchKey| {
            if self.is_glass(key) {
                // Glass takes no shadow from glass, so its front faces can cast, and leave no gap.
                BatchKey { cutout: true, backed: false, ..key }
            } else if key.cutout || self.materials.styles[key.style as usize].custom.is_some() {
                key
            } else {
                BatchKey { style: 0, only_positions: true, ..key }
            }
        };
        let mut keyed: Vec<_> = draws
            .filter(|&draw| self.casts_shadow(draw))
            .map(|draw| (plain(self.caster_key(draw)), draw))
            .collect();
        keyed.sort_unstable();
        self.batch(keyed, false)
    }

    pub fn is_glass(&self, key: BatchKey) -> bool {
        !key.only_positions
            && self.materials.styles[key.style as usize].switches.contains(Switches::GLASS)
    }

    fn caster_key(&self, draw: usize) -> BatchKey {
        let (key, mesh) = (self.key(draw), self.mesh(draw));
        let is_hollow = self.materials.styles[key.style as usize].is_hollow(mesh);
        BatchKey { backed: mesh.closed && !key.cutout && !is_hollow, ..key }
    }

    fn mesh(&self, draw: usize) -> &'scene Arc<Mesh> {
        self.scene.draws.mesh[draw].as_ref().expect("a draw with bounds has a mesh")
    }

    fn key(&self, draw: usize) -> BatchKey {
        let (route, mesh) =
            (self.materials.routes[self.scene.draw_material(draw)], self.mesh(draw));
        let cutout = route.hooks.changes_coverage
            || match route.alpha_mode {
                AlphaMode::Opaque => false,
                AlphaMode::Mask => true,
                AlphaMode::Blend => route.has_alpha(mesh),
            };
        let world = self.scene.nodes.world[self.scene.draws.node[draw] as usize];
        BatchKey {
            is_hull: false,
            is_flattened: self.scene.flattening(draw).is_some(),
            backed: false,
            reflects: None,
            only_positions: false,
            posed: self.scene.shaping(draw).map(|_| draw as u32),
            cutout,
            style: route.style,
            mesh: mesh.id,
            mirrored: world.matrix3.determinant() < 0.0,
        }
    }

    /// Joins neighbours with equal keys. A blended mesh with two sides is drawn twice over, so alone.
    fn batch(
        &mut self,
        draws: impl IntoIterator<Item = (BatchKey, usize)>,
        blended: bool,
    ) -> Vec<Batch<'scene>> {
        let mut batches: Vec<Batch> = Vec::new();
        for (key, draw) in draws {
            let index = self.instances.len() as u32;
            let [x, y, z, _] =
                Mat4::from(self.scene.draw_transform(draw)).transpose().to_cols_array_2d();
            let (node, own) = (self.scene.draws.node[draw], self.scene.draw_material(draw));
            let switches = self.materials.styles[key.style as usize].switches;
            let (material, scale) = match self.materials.routes[own].hull {
                Some(hull) if key.is_hull => (hull, self.scene.hull_scale(draw)),
                _ if switches.contains(Switches::GLASS) => {
                    (own as u32, 1.3 * self.scene.draws.bounds[draw].half_size().min_element())
                }
                _ if switches.contains(Switches::SURFACE_PATTERN) => (
                    own as u32,
                    self.scene.shaping(draw).map_or(1.0, |shaping| shaping.skin_scale()),
                ),
                _ => (own as u32, 1.0),
            };
            let flatten = key
                .is_flattened
                .then(|| self.scene.flattening(draw))
                .flatten()
                .map_or([0.0; 2], |(pivot, amount)| self.camera.flattening(pivot.into(), amount));
            self.instances.push(Instance { rows: [x, y, z], node, material, scale, flatten });
            let alone = blended && self.materials.styles[key.style as usize].double_sided;
            match batches.last_mut().filter(|batch| batch.key == key && !alone) {
                Some(batch) => batch.instances.end += 1,
                None => {
                    batches.push(Batch { key, mesh: self.mesh(draw), instances: index..index + 1 })
                }
            }
        }
        batches
    }
}
