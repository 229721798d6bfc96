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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub magnify: Filter,
    pub minify: Filter,
    /// How mipmaps are blended, if they are used at all.
    pub mipmaps: Option<Filter>,
    pub wrap: [Wrap; 2],
}

impl Default for Sampler {
    fn default() -> Self {
        let smooth = Filter::Linear;
        Self { magnify: smooth, minify: smooth, mipmaps: Some(smooth), wrap: [Wrap::Repeat; 2] }
    }
}
