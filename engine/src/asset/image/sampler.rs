//! How a texture is read between its texels and past its edges.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    Nearest,
    #[default]
    Linear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

impl Wrap {
    /// The texel that is read for one that may lie outside an image's `side`.
    pub fn texel(self, index: i64, side: u32) -> u32 {
        let side = i64::from(side);
        (match self {
            Self::Repeat => index.rem_euclid(side),
            Self::Mirror => index.rem_euclid(2 * side).min((!index).rem_euclid(2 * side)),
            Self::Clamp => index.clamp(0, side - 1),
        }) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub magnify: Filter,
    pub minify: Filter,
    /// How mipmaps are blended, if they are used at all.
    pub mipmaps: Option<Filter>,
    pub wrap: [Wrap; 2],
}

impl Sampler {
    /// A sampler with one filter for everything.
    pub fn new(filter: Filter, wrap: [Wrap; 2], has_mipmaps: bool) -> Self {
        Self { magnify: filter, minify: filter, mipmaps: has_mipmaps.then_some(filter), wrap }
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::new(Filter::Linear, [Wrap::Repeat; 2], true)
    }
}
