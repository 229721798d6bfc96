//! `inkpop devices`.

use crate::app::{print, print_json};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::gpu::{Adapter, list_adapters};

pub fn list(json: bool) -> Result<()> {
    let adapters = list_adapters()?;
    if json {
        print_json(&adapters)?;
    } else {
        print(&adapters.iter().map(describe).collect::<String>())?;
    }
    match adapters.iter().any(|adapter| adapter.problem.is_none()) {
        true => Ok(()),
        false => Err(Error::new(ErrorKind::Platform, "none of these devices is usable")),
    }
}

pub fn describe(Adapter { index, name, kind, vulkan, driver, problem, .. }: &Adapter) -> String {
    let kind = format!("{kind:?}").to_lowercase();
    let verdict =
        problem.as_ref().map(|problem| format!("   unusable: {problem}\n")).unwrap_or_default();
    format!("{index}  {name}\n   {kind}, Vulkan {vulkan}, {driver}\n{verdict}")
}
