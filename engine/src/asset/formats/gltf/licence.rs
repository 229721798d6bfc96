//! What a file says of its title, authors and terms of use.

use std::collections::BTreeSet;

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

const AVATAR: &Labels = &[
    ("/name", "title"),
    ("/version", "version"),
    ("/authors", "author"),
    ("/copyrightInformation", "copyright"),
    ("/contactInformation", "contact"),
    ("/references", "source"),
    ("/licenseUrl", "licence"),
    ("/otherLicenseUrl", "other licence"),
    ("/thirdPartyLicenses", "third-party licences"),
    ("/avatarPermission", "avatar use"),
    ("/commercialUsage", "commercial use"),
    ("/allowExcessivelyViolentUsage", "violent use"),
    ("/allowExcessivelySexualUsage", "sexual use"),
    ("/allowPoliticalOrReligiousUsage", "political or religious use"),
    ("/allowAntisocialOrHateUsage", "antisocial or hateful use"),
    ("/creditNotation", "credit"),
    ("/allowRedistribution", "redistribution"),
    ("/modification", "modification"),
];

/// The misspellings are the format's own.
const OLD_AVATAR: &Labels = &[
    ("/title", "title"),
    ("/version", "version"),
    ("/author", "author"),
    ("/contactInformation", "contact"),
    ("/reference", "source"),
    ("/licenseName", "licence"),
    ("/otherLicenseUrl", "other licence"),
    ("/otherPermissionUrl", "other permissions"),
    ("/allowedUserName", "avatar use"),
    ("/commercialUssageName", "commercial use"),
    ("/violentUssageName", "violent use"),
    ("/sexualUssageName", "sexual use"),
];

/// No label comes twice.
pub fn read(document: &Value) -> Vec<(String, String)> {
    let extensions = &document["extensions"];
    let places = [
        (&extensions["VRMC_vrm"]["meta"], AVATAR),
        (&extensions["VRM"]["meta"], OLD_AVATAR),
        (&document["asset"], ASSET),
    ];
    let entries = places.into_iter().flat_map(|(place, labels)| {
        let entry = |&(pointer, label): &(&str, &str)| {
            Some((label.into(), words(place.pointer(pointer)?)?))
        };
        labels.iter().filter_map(entry)
    });
    let mut seen = BTreeSet::<String>::new();
    entries.filter(|(label, _)| seen.insert(String::clone(label))).collect()
}

fn words(value: &Value) -> Option<String> {
    let words = match value {
        Value::Bool(allowed) => if *allowed { "yes" } else { "no" }.into(),
        Value::Array(items) => items.iter().filter_map(Value::text).collect::<Vec<_>>().join(", "),
        _ => value.text()?.trim().into(),
    };
    (!words.is_empty()).then_some(words)
}
