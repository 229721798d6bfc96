//! Sorts what is blended into lists, and finds where the order has to be decided for each pixel.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::batches::{Batch, BatchKey, Batcher};
use super::camera::Camera;
use super::draw_lists::DrawLists;
use super::overlap::{OverlapGrid, is_convex};
use super::quads::Quads;
use crate::bounds::Aabb;

/// The offscreen layers of each kind in a view. Beyond them, things that overlap share the last.
const MAX_FADE_LAYERS: usize = 8;
const MAX_INK_LAYERS: usize = 3;
/// How many of its own surfaces a mesh of unknown shape is taken to have at one pixel.
const CONCAVE_SURFACES: usize = 4;

/// All that is blended at one `draw_order`.
#[derive(Default)]
pub struct BlendList<'scene> {
    /// First the batches with no order from a file, from back to front. Then each model that has one, in that order.
    pub surfaces: Vec<Batch<'scene>>,
    pub layers: Vec<OffscreenLayer<'scene>>,
    pub bounds: Aabb,
    /// Whether the view's sprites are sorted among these. Only the last list has them.
    pub has_sprites: bool,
    /// An estimate of the most surfaces that lie over one pixel.
    depth_complexity: usize,
    /// How many surfaces are to be peeled at each pixel. Zero where the lists' own order is right.
    pub peel_count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayerKind {
    /// Fading models. Each is drawn as if it were opaque, so that nothing inside it shows.
    Fade,
    /// Only the ink and the hulls of translucent surfaces.
    Ink,
}

/// Drawn apart by the passes for opaque surfaces, and then blended in as one surface.
pub struct OffscreenLayer<'scene> {
    pub kind: LayerKind,
    pub draws: DrawLists<'scene>,
    pub bounds: Aabb,
    /// The bounds and the opacity of each thing in it, from back to front.
    pub regions: Vec<(Aabb, f32)>,
}

/// The rows of a view's draws that are not simply opaque.
#[derive(Default)]
pub struct TransparentDraws {
    pub surfaces: Vec<usize>,
    /// The surfaces whose lines go into an ink layer.
    pub inked: Vec<usize>,
    pub fading: Vec<usize>,
}

/// A model's draws, or a single draw.
struct Item {
    draws: Vec<usize>,
    bounds: Aabb,
    distance: f32,
    draw_order: f32,
}

/// Sorts draws by draw order, and then from back to front. Draws that `model_of` gives one model are one item.
fn items(
    batcher: &Batcher,
    camera: &Camera,
    draws: Vec<usize>,
    model_of: impl Fn(usize) -> Option<(u32, u32)>,
) -> Vec<Item> {
    let (mut models, mut groups) = (BTreeMap::<_, Vec<usize>>::new(), Vec::new());
    for draw in draws {
        match model_of(draw) {
            Some(model) => models.entry(model).or_default().push(draw),
            None => groups.push(vec![draw]),
        }
    }
    let item = |draws: Vec<usize>| {
        let bounds = draws.iter().map(|&draw| batcher.bounds_with_hull(camera, draw));
        let bounds = bounds.fold(Aabb::EMPTY, Aabb::union);
        let orders = draws.iter().map(|&draw| batcher.draw_state(draw).draw_order);
        let draw_order = orders.fold(f32::MAX, f32::min);
        Item { bounds, distance: camera.view_space(bounds.center().into()).z, draw_order, draws }
    };
    let mut items: Vec<Item> = groups.into_iter().chain(models.into_values()).map(item).collect();
    items.sort_by(|a, b| {
        (a.draw_order, -a.distance)
            .partial_cmp(&(b.draw_order, -b.distance))
            .unwrap_or(Ordering::Equal)
    });
    items
}

/// Deals sorted items out to at most `max_layers` layers, so that none overlaps another in its own.
fn stack_in_layers(
    items: Vec<Item>,
    camera: &Camera,
    margin: f32,
    max_layers: usize,
) -> Vec<Vec<Item>> {
    let (mut layers, mut first_of_order) = (Vec::<Vec<Item>>::new(), 0);
    let (mut grid, mut order) = (OverlapGrid::new(camera, margin), None);
    for item in items {
        if order.replace(item.draw_order) != Some(item.draw_order) {
            (grid, first_of_order) = (OverlapGrid::new(camera, margin), layers.len());
        }
        let index = (first_of_order + grid.stack(item.bounds)).min(max_layers - 1);
        layers.resize_with(layers.len().max(index + 1), Vec::new);
        layers[index].push(item);
    }
    layers
}

impl TransparentDraws {
    pub fn into_lists<'scene>(
        self,
        batcher: &mut Batcher<'scene, '_>,
        camera: &Camera,
    ) -> Vec<BlendList<'scene>> {
        if self.surfaces.is_empty() && self.fading.is_empty() {
            return Vec::new();
        }
        let whole_model = |draw| Some((batcher.draw_state(draw).model?, 0));
        let ordered_part = |draw| {
            let draw_state = batcher.draw_state(draw);
            Some((draw_state.file_order.and(draw_state.model)?, draw_state.draw_order.to_bits()))
        };
        let margin = batcher.materials.features.line_reach(camera.size.y);
        let in_layers = |draws, max_layers| {
            stack_in_layers(items(batcher, camera, draws, whole_model), camera, margin, max_layers)
        };
        let fade =
            in_layers(self.fading, MAX_FADE_LAYERS).into_iter().map(|one| (LayerKind::Fade, one));
        let ink =
            in_layers(self.inked, MAX_INK_LAYERS).into_iter().map(|one| (LayerKind::Ink, one));
        let mut layers: Vec<_> = fade.chain(ink).collect();
        let surfaces = items(batcher, camera, self.surfaces, ordered_part);

        let order_of = |items: &[Item]| items[items.len() - 1].draw_order;
        let mut orders = Vec::from_iter(surfaces.iter().map(|item| item.draw_order));
        orders.extend(layers.iter().map(|layer| order_of(&layer.1)));
        orders.sort_by(f32::total_cmp);
        orders.dedup();
        let mut rest = &surfaces[..];
        let list = |order: f32| {
            let own = rest.split_off(..rest.partition_point(|item| item.draw_order <= order));
            let layers = layers.extract_if(.., |layer| order_of(&layer.1) == order).collect();
            BlendList::new(batcher, camera, own.unwrap_or_default(), layers)
        };
        orders.into_iter().map(list).collect()
    }
}

impl<'scene> BlendList<'scene> {
    fn new(
        batcher: &mut Batcher<'scene, '_>,
        camera: &Camera,
        surfaces: &[Item],
        layers: Vec<(LayerKind, Vec<Item>)>,
    ) -> Self {
        let (mut list, mut grid) = (Self::default(), OverlapGrid::new(camera, 0.0));
        let mut add = |bounds: Aabb, (count, is_ordered): (usize, bool)| {
            let under = grid.add(bounds, count);
            list.depth_complexity = list.depth_complexity.max(under + count);
            if under > 0 || !is_ordered {
                list.peel_count = list.peel_count.max(under + count - 1);
            }
            list.bounds = list.bounds.union(bounds);
        };
        surfaces.iter().for_each(|item| add(item.bounds, own_surfaces(batcher, item.draws[0])));
        let fading = layers.iter().filter(|layer| layer.0 == LayerKind::Fade);
        fading.flat_map(|layer| &layer.1).for_each(|item| add(item.bounds, (1, true)));
        list.surfaces = batcher.batch(sequence(batcher, camera, surfaces), true);
        for (kind, items) in layers {
            let draws = Vec::from_iter(items.iter().flat_map(|item| &item.draws).copied());
            let bounds = items.iter().map(|item| item.bounds).fold(Aabb::EMPTY, Aabb::union);
            let (draws, regions) = match kind {
                LayerKind::Fade => {
                    let region =
                        |item: &Item| (item.bounds, batcher.draw_state(item.draws[0]).fade);
                    let regions = items.iter().map(region).collect();
                    (batcher.draw_lists(camera, &draws, None, true), regions)
                }
                LayerKind::Ink => (batcher.ink_lists(&draws), vec![(bounds, 1.0)]),
            };
            list.bounds = list.bounds.union(bounds);
            list.layers.push(OffscreenLayer { kind, draws, bounds, regions });
        }
        list
    }
}

/// Has the last list take the view's sprites, and peel as deeply as they need.
pub fn add_sprites(lists: &mut Vec<BlendList>, quads: &Quads, camera: &Camera) {
    if quads.runs.is_empty() {
        return;
    }
    let mut list = lists.pop().unwrap_or_default();
    let mut grid = OverlapGrid::new(camera, 0.0);
    grid.add(quads.bounds, 1);
    // A sprite may be behind every surface, so it takes one slice more than they do.
    if !list.bounds.is_empty() && grid.add(list.bounds, 1) > 0 {
        list.peel_count = list.depth_complexity;
    }
    list.peel_count += quads.oriented().iter().map(|run| run.quads.len()).sum::<usize>();
    lists.push(BlendList { has_sprites: true, bounds: list.bounds.union(quads.bounds), ..list });
}

/// How many surfaces the item with this draw may have at one pixel, and whether it draws them in order.
fn own_surfaces(batcher: &Batcher, draw: usize) -> (usize, bool) {
    let draw_state = batcher.draw_state(draw);
    if draw_state.file_order.is_some() {
        // The model counts twice, since something may lie between its parts.
        (2, true)
    } else if is_convex(batcher.scene, draw) {
        let has_two = batcher.materials.material_keys[draw_state.material_key as usize]
            .double_sided
            && batcher.mesh(draw).closed;
        (1 + usize::from(has_two), true)
    } else {
        (CONCAVE_SURFACES, false)
    }
}

/// Models with an order come last, so that their depth writes hide nothing but their own surfaces.
fn sequence(batcher: &Batcher, camera: &Camera, items: &[Item]) -> Vec<(BatchKey, usize)> {
    let order_of = |draw: usize| batcher.draw_state(draw).file_order;
    let distance =
        |draw: usize| camera.view_space(batcher.scene.draws.bounds[draw].center().into()).z;
    let (ordered, mut draws): (Vec<&Item>, Vec<&Item>) =
        items.iter().partition(|item| order_of(item.draws[0]).is_some());
    draws.extend(ordered);
    let in_order = |item: &Item| {
        let key = |&draw: &usize| {
            let writes_depth = order_of(draw).is_some_and(|order| order.writes_depth);
            let bounds = batcher.scene.draws.bounds[draw];
            let reflects =
                batcher.reflectors.shown_by(draw, bounds, batcher.draw_state(draw).features);
            (BatchKey { writes_depth, reflects, ..batcher.key(draw) }, draw)
        };
        let mut keyed: Vec<_> = item.draws.iter().map(key).collect();
        keyed.sort_by(|a, b| {
            a.0.file_rank.cmp(&b.0.file_rank).then(distance(b.1).total_cmp(&distance(a.1)))
        });
        keyed
    };
    draws.into_iter().flat_map(in_order).collect()
}
