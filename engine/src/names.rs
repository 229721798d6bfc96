//! Interns names from users as `&'static str`, so that they can be used wherever the engine's own
//! names are.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Result, ensure};

const MAX: usize = 20_000;

pub fn intern(name: &str) -> Result<&'static str> {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = names.get(name) {
        return Ok(known);
    }
    ensure!(
        names.len() < MAX,
        "shaders, their parameters and zones have used {MAX} different names; reuse some"
    );
    let kept = String::leak(name.into());
    names.insert(kept);
    Ok(kept)
}
