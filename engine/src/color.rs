//! Colours as artists type them, and their linear values.

use std::fmt;

use glam::{Vec3, Vec4};

/// The Rec. 709 luminance weights of linear red, green and blue.
pub const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// sRGB channels and straight alpha, each 0..1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color(pub [f32; 4]);

impl Color {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_bytes([r, g, b, 255])
    }

    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self([r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0])
    }

    pub fn to_bytes(self) -> [u8; 4] {
        self.0.map(|channel| (channel * 255.0).round() as u8)
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &str) -> Option<Self> {
        let digit = |digit: char| digit.to_digit(16).map(|value| value as u8);
        let digits: Vec<u8> = text.strip_prefix('#')?.chars().map(digit).collect::<Option<_>>()?;
        let pair = |index: usize| digits[2 * index] * 16 + digits[2 * index + 1];
        Some(Self::from_bytes(match digits[..] {
            [r, g, b] => [r * 17, g * 17, b * 17, 255],
            [_, _, _, _, _, _] => [pair(0), pair(1), pair(2), 255],
            [_, _, _, _, _, _, _, _] => [0, 1, 2, 3].map(pair),
            _ => return None,
        }))
    }

    pub fn from_linear(linear: Vec4) -> Self {
        Self(linear.truncate().map(encode).extend(linear.w).into())
    }

    pub fn linear(self) -> Vec4 {
        self.linear_rgb().extend(self.0[3])
    }

    pub fn linear_rgb(self) -> Vec3 {
        Vec3::from_slice(&self.0).map(decode)
    }

    /// The HSV saturation of the sRGB channels.
    pub fn saturation(self) -> f32 {
        let rgb = Vec3::from_slice(&self.0);
        let max = rgb.max_element();
        if max > 0.0 { (max - rgb.min_element()) / max } else { 0.0 }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.to_bytes() {
            [r, g, b, 255] => write!(formatter, "#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => write!(formatter, "#{r:02x}{g:02x}{b:02x}{a:02x}"),
        }
    }
}

fn decode(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

fn encode(linear: f32) -> f32 {
    let linear = linear.clamp(0.0, 1.0);
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn three_spellings_parse_and_others_do_not() {
        let read = |text| Color::parse(text).map(Color::to_bytes);
        assert_eq!(read("#F80"), Some([255, 136, 0, 255]));
        assert_eq!(read("#102030"), Some([16, 32, 48, 255]));
        assert_eq!(read("#10203040"), Some([16, 32, 48, 64]));
        assert_eq!(["#ggg", "fff", "#12345", "#+12", "#ééé"].map(read), [None; 5]);
    }

    #[test]
    fn every_level_survives_linear_light() {
        for level in 0..=255 {
            let color = Color::from_bytes([level; 4]);
            assert_eq!(Color::from_linear(color.linear()).to_bytes(), [level; 4]);
        }
    }
}
