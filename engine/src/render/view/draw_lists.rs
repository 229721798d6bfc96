//! Culling, and sorting what is left into the lists that the passes draw.

use super::Target;
use super::batches::{Batch, BatchKey, Batcher, cull};
use super::camera::Camera;
use super::glass_layers;
use super::transparency::{BlendList, TransparentDraws};
use super::visibility::Visibility;
use crate::asset::{AlphaMode, Shading};
use crate::bounds::Aabb;
use crate::render::material::shader_features::ShaderFeatures;

/// Pieces of glass that do not show each other.
pub struct GlassLayer<'scene> {
    pub batches: Vec<Batch<'scene>>,
    /// Whether the layer draws what is behind the nearest walls of its meshes.
    pub is_far_walls: bool,
    pub bounds: Aabb,
}

/// What a camera sees, or one offscreen layer of that.
#[derive(Default)]
pub struct DrawLists<'scene> {
    /// What goes into the G-buffer, with the hulls at the end.
    pub opaque: Vec<Batch<'scene>>,
    /// The meshes that have both a hull and holes.
    pub hull_masks: Vec<Batch<'scene>>,
    /// The opaque batches that need the forward path, sorted by what they reflect.
    pub forward_opaque: Vec<Batch<'scene>>,
    /// The batches with `show_through`, and everything except veils that might hide them.
    pub showing_through: Vec<Batch<'scene>>,
    pub unveiled: Vec<Batch<'scene>>,
    pub showing_bounds: Aabb,
    /// The hair whose outline falls on a face.
    pub fringes: Vec<Batch<'scene>>,
    /// The draws that are selected, or that a pick tests.
    pub marked: Vec<Batch<'scene>>,
    pub marked_bounds: Aabb,
    /// What is blended, by ascending draw order.
    pub blended: Vec<BlendList<'scene>>,
    /// The layers of glass, from back to front.
    pub glass: Vec<GlassLayer<'scene>>,
    pub bounds: Aabb,
    /// The bounds of the surfaces that take light, and of the toon ones among them.
    pub lit_bounds: Aabb,
    pub toon_bounds: Aabb,
}

impl<'scene> DrawLists<'scene> {
    /// The batches that go into the G-buffer.
    fn solid(&self) -> impl Iterator<Item = &Batch<'scene>> + Clone {
        self.opaque.iter().chain(self.glass.iter().flat_map(|layer| &layer.batches))
    }

    /// The batches of every list, and of every offscreen layer.
    pub fn batches(&self) -> Box<dyn Iterator<Item = &Batch<'scene>> + '_> {
        let others = [
            &self.hull_masks,
            &self.forward_opaque,
            &self.showing_through,
            &self.unveiled,
            &self.fringes,
            &self.marked,
        ];
        let blended = self.blended.iter().flat_map(|list| {
            list.surfaces.iter().chain(list.layers.iter().flat_map(|layer| layer.draws.batches()))
        });
        Box::new(self.solid().chain(others.into_iter().flatten()).chain(blended))
    }

    fn cover(&mut self, bounds: Aabb, shading: Shading) {
        self.bounds = self.bounds.union(bounds);
        if shading != Shading::Unlit {
            self.lit_bounds = self.lit_bounds.union(bounds);
        }
        if shading == Shading::Toon {
            self.toon_bounds = self.toon_bounds.union(bounds);
        }
    }
}

/// The draws of one G-buffer pass.
#[derive(Default)]
struct GBufferDraws {
    surfaces: Vec<(BatchKey, usize)>,
    hull_masks: Vec<(BatchKey, usize)>,
}

impl GBufferDraws {
    fn add_hull(&mut self, key: BatchKey, draw: usize, is_see_through: bool) {
        let key = BatchKey { cutout: key.cutout || is_see_through, ..key };
        self.surfaces.push((BatchKey { is_hull: true, ..key }, draw));
        self.hull_masks.extend(key.cutout.then_some((key, draw)));
    }
}

impl<'scene> Batcher<'scene, '_> {
    /// Culls the draws that are `wanted`, and sorts the rest into lists.
    pub fn visible(
        &mut self,
        camera: &Camera,
        target: &Target,
        wanted: impl Fn(usize) -> bool,
    ) -> DrawLists<'scene> {
        let (scene, layers) = (self.scene, self.viewpoint.layers);
        let in_view = cull(scene, camera.frustum())
            .filter(|&draw| scene.is_in_layers(draw, layers) && wanted(draw));
        let in_view = Vec::from_iter(in_view);
        let visibility = Visibility::new(self, camera, target, &in_view);
        self.draw_lists(camera, &in_view, visibility.as_ref(), false)
    }

    /// The model that has a mesh around the camera and around all else in view.
    fn backdrop(&self, camera: &Camera, draws: &[usize]) -> Option<u32> {
        let others =
            |model| draws.iter().filter(move |&&draw| self.draw_state(draw).model != Some(model));
        draws.iter().find_map(|&draw| {
            let bounds = self.scene.draws.bounds[draw];
            let model = self
                .draw_state(draw)
                .model
                .filter(|_| bounds.contains(Aabb::around([camera.eye])))?;
            others(model)
                .all(|&other| bounds.contains(self.scene.draws.bounds[other]))
                .then_some(model)
        })
    }

    /// Outside an offscreen layer, the draws of fading models are set aside for such layers.
    pub fn draw_lists(
        &mut self,
        camera: &Camera,
        draws: &[usize],
        visibility: Option<&Visibility>,
        is_offscreen: bool,
    ) -> DrawLists<'scene> {
        let (scene, materials) = (self.scene, self.materials);
        let has_lines = scene.settings.outline.enabled;
        let (mut lists, mut glass, mut near_veils) = (DrawLists::default(), Vec::new(), Vec::new());
        let (mut opaque, mut transparent) = (GBufferDraws::default(), TransparentDraws::default());
        let (mut fringes, backdrop) = (Vec::new(), self.backdrop(camera, draws));
        for &draw in draws {
            let (draw_state, bounds) =
                (&materials.draw_states[scene.draw_material(draw)], scene.draws.bounds[draw]);
            if draw_state.opacity <= 0.0 {
                continue;
            }
            // What is hidden counts among the receivers, or shadow maps would shift whenever it came and went.
            lists.cover(bounds, draw_state.shading);
            if visibility.is_some_and(|visibility| !visibility.may_show(self, draw)) {
                continue;
            }
            if draw_state.fade < 1.0 && !is_offscreen {
                transparent.fading.push(draw);
                continue;
            }
            let reflects = self.reflectors.shown_by(draw, bounds, draw_state.features);
            let is_backdrop = backdrop.is_some() && draw_state.model == backdrop;
            let mut key = BatchKey { reflects, is_backdrop, ..self.key(draw) };
            key.level_of_detail = self.level_of_detail(key, draw, camera);
            let is_glass = draw_state.features.contains(ShaderFeatures::GLASS);
            if is_glass && self.refracts {
                glass.push(draw);
            } else if !draw_state.is_see_through {
                // A blended mesh's opaque texels go through the G-buffer, and so keep their ink.
                opaque.surfaces.push((key, draw));
            }
            if has_lines && draw_state.opacity < 1.0 && !is_glass {
                transparent
                    .inked
                    .extend((draw_state.is_inked || draw_state.hull.is_some()).then_some(draw));
            } else if has_lines && self.has_hulls && draw_state.hull.is_some() {
                opaque.add_hull(key, draw, draw_state.is_see_through);
            }
            let has_blended_texels = draw_state.is_see_through
                || key.cutout && draw_state.alpha_mode == AlphaMode::Blend
                || draw_state.hooks.changes_coverage;
            transparent.surfaces.extend((has_blended_texels && !is_glass).then_some(draw));
            fringes.extend(draw_state.casts_on_face.then_some(draw));
            near_veils.extend(materials.features.shows_through.then_some(draw));
        }
        self.fill_gbuffer_lists(&mut lists, opaque);
        let has_hook = |batch: &&Batch| {
            !batch.key.is_hull
                && materials.material_keys[batch.key.material_key as usize].needs_forward_path()
        };
        lists.forward_opaque = lists.opaque.iter().filter(has_hook).cloned().collect();
        lists.forward_opaque.sort_by_key(|batch| batch.key.reflects);
        self.fill_veil_lists(&mut lists, &near_veils);
        lists.fringes = self.sorted(fringes);
        let layer = |(is_far_walls, draws): (bool, Vec<usize>)| GlassLayer {
            bounds: self.bounds_of(&draws),
            batches: self.sorted(draws),
            is_far_walls,
        };
        lists.glass = glass_layers::layers(scene, camera, glass).into_iter().map(layer).collect();
        lists.blended = transparent.into_lists(self, camera);
        lists
    }

    /// Translucent surfaces and their hulls as if they were opaque, to find their lines.
    pub fn ink_lists(&mut self, draws: &[usize]) -> DrawLists<'scene> {
        let (mut lists, mut all) = (DrawLists::default(), GBufferDraws::default());
        for &draw in draws {
            lists.cover(self.scene.draws.bounds[draw], self.draw_state(draw).shading);
            all.surfaces.push((self.key(draw), draw));
            if self.has_hulls && self.draw_state(draw).hull.is_some() {
                all.add_hull(self.key(draw), draw, true);
            }
        }
        self.fill_gbuffer_lists(&mut lists, all);
        lists
    }

    fn fill_gbuffer_lists(&mut self, lists: &mut DrawLists<'scene>, mut draws: GBufferDraws) {
        draws.surfaces.sort_unstable();
        draws.hull_masks.sort_unstable();
        lists.opaque = self.batch(draws.surfaces, false);
        lists.hull_masks = self.batch(draws.hull_masks, false);
    }

    /// The draws that show through veils, and what else may hide them.
    fn fill_veil_lists(&mut self, lists: &mut DrawLists<'scene>, draws: &[usize]) {
        let scene = self.scene;
        let shown = Vec::from_iter(
            draws.iter().copied().filter(|&draw| self.draw_state(draw).shows_through),
        );
        let near = |&draw: &usize| {
            let reach = scene.materials.material[scene.draw_material(draw)].show_through_depth;
            scene.draws.bounds[draw].grown(reach)
        };
        let near = shown.iter().map(near).fold(Aabb::EMPTY, Aabb::union);
        let may_hide = |&draw: &usize| {
            let (draw_state, own) = (self.draw_state(draw), scene.draws.bounds[draw]);
            !draw_state.is_veil
                && !draw_state.is_see_through
                && !draw_state.features.contains(ShaderFeatures::GLASS)
                && !own.intersection(near).is_empty()
        };
        let hiding = draws.iter().copied().filter(may_hide).collect();
        lists.showing_bounds = self.bounds_of(&shown);
        [lists.unveiled, lists.showing_through] = [hiding, shown].map(|draws| self.sorted(draws));
    }
}
