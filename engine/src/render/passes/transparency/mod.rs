//! Blends surfaces, offscreen layers and sprites into the picture, in the order of their depth at each pixel.

pub mod glass;
pub mod offscreen;
pub mod peeling;
pub mod sprites;

use glam::{UVec2, Vec4};

use self::offscreen::ResolvedLayer;
use self::peeling::nearest_surface;
use self::peeling::{PeelTargets, Peels, Slices};
use self::sprites::sprites;
use super::geometry::mesh_draws::{as_material_says, back_then_front};
use super::geometry::skinning::Skinned;
use super::lighting::forward::Forward;
use super::outline::lines::Lines;
use super::{FILTERED, Viewport};
use crate::gpu::{Blend, DepthTest, Format};
use crate::graph::{Graph, Image, Pass};
use crate::render::passes::outline::InkedImage;
use crate::render::passes::outline::edges::{blended_edges, smooth};
use crate::render::passes::raytrace::bands::in_bands;
use crate::render::view::batches::Batch;
use crate::render::view::quads::Run;
use crate::render::view::transparency::LayerKind;
use crate::render::view::transparency::OffscreenLayer;
use crate::shader::Reads;

/// All that is blended at one draw order, with the images that it needs.
#[derive(Default)]
struct Group<'a> {
    surfaces: &'a [Batch<'a>],
    layers: Vec<ResolvedLayer>,
    /// The view's sprites, which only the last group has.
    sprites: &'a [Run<'a>],
    rect: [UVec2; 2],
    peels: Peels,
}

pub struct Transparency<'a> {
    groups: Vec<Group<'a>>,
    /// The nearest surface of all groups but the last. Sprites behind it are drawn before any group.
    earlier_groups: Option<Image>,
}

/// What blended fragments have to pass behind.
#[derive(Clone, Copy)]
struct Occluders<'b> {
    pub depth: &'b Image,
    pub lines: Option<&'b Lines>,
    /// The depth with a layer of glass added, if only what is behind that layer is wanted.
    pub glass: Option<&'b Image>,
    /// A copy of the picture that they are blended over, if a material's hooks read that.
    pub behind: Option<&'b Image>,
}

impl Occluders<'_> {
    /// Adds the inputs of a blending pass. The caller adds the depth test.
    fn inputs<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        pass.define("BLENDING", true)
            .with_some(self.lines, |pass, lines| lines.inputs(pass))
            .with_some(self.glass, |pass, glass| {
                pass.define("BEHIND_GLASS", true)
                    .sample("earlier_depth", self.depth)
                    .sample("glass_depth", glass)
            })
    }

    fn test<'g, 'a>(&self, pass: Pass<'g, 'a>) -> Pass<'g, 'a> {
        self.inputs(pass).depth_test(self.depth, DepthTest::InFront)
    }
}

impl<'a> Transparency<'a> {
    /// Has `draw_layer` draw each offscreen layer, and peels where the order calls for it.
    pub fn new(
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        skinned: &Skinned,
        draw_layer: impl Fn(&mut Graph<'a>, Viewport<'a>, &'a OffscreenLayer<'a>) -> ResolvedLayer,
    ) -> Self {
        let (size, mut groups) = (view.region.size, Vec::<Group>::new());
        for list in &view.draws.blended {
            let draw_layer = |layer: &'a OffscreenLayer| {
                let name = if layer.kind == LayerKind::Fade { "fade" } else { "translucent_ink" };
                graph.timed_as(name, |graph| {
                    draw_layer(graph, Viewport { draws: &layer.draws, ..view }, layer)
                })
            };
            let mut group = Group {
                surfaces: &list.surfaces,
                layers: list.layers.iter().map(draw_layer).collect(),
                sprites: if list.has_sprites { &view.quads.runs } else { &[] },
                rect: view.inked_rect(list.bounds),
                peels: Peels::default(),
            };
            let oriented = if list.has_sprites { view.quads.oriented() } else { &[] };
            let has_nothing_to_peel =
                list.surfaces.is_empty() && list.layers.is_empty() && oriented.is_empty();
            let count = if has_nothing_to_peel { 0 } else { list.peel_count };
            group.peels = Peels::new(graph, count, size, group.rect, |graph, targets| {
                group.peel(graph, view, skinned, targets);
                if !oriented.is_empty() {
                    sprites(targets.pass(graph), view, oriented);
                }
            });
            groups.push(group);
        }
        let earlier = &groups[..groups.len().saturating_sub(1)];
        let has_sprites = groups.last().is_some_and(|last| !last.sprites.is_empty());
        let earlier_groups = (has_sprites && !earlier.is_empty()).then(|| {
            nearest_surface(graph, size, |graph, targets| {
                earlier.iter().for_each(|group| group.peel(graph, view, skinned, targets));
            })
        });
        Self { groups, earlier_groups }
    }

    /// Blends everything over `image`, and anti-aliases the silhouettes of the surfaces among it.
    pub fn blend(&self, graph: &mut Graph<'a>, forward: &Forward<'_, 'a>, image: &mut InkedImage) {
        let (view, has_surfaces) =
            (forward.view, self.groups.iter().any(|group| !group.surfaces.is_empty()));
        let mut coverage = (view.smooth && has_surfaces)
            .then(|| graph.cleared_image("coverage", Format::Rgba8, view.region.size, Vec4::ZERO));
        let occluders = Occluders {
            depth: &forward.gbuffer.depth,
            lines: image.lines.as_ref(),
            glass: None,
            behind: None,
        };
        self.draw(graph, forward, occluders, &mut image.light, coverage.as_mut());
        if let Some(coverage) = coverage {
            let edges = blended_edges(graph, view, &coverage);
            smooth(graph, view, &edges, &mut image.light);
        }
    }

    /// Blends every group over `picture`. `coverage` gets how much of each pixel the surfaces cover.
    fn draw(
        &self,
        graph: &mut Graph<'a>,
        forward: &Forward<'_, 'a>,
        occluders: Occluders,
        picture: &mut Image,
        mut coverage: Option<&mut Image>,
    ) {
        let (view, earlier_groups) = (forward.view, self.earlier_groups.as_ref());
        // Hooks that read the picture see it without any blended surface.
        let behind = view
            .frame
            .features
            .hooks_read
            .intersects(Reads::SCENE)
            .then(|| graph.blit("transparent", picture, picture.desc));
        let occluders = Occluders { behind: behind.as_ref(), ..occluders };
        if let Some((nearest, last)) = earlier_groups.zip(self.groups.last()) {
            let pass = occluders.test(graph.pass("sprites")).define("BEHIND_EARLIER_GROUPS", true);
            sprites(
                pass.sample("earlier_groups", nearest).target(picture, Blend::Over),
                view,
                last.sprites,
            );
        }
        for group in &self.groups {
            let mut slices = Slices::new(graph, &group.peels, picture);
            group.draw_surfaces(graph, forward, occluders, &mut slices, coverage.as_deref_mut());
            for layer in &group.layers {
                layer.draw(occluders.test(slices.targets(graph.pass("transparent"))), view);
            }
            if !group.sprites.is_empty() {
                let pass = occluders.test(slices.targets(graph.pass("sprites")));
                let pass = pass.with_some(earlier_groups, |pass, nearest| {
                    pass.define("BEFORE_EARLIER_GROUPS", true).sample("earlier_groups", nearest)
                });
                sprites(pass, view, group.sprites);
            }
            slices.composite(graph, group.rect);
        }
    }
}

impl<'a> Group<'a> {
    fn peel(
        &self,
        graph: &mut Graph<'a>,
        view: Viewport<'a>,
        skinned: &Skinned,
        targets: &mut PeelTargets,
    ) {
        if !self.surfaces.is_empty() {
            let pass = Viewport { smooth: false, ..view }.mesh_inputs(targets.pass(graph), skinned);
            view.frame.meshes.draw_all(
                pass,
                "transparency/peel.frag",
                self.surfaces,
                as_material_says,
            );
        }
        for layer in &self.layers {
            layer.draw(targets.pass(graph), view);
        }
    }

    fn draw_surfaces(
        &self,
        graph: &mut Graph<'a>,
        forward: &Forward<'_, 'a>,
        occluders: Occluders,
        slices: &mut Slices,
        mut coverage: Option<&mut Image>,
    ) {
        let (meshes, size) = (&forward.view.frame.meshes, forward.view.region.size);
        // Depth writes go to a copy, which sprites and other groups never see.
        let mut written = self.surfaces.iter().any(|batch| batch.key.writes_depth).then(|| {
            let mut copy = graph.image("blended depth", Format::Depth, size);
            graph.copy(
                "transparent",
                (occluders.depth, UVec2::ZERO),
                (&mut copy, UVec2::ZERO),
                size,
            );
            copy
        });
        let state =
            |batch: &Batch| (batch.key.writes_depth, batch.key.file_rank > 0, batch.key.reflects);
        for batches in self.surfaces.chunk_by(|a, b| state(a) == state(b)) {
            let key = batches[0].key;
            in_bands(graph, size, forward.view.raster_shadow_rays(), |graph, [first, end]| {
                let pass =
                    occluders.inputs(forward.inputs(slices.targets(graph.pass("transparent"))));
                let pass = match &mut written {
                    Some(depth) if key.writes_depth => pass.depth_target(depth),
                    depth => pass
                        .depth_test(depth.as_ref().unwrap_or(occluders.depth), DepthTest::InFront),
                };
                let pass = forward
                    .reflection_inputs(pass, &batches[0])
                    .with_some((key.file_rank > 0).then_some(forward.gbuffer), |pass, gbuffer| {
                        gbuffer.shape_inputs(pass.define("FILE_ORDER", true))
                    })
                    .with_some(occluders.behind, |pass, behind| {
                        pass.define("BEHIND_IMAGES", true)
                            .sample_with("behind_color", behind, FILTERED)
                            .sample("behind_depth", occluders.depth)
                    })
                    .with_some(coverage.as_deref_mut(), |pass, image| {
                        pass.define("COVERAGE_IMAGE", true).target(image, Blend::Over)
                    })
                    .within(first, end);
                meshes.draw_all(pass, "lighting/forward.frag", batches, back_then_front);
            });
        }
    }
}
