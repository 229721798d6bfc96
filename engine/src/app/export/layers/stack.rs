//! The layers of a picture, which recombine by the formula in docs/compositing.md.

use glam::{Vec3, Vec4};

use super::LayerRenderer;
use crate::diagnostic::Result;
use crate::render::{DebugView, Layer};

/// Lines take less of a correction than their share of a pixel, so that they keep their colour.
const LINE_SHARE: f32 = 0.03;

/// The layers at one pixel. Colours are linear and premultiplied.
#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub background: Vec4,
    /// The share that surfaces and sprites cover, which is the alpha of both of their colours.
    pub coverage: f32,
    pub lit_color: Vec3,
    pub shade_color: Vec3,
    pub lit: f32,
    pub cast_shadow: f32,
    pub highlight: Vec3,
    pub emission: Vec3,
    pub pop: Vec4,
    pub lines: Vec4,
}

pub struct Stack(pub Vec<Pixel>);

fn over(front: Vec4, behind: Vec4) -> Vec4 {
    front + behind * (1.0 - front.w)
}

impl Pixel {
    /// The picture so far after each of background, shade colour, lit colour, highlight, emission, pop and lines.
    pub fn stages(&self) -> [Vec4; 7] {
        let flat = self.shade_color.lerp(self.lit_color, self.lit);
        let glossy = flat + self.highlight;
        let [shaded, flat, glossy, glowing] =
            [self.shade_color, flat, glossy, glossy + self.emission]
                .map(|color| over(color.extend(self.coverage), self.background));
        let popped =
            (self.pop.truncate() + glowing.truncate() * (1.0 - self.pop.w)).extend(glowing.w);
        [self.background, shaded, flat, glossy, glowing, popped, over(self.lines, popped)]
    }

    /// A product of means is not the mean of products, so layers that were anti-aliased one by one miss the
    /// picture where two edges meet. The difference goes into the layers that show most there.
    fn reconcile(&mut self, picture: Vec4) {
        let through_lines = 1.0 - self.lines.w;
        if self.background.w == 0.0 && through_lines > 1e-3 {
            self.coverage = ((picture.w - self.lines.w) / through_lines).clamp(0.0, 1.0);
        }
        let missing = (picture - self.stages()[6]).truncate();
        let through_pop = through_lines * (1.0 - self.pop.w);
        let (lit, shade) = (through_pop * self.lit, through_pop * (1.0 - self.lit));
        let shares = Vec4::new(LINE_SHARE * self.lines.w, through_lines * self.pop.w, lit, shade);
        // Each colour changes in proportion to its share, which is the least squares solution.
        let step = missing / shares.length_squared();
        self.lines += (step * shares.x * shares.x).extend(0.0);
        self.pop += (step * shares.y * self.pop.w).extend(0.0);
        self.lit_color += step * shares.z;
        self.shade_color += step * shares.w;
    }
}

impl Stack {
    pub fn draw(renderer: &mut LayerRenderer) -> Result<Self> {
        let mut pixels = vec![Pixel::default(); renderer.shot.size.element_product() as usize];
        let (has_pop, is_transparent) =
            (renderer.world.scene.has_pop_lights(), renderer.shot.transparent);
        let mut fill = |layer, set: &dyn Fn(&mut Pixel, Vec4)| {
            let drawn = renderer.view(DebugView::Layer(layer));
            drawn.map(|drawn| {
                pixels.iter_mut().zip(drawn).for_each(|(pixel, value)| set(pixel, value))
            })
        };
        // Over white, all that a layer does not hide shows: the surfaces, and the background if there is one.
        let with_alpha = |on_black: Vec4, on_white: Vec4| {
            let alpha = if is_transparent { on_white.w } else { 1.0 } - (on_white - on_black).y;
            on_black.with_w(alpha.clamp(0.0, 1.0))
        };
        fill(Layer::Background, &|pixel, value| pixel.background = value)?;
        fill(Layer::Mattes, &|pixel, value| {
            let mattes = (value / value.z.max(1e-6)).clamp(Vec4::ZERO, Vec4::ONE);
            (pixel.lit, pixel.cast_shadow, pixel.coverage) =
                (mattes.x, mattes.y, value.z.clamp(0.0, 1.0));
        })?;
        fill(Layer::LitColor, &|pixel, value| pixel.lit_color = value.truncate())?;
        fill(Layer::ShadeColor, &|pixel, value| pixel.shade_color = value.truncate())?;
        fill(Layer::Highlight, &|pixel, value| pixel.highlight = value.truncate())?;
        fill(Layer::Emission, &|pixel, value| pixel.emission = value.truncate())?;
        if has_pop {
            fill(Layer::Pop { on_white: false }, &|pixel, value| pixel.pop = value)?;
            fill(Layer::Pop { on_white: true }, &|pixel, value| {
                pixel.pop = with_alpha(pixel.pop, value)
            })?;
        }
        fill(Layer::Lines { on_white: false }, &|pixel, value| pixel.lines = value)?;
        fill(Layer::Lines { on_white: true }, &|pixel, value| {
            pixel.lines = with_alpha(pixel.lines, value)
        })?;
        fill(Layer::Unprocessed, &Pixel::reconcile)?;
        Ok(Self(pixels))
    }
}
