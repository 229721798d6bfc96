//! Blends surfaces, offscreen layers and sprites into the picture, in the order of their depth at each pixel.

pub mod glass;
pub mod offscreen;
pub mod peeling;
pub mod sprites;

use glam::{UVec2, Vec4};

use self::offscreen::ResolvedLayer;
use self::peeling::{PeelTargets, Peels, Slices};
use self::sprites::sprites;
use super::FrameView;
use super::geometry::mesh_draws::{as_material_says, back_then_front};
use super::geometry::skinning::Skinned;
use super::lighting::forward::Forward;
use super::outline::lines::Lines;
use crate::bounds::Aabb;
use crate::gpu::{Blend, DepthTest, Format};
use crate::graph::{Graph, Image, Pass};
use crate::render::view::batches::Batch;
use crate::render::view::quads::{Quads, Run};
use crate::render::view::transparency::OffscreenLayer;

/// All that is blended at one draw order, with the images that it needs.
#[derive(Default)]
struct Group<'a> {
    surfaces: &'a [Batch<'a>],
    layers: Vec<ResolvedLayer>,
    /// Only the last group has them.
    sprites: &'a [Run<'a>],
    rect: [UVec2; 2],
    peels: Peels,
}

pub struct Transparency<'a> {
    groups: Vec<Group<'a>>,
    /// The nearest surface of all groups but the last. Sprites behind it are drawn before any group.
    earlier_groups: Peels,
}

/// What blended fragments have to pass behind.
#[derive(Clone, Copy)]
pub struct Occluders<'b> {
    pub depth: &'b Image,
    pub lines: Option<&'b Lines>,
    /// The depth with a layer of glass added, if only what is behind that layer is wanted.
    pub glass: Option<&'b Image>,
}

impl Occluders<'_> {
    /// All but the depth test.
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

fn overlap([a, b]: [[UVec2; 2]; 2]) -> bool {
    a[0].max(b[0]).cmplt(a[1].min(b[1])).all()
}

impl<'a> Transparency<'a> {
    /// Has `draw_layer` draw each offscreen layer, and peels where the order calls for it.
    pub fn new(
        graph: &mut Graph<'a>,
        view: FrameView<'a>,
        skinned: &Skinned,
        quads: Option<&'a Quads<'a>>,
        draw_layer: impl Fn(&mut Graph<'a>, &'a OffscreenLayer<'a>) -> ResolvedLayer,
    ) -> Self {
        let (lists, size) = (&view.visible.blended, view.region.size);
        let quads = quads.filter(|quads| !quads.runs.is_empty());
        let mut groups: Vec<Group> = Vec::new();
        for index in 0..lists.len().max(quads.is_some().into()) {
            let (list, quads) = (lists.get(index), quads.filter(|_| index + 1 >= lists.len()));
            let bounds = [list.map(|list| list.bounds), quads.map(|quads| quads.bounds)]
                .map(Option::unwrap_or_default);
            let mut group = Group {
                surfaces: list.map_or(&[], |list| &list.surfaces),
                layers: list
                    .iter()
                    .flat_map(|list| &list.layers)
                    .map(|layer| draw_layer(graph, layer))
                    .collect(),
                sprites: quads.map_or(&[], |quads| &quads.runs),
                rect: view.inked_rect(Aabb::union(bounds[0], bounds[1])),
                peels: Peels::default(),
            };
            // A sprite may be behind every surface, so it takes one slice more than they do.
            let complexity = list.map_or(0, |list| list.depth_complexity);
            let for_surfaces = match overlap(bounds.map(|bounds| view.inked_rect(bounds))) {
                true => complexity,
                false if list.is_some_and(|list| list.needs_peeling) => complexity - 1,
                false => 0,
            };
            let oriented =
                quads.filter(|quads| quads.all.len() > 1).map_or(&[][..], Quads::oriented);
            let wanted = for_surfaces + oriented.iter().map(|run| run.quads.len()).sum::<usize>();
            group.peels = Peels::new(graph, wanted, size, group.rect, |graph, targets| {
                group.peel(graph, view, skinned, targets);
                if !oriented.is_empty() {
                    sprites(targets.pass(graph), view, oriented);
                }
            });
            groups.push(group);
        }
        let earlier = &groups[..groups.len().saturating_sub(1)];
        let wanted = usize::from(quads.is_some() && !earlier.is_empty());
        let earlier_groups =
            Peels::new(graph, wanted, size, [UVec2::ZERO, size], |graph, targets| {
                earlier.iter().for_each(|group| group.peel(graph, view, skinned, targets));
            });
        Self { groups, earlier_groups }
    }

    /// With `coverage`, also adds up how much of each pixel the surfaces cover.
    pub fn draw(
        &self,
        graph: &mut Graph<'a>,
        forward: &Forward<'_, 'a>,
        occluders: Occluders,
        picture: &mut Image,
        mut coverage: Option<&mut Image>,
    ) {
        let (view, earlier_groups) = (forward.view, self.earlier_groups.0.first());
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

    pub fn has_surfaces(&self) -> bool {
        self.groups.iter().any(|group| !group.surfaces.is_empty())
    }
}

impl<'a> Group<'a> {
    fn peel(
        &self,
        graph: &mut Graph<'a>,
        view: FrameView<'a>,
        skinned: &Skinned,
        targets: &mut PeelTargets,
    ) {
        if !self.surfaces.is_empty() {
            let pass =
                FrameView { smooth: false, ..view }.mesh_inputs(targets.pass(graph), skinned);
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
            let pass = occluders.inputs(forward.inputs(slices.targets(graph.pass("transparent"))));
            let pass = match &mut written {
                Some(depth) if key.writes_depth => pass.depth_target(depth),
                depth => {
                    pass.depth_test(depth.as_ref().unwrap_or(occluders.depth), DepthTest::InFront)
                }
            };
            let pass = forward
                .reflection_inputs(pass, &batches[0])
                .with_some((key.file_rank > 0).then_some(forward.gbuffer), |pass, gbuffer| {
                    gbuffer.shape_inputs(pass.define("FILE_ORDER", true))
                })
                .with_some(coverage.as_deref_mut(), |pass, image| {
                    pass.define("COVERAGE_IMAGE", true).target(image, Blend::Over)
                });
            meshes.draw_all(pass, "lighting/forward.frag", batches, back_then_front);
        }
    }
}

/// An image for [`Transparency::draw`] to add coverage to.
pub fn coverage_image(graph: &mut Graph, size: UVec2) -> Image {
    graph.cleared_image("coverage", Format::Rgba8, size, Vec4::ZERO)
}
