//! What a file says of its title, authors and terms of use.

use serde_json::Value;

use super::fields::Fields;

/// Where each entry may be, as a JSON pointer, and its label.
type Labels = [(&'static str, &'static str)];

/// The extras are Sketchfab's.
const ASSET: &Labels = &[
    ("/extras/title", "title"),
    ("/extras/author", "author"),
    ("/copyright", "copyright"),
    ("/extras/license", "licence"),
    ("/extras/source", "source"),
];

pub fn read(document: &Value) -> Vec<(String, String)> {
    let places = [(&document["asset"], ASSET)];
    let entries = places.into_iter().flat_map(|(place, labels)| {
        let entry = |&(pointer, label): &(&str, &str)| {
            Some((label.into(), words(place.pointer(pointer)?)?))
        };
        labels.iter().filter_map(entry)
    });
    entries.collect()
}

fn words(value: &Value) -> Option<String> {
    let words = match value {
        Value::Bool(allowed) => if *allowed { "yes" } else { "no" }.into(),
        Value::Array(items) => items.iter().filter_map(Value::text).collect::<Vec<_>>().join(", "),
        _ => value.text()?.trim().into(),
    };
    (!words.is_empty()).then_some(words)
}
