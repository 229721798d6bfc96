//! The passes that detect edges, fit lines to them, and then smooth or ink those.

pub mod edges;
pub mod ink;
pub mod ink_color;
pub mod lines;
pub mod thin_hulls;

use self::edges::{Edges, Extent, edges, smooth};
use self::ink::Ink;
use self::lines::Lines;
use self::thin_hulls::{add_hull_samples, smooth_with_hulls, widens_hulls};
use super::geometry::gbuffer::GBuffer;
use super::lighting::light_bins::Bins;
use super::{LIGHT_FORMAT, LightInputs, Viewport};
use crate::graph::{Graph, Image};

/// A view's light, with a record of its lines if anything will be blended over it.
pub struct InkedImage {
    pub light: Image,
    pub lines: Option<Lines>,
}

impl InkedImage {
    pub fn new(graph: &mut Graph, view: Viewport, light: Image, records_lines: bool) -> Self {
        let lines = (records_lines && view.has_ink()).then(|| match view.toon_rect() {
            Some(_) => Lines::new(graph, view.region.size),
            None => Lines::empty(graph),
        });
        Self { light, lines }
    }

    /// The second half of [`outline`]. Ink that is not `shown` goes only into the record of the lines,
    /// and nothing is blended behind it.
    pub fn ink<'a>(
        &mut self,
        graph: &mut Graph<'a>,
        ink: Option<Ink<'a, '_>>,
        (lights, bins): (&LightInputs, &Bins),
        is_shown: bool,
    ) {
        let mut light = if is_shown {
            self.light.clone()
        } else {
            graph.image("unshown ink", LIGHT_FORMAT, self.light.desc.size)
        };
        if let Some(ink) = ink {
            ink.draw(graph, lights, bins, &mut light, self.lines.as_mut());
        }
        self.lines.take_if(|_| !is_shown);
    }
}

/// Finds the G-buffer's edges within `extent`, anti-aliases them and inks them.
pub fn outline<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    extent: Extent,
    lights: &LightInputs,
    bins: &Bins,
    image: &mut InkedImage,
) {
    let edges = smooth_edges(graph, view, gbuffer, extent, &mut image.light);
    image.ink(graph, Ink::new(view, gbuffer, &edges), (lights, bins), true);
}

/// The first half of [`outline`]: finds the edges, and anti-aliases them.
pub fn smooth_edges<'a>(
    graph: &mut Graph<'a>,
    view: Viewport<'a>,
    gbuffer: &GBuffer,
    extent: Extent,
    light: &mut Image,
) -> Edges {
    let edges = edges(graph, view, gbuffer, extent);
    // The hulls around glass were smoothed with the opaque surfaces.
    if widens_hulls(view) && !matches!(extent, Extent::Glass(_)) {
        let smoothed = smooth_with_hulls(graph, view, gbuffer, &edges, light);
        // The samples know nothing of the occluders that an offscreen layer is given.
        *light = match gbuffer.hull_coverage.as_ref().filter(|_| matches!(extent, Extent::Whole)) {
            Some(coverage) => {
                add_hull_samples(graph, view, (gbuffer, coverage), [light, &smoothed])
            }
            None => smoothed,
        };
    } else if view.smooth {
        smooth(graph, view, &edges, light);
    }
    edges
}
