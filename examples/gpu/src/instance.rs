//! The instance, and what the validation layer reports to it.

use std::ffi::{CStr, c_void};
use std::sync::Mutex;
use std::{env, mem};

use anyhow::{Context, Result, ensure};
use ash::ext::debug_utils;
use ash::vk;

const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
const REQUIRE_LAYER: &str = "STRIDEWISE_REQUIRE_VALIDATION";
/// On some systems, code outside this program looks up a function wrongly as a device is created.
const NOT_OURS: &str = "WARNING-vkGetDeviceProcAddr-device";

static FINDINGS: Mutex<Vec<Finding>> = Mutex::new(Vec::new());

/// A warning or an error from the validation layer.
#[derive(Debug)]
pub struct Finding {
    /// The name of the rule.
    pub vuid: String,
    /// The layer's own words.
    pub text: String,
}

pub(crate) fn take_findings() -> Vec<Finding> {
    mem::take(&mut FINDINGS.lock().expect("nothing panics under the lock"))
}

/// An instance, with the validation layer where that is installed.
pub struct Instance {
    pub(crate) raw: ash::Instance,
    pub(crate) messenger: Option<vk::DebugUtilsMessengerEXT>,
    entry: ash::Entry,
}

impl Instance {
    /// An instance that uses nothing newer than `version`, such as `vk::API_VERSION_1_2`.
    pub fn new(version: u32) -> Result<Self> {
        // SAFETY: the system's Vulkan loader is trusted, and `entry` outlives the instance.
        let entry = unsafe { ash::Entry::load() }.context("no Vulkan loader is installed")?;
        // SAFETY: the call has no conditions.
        let layers = unsafe { entry.enumerate_instance_layer_properties() }?;
        let has_layer = layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(LAYER));
        let needs_layer = env::var_os(REQUIRE_LAYER).is_some_and(|value| value != "0");
        ensure!(
            has_layer || !needs_layer,
            "{REQUIRE_LAYER} is set, but {LAYER:?} is not installed"
        );

        let application = vk::ApplicationInfo::default().api_version(version);
        let (layers, extensions) = ([LAYER.as_ptr()], [debug_utils::NAME.as_ptr()]);
        // By default the layer falls silent on a rule after ten reports, and lets the call through.
        let off = vk::FALSE.to_ne_bytes();
        let settings = [vk::LayerSettingEXT {
            value_count: 1,
            ..vk::LayerSettingEXT::default()
                .layer_name(LAYER)
                .setting_name(c"enable_message_limit")
                .ty(vk::LayerSettingTypeEXT::BOOL32)
                .values(&off)
        }];
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&settings);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if has_layer {
            info = info
                .enabled_layer_names(&layers)
                .enabled_extension_names(&extensions)
                .push_next(&mut settings);
        }
        // SAFETY: `info` points to locals, and the layer itself provides the extension.
        let raw = unsafe { entry.create_instance(&info, None) }.context("Vulkan did not start")?;

        let mut instance = Self { raw, messenger: None, entry };
        if has_layer {
            instance.messenger = Some(instance.listen()?);
        }
        Ok(instance)
    }

    fn listen(&self) -> Result<vk::DebugUtilsMessengerEXT> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
        };

        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(record));
        // SAFETY: the extension is enabled, and the callback needs no data.
        Ok(unsafe { self.debug_utils().create_debug_utils_messenger(&info, None) }?)
    }

    fn debug_utils(&self) -> debug_utils::Instance {
        debug_utils::Instance::new(&self.entry, &self.raw)
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: each `Vulkan` destroys its device before it lets go of the instance.
        unsafe {
            if let Some(messenger) = self.messenger {
                self.debug_utils().destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

unsafe extern "system" fn record(
    severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes data whose strings are valid for the length of this call.
    let texts = unsafe { [(*data).message_id_name_as_c_str(), (*data).message_as_c_str()] };
    let [vuid, text] = texts.map(|text| text.unwrap_or_default().to_string_lossy().into_owned());
    if vuid == NOT_OURS {
        eprintln!("ignored, since it is not about our calls: {text}");
    } else {
        FINDINGS.lock().expect("nothing panics under the lock").push(Finding { vuid, text });
    }
    // True keeps an invalid call from reaching the driver.
    (severity == vk::DebugUtilsMessageSeverityFlagsEXT::ERROR).into()
}
