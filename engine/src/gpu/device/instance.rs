//! The Vulkan loader, the instance and validation.

use std::env;
use std::ffi::{CStr, c_char, c_void};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ash::{ext, khr, vk};
use raw_window_handle::RawDisplayHandle;

use crate::diagnostic::{Error, ErrorKind, Result};
use crate::gpu::window::surface;

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Counts validation messages. It outlives the device, so it also counts those from shutdown.
#[derive(Clone, Default)]
pub struct ValidationCount(Arc<AtomicU32>);

impl ValidationCount {
    pub fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }
}

pub struct Instance {
    pub raw: ash::Instance,
    pub has_debug_utils: bool,
    messenger: Option<(vk::DebugUtilsMessengerEXT, ValidationCount)>,
    pub entry: ash::Entry,
}

pub fn no_driver(cause: impl std::fmt::Display) -> Error {
    let remedy = match env::consts::OS {
        "macos" => {
            "install MoltenVK 1.3 or later, with the Vulkan SDK or with \
             `brew install molten-vk vulkan-loader`"
        }
        "windows" => "install the latest driver from your GPU's maker",
        _ => {
            "install your GPU's driver, or a software one \
             (on Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)"
        }
    };
    Error::new(ErrorKind::Platform, format_args!("no usable Vulkan driver: {cause}; {remedy}"))
}

/// Where else the loader may be. macOS searches neither the SDK's folders nor a package manager's,
/// and MoltenVK also works without a loader.
fn other_loaders(system: &str, sdk: Option<PathBuf>) -> Vec<PathBuf> {
    if system != "macos" {
        return Vec::new();
    }
    let prefixes = ["/usr/local", "/opt/homebrew", "/opt/local"].map(PathBuf::from);
    let folders = Vec::from_iter(sdk.into_iter().chain(prefixes).map(|prefix| prefix.join("lib")));
    let in_each = |name| folders.iter().map(move |folder| folder.join(name));
    ["libvulkan.1.dylib", "libMoltenVK.dylib"].into_iter().flat_map(in_each).collect()
}

fn load_entry() -> Result<ash::Entry> {
    let others = other_loaders(env::consts::OS, env::var_os("VULKAN_SDK").map(PathBuf::from));
    // SAFETY: these load the system's Vulkan loader, and the entry outlives all that it makes.
    unsafe {
        ash::Entry::load().or_else(|error| {
            let other = others.iter().find_map(|path| ash::Entry::load_from(path).ok());
            other.ok_or_else(|| no_driver(error))
        })
    }
}

impl Instance {
    pub fn new(
        validation: Option<ValidationCount>,
        display: Option<RawDisplayHandle>,
    ) -> Result<Self> {
        let entry = load_entry()?;
        // SAFETY: plain queries of the loader.
        let (offered, layers) = unsafe {
            (
                entry.enumerate_instance_extension_properties(None),
                entry.enumerate_instance_layer_properties(),
            )
        };
        let offered = offered.map_err(no_driver)?;
        let offers =
            |name| offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));

        let mut extensions: Vec<*const c_char> = Vec::new();
        if let Some(display) = display {
            if matches!(display, RawDisplayHandle::Wayland(_))
                && !offers(khr::wayland_surface::NAME)
            {
                return Err(no_driver("none draws to Wayland (unset WAYLAND_DISPLAY to try X11)"));
            }
            extensions.extend(surface::extensions(display)?);
        }
        let has_debug_utils = offers(ext::debug_utils::NAME);
        if has_debug_utils {
            extensions.push(ext::debug_utils::NAME.as_ptr());
        }
        let mut flags = vk::InstanceCreateFlags::empty();
        if offers(khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }

        let application = vk::ApplicationInfo::default()
            .application_name(c"inkpop")
            .api_version(vk::API_VERSION_1_3);
        let mut info =
            vk::InstanceCreateInfo::default().application_info(&application).flags(flags);
        let layer = [VALIDATION_LAYER.as_ptr()];
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features =
            vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        if validation.is_some() {
            if !layers
                .iter()
                .flatten()
                .any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER))
            {
                return Err(Error::new(
                    ErrorKind::Platform,
                    "--validate needs the Vulkan validation layer; install the Vulkan SDK \
                     (on Debian and Ubuntu: apt install vulkan-validationlayers)",
                ));
            }
            extensions.push(ext::validation_features::NAME.as_ptr());
            info = info.enabled_layer_names(&layer).push_next(&mut features);
        }
        // SAFETY: everything that `info` points to lives until the call returns.
        let raw =
            unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) };
        let mut instance =
            Self { raw: raw.map_err(no_driver)?, has_debug_utils, messenger: None, entry };
        if let Some(count) = validation {
            instance.create_messenger(count)?;
        }
        Ok(instance)
    }

    fn debug_utils(&self) -> ext::debug_utils::Instance {
        ext::debug_utils::Instance::new(&self.entry, &self.raw)
    }

    fn create_messenger(&mut self, count: ValidationCount) -> Result<()> {
        use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::ERROR | Severity::WARNING)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(debug_callback))
            .user_data(Arc::as_ptr(&count.0).cast_mut().cast());
        // SAFETY: the counter is kept beside the messenger, so it outlives it.
        let messenger = unsafe { self.debug_utils().create_debug_utils_messenger(&info, None) }?;
        self.messenger = Some((messenger, count));
        Ok(())
    }
}

unsafe extern "system" fn debug_callback(
    _severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _kind: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    count: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the counter that `create_messenger` gave it.
    let (message, count) = unsafe { ((*data).message_as_c_str(), &*count.cast::<AtomicU32>()) };
    count.fetch_add(1, Relaxed);
    eprintln!("validation: {}", message.unwrap_or_default().to_string_lossy());
    vk::FALSE
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: a device owns its instance, and surfaces keep the device, so nothing uses it now.
        unsafe {
            if let Some((messenger, _)) = self.messenger {
                self.debug_utils().destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_tries_the_sdk_first_and_every_loader_before_moltenvk() {
        let paths = other_loaders("macos", Some("/sdk".into()));
        let place = |path: &str| paths.iter().position(|one| one == path).unwrap();
        assert_eq!(place("/sdk/lib/libvulkan.1.dylib"), 0);
        assert!(place("/opt/homebrew/lib/libvulkan.1.dylib") < place("/sdk/lib/libMoltenVK.dylib"));
        assert!(other_loaders("linux", Some("/sdk".into())).is_empty());
    }
}
