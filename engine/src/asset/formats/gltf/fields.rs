//! Reads JSON that may be anything: a field that is missing or of the wrong kind is just absent.

use serde_json::Value;

/// Far from overflow, even when a few such numbers are multiplied.
const LARGEST: f64 = 1e9;

pub trait Fields {
    fn number(&self) -> Option<f32>;
    /// The first `N` numbers of a list.
    fn numbers<const N: usize>(&self) -> Option<[f32; N]>;
    fn whole(&self) -> Option<usize>;
    /// Never empty.
    fn text(&self) -> Option<&str>;
    fn is_true(&self) -> bool;
    fn items(&self) -> &[Value];
    fn entries(&self) -> impl Iterator<Item = (&String, &Value)>;

    fn number_or(&self, default: f32) -> f32 {
        self.number().unwrap_or(default)
    }

    /// The number clamped to 0..1, or the default.
    fn share_or(&self, default: f32) -> f32 {
        self.number_or(default).clamp(0.0, 1.0)
    }
}

impl Fields for Value {
    fn number(&self) -> Option<f32> {
        self.as_f64().map(|number| number.clamp(-LARGEST, LARGEST) as f32)
    }

    fn numbers<const N: usize>(&self) -> Option<[f32; N]> {
        let numbers: Option<Vec<f32>> = self.items().get(..N)?.iter().map(Self::number).collect();
        numbers?.try_into().ok()
    }

    fn whole(&self) -> Option<usize> {
        self.as_u64()?.try_into().ok()
    }

    fn text(&self) -> Option<&str> {
        self.as_str().filter(|text| !text.is_empty())
    }

    fn is_true(&self) -> bool {
        self.as_bool() == Some(true)
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.as_object().into_iter().flatten()
    }
}
