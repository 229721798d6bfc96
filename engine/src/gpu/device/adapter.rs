//! Lists the physical devices, checks which are usable, and chooses one.

use std::ffi::CStr;

use ash::vk;
use serde::Serialize;

use super::instance::{Instance, no_driver};
use crate::diagnostic::{Error, ErrorKind, Result};
use crate::gpu::window::surface::{self, Window};

/// The type of a physical device, in order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AdapterKind {
    Discrete,
    Integrated,
    Virtual,
    Software,
    Other,
}

#[derive(Clone, Debug, Serialize)]
pub struct Adapter {
    pub index: usize,
    pub name: String,
    pub kind: AdapterKind,
    pub vulkan: String,
    pub driver: String,
    /// Why inkpop cannot use the device, or `None` if it can.
    pub problem: Option<String>,
    #[serde(skip)]
    pub(in crate::gpu) raw: vk::PhysicalDevice,
    #[serde(skip)]
    pub(in crate::gpu) driver_id: vk::DriverId,
    #[serde(skip)]
    pub(in crate::gpu) queue_family: u32,
    #[serde(skip)]
    pub(in crate::gpu) timestamp_bits: u32,
}

pub fn list_adapters() -> Result<Vec<Adapter>> {
    adapters(&Instance::new(None, None)?, None)
}

/// With a `window`, a device that cannot present to it is unusable.
pub(super) fn adapters(instance: &Instance, window: Option<&dyn Window>) -> Result<Vec<Adapter>> {
    // SAFETY: a plain query of a live instance.
    let devices = unsafe { instance.raw.enumerate_physical_devices() }.unwrap_or_default();
    if devices.is_empty() {
        return Err(no_driver("there is no device"));
    }
    // Every device of a Mac reaches every display, and a surface there leaves a layer in its view.
    let window = window.filter(|_| cfg!(not(target_os = "macos")));
    let probe = window.map(|window| surface::Probe::new(instance, window)).transpose()?;
    Ok(devices
        .into_iter()
        .enumerate()
        .map(|(index, raw)| describe(&instance.raw, index, raw, probe.as_ref()))
        .collect())
}

fn describe(
    instance: &ash::Instance,
    index: usize,
    raw: vk::PhysicalDevice,
    probe: Option<&surface::Probe>,
) -> Adapter {
    // SAFETY: plain queries of a device that this instance listed.
    let (properties, families) = unsafe {
        (
            instance.get_physical_device_properties(raw),
            instance.get_physical_device_queue_family_properties(raw),
        )
    };
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    if properties.api_version >= vk::API_VERSION_1_2 {
        let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
        // SAFETY: as above, and the device's version has this query.
        unsafe { instance.get_physical_device_properties2(raw, &mut query) };
    }
    let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
    let drawing = || (0..families.len()).filter(|&at| families[at].queue_flags.contains(needed));
    let family =
        drawing().find(|&at| probe.is_none_or(|probe| probe.is_reached_by(raw, at as u32)));
    let version = properties.api_version;
    let vulkan = format!("{}.{}", vk::api_version_major(version), vk::api_version_minor(version));
    let problem = if version < vk::API_VERSION_1_3 {
        Some(format!("it has Vulkan {vulkan} and inkpop needs 1.3; update its driver"))
    } else if drawing().next().is_none() {
        Some("it has no queue for both graphics and compute".into())
    } else if family.is_none() {
        Some("it cannot reach this display, though `inkpop render` can use it".into())
    } else {
        None
    };
    let text = |text: Result<&CStr, _>| text.unwrap_or_default().to_string_lossy().into_owned();
    Adapter {
        index,
        name: text(properties.device_name_as_c_str()),
        kind: match properties.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => AdapterKind::Discrete,
            vk::PhysicalDeviceType::INTEGRATED_GPU => AdapterKind::Integrated,
            vk::PhysicalDeviceType::VIRTUAL_GPU => AdapterKind::Virtual,
            vk::PhysicalDeviceType::CPU => AdapterKind::Software,
            _ => AdapterKind::Other,
        },
        vulkan,
        driver: text(driver.driver_info_as_c_str()),
        problem,
        raw,
        driver_id: driver.driver_id,
        queue_family: family.unwrap_or(0) as u32,
        timestamp_bits: family.map_or(0, |family| families[family].timestamp_valid_bits),
    }
}

/// The best of the adapters that `wanted` matches, by index or by part of the name.
pub(super) fn choose(adapters: &[Adapter], wanted: Option<&str>) -> Result<Adapter> {
    let matches = |adapter: &&Adapter| match wanted.map(|text| (text, text.parse::<usize>())) {
        None => true,
        // A larger number is part of a name, such as 4090.
        Some((_, Ok(index))) if index < 64 => adapter.index == index,
        Some((text, _)) => adapter.name.to_lowercase().contains(&text.to_lowercase()),
    };
    let best = adapters
        .iter()
        .filter(matches)
        .min_by_key(|adapter| (adapter.problem.is_some(), adapter.kind));
    let message = match best {
        Some(adapter @ Adapter { problem: None, .. }) => return Ok(adapter.clone()),
        Some(Adapter { name, problem: Some(problem), .. }) => {
            format!("cannot use {name}: {problem}")
        }
        None => format!("no Vulkan device matches '{}'", wanted.unwrap_or_default()),
    };
    Err(Error::new(ErrorKind::Platform, format_args!("{message}; `inkpop devices` lists them all")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_usable_match_is_chosen() {
        let adapter = |index, name: &str, kind, problem: Option<&str>| Adapter {
            index,
            name: name.into(),
            kind,
            vulkan: String::new(),
            driver: String::new(),
            problem: problem.map(Into::into),
            raw: vk::PhysicalDevice::null(),
            driver_id: vk::DriverId::default(),
            queue_family: 0,
            timestamp_bits: 0,
        };
        let adapters = [
            adapter(0, "llvmpipe", AdapterKind::Software, None),
            adapter(1, "Old Card", AdapterKind::Discrete, Some("too old")),
            adapter(2, "Chip 770", AdapterKind::Integrated, None),
            adapter(3, "New Card", AdapterKind::Discrete, None),
        ];
        let chosen = |wanted| {
            choose(&adapters, wanted).map(|adapter| adapter.index).map_err(|error| error.message)
        };
        assert_eq!(
            [None, Some("0"), Some("770"), Some("CARD")].map(chosen),
            [Ok(3), Ok(0), Ok(2), Ok(3)]
        );
        assert!(chosen(Some("old")).unwrap_err().contains("too old"));
        assert!(chosen(Some("7")).unwrap_err().contains("no Vulkan device matches '7'"));
    }
}
