//! The device and its queue.

use std::ffi::CStr;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use ash::vk;

use crate::instance::{self, Finding, Instance};

/// A device with a compute queue. It prints as its name and its driver.
pub struct Vulkan {
    /// The logical device.
    pub device: ash::Device,
    /// The physical device.
    pub physical: vk::PhysicalDevice,
    /// The device's limits.
    pub limits: vk::PhysicalDeviceLimits,
    description: String,
    queue_family: u32,
    instance: Rc<Instance>,
}

impl Vulkan {
    /// Opens the fastest kind of Vulkan 1.2 device that has `extensions` and the chain of
    /// `features`, and enables them.
    pub fn new(extensions: &[&CStr], features: &vk::PhysicalDeviceFeatures2<'_>) -> Result<Self> {
        Self::on(Rc::new(Instance::new(vk::API_VERSION_1_3)?), extensions, features)
    }

    /// As [`new`](Self::new), on an instance that several devices share.
    pub fn on(
        instance: Rc<Instance>,
        extensions: &[&CStr],
        features: &vk::PhysicalDeviceFeatures2<'_>,
    ) -> Result<Self> {
        // SAFETY: the instance is alive.
        let mut candidates =
            unsafe { instance.raw.enumerate_physical_devices() }.context("no Vulkan device")?;
        candidates.sort_by_key(|&physical| match describe(&instance.raw, physical).0.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => 0,
            vk::PhysicalDeviceType::CPU => 2,
            _ => 1,
        });

        let mut refusals = String::new();
        for physical in candidates {
            let (vk::PhysicalDeviceProperties { limits, .. }, description) =
                describe(&instance.raw, physical);
            match open(&instance.raw, physical, extensions, features) {
                Ok((device, queue_family)) => {
                    return Ok(Self {
                        device,
                        physical,
                        limits,
                        description,
                        queue_family,
                        instance,
                    });
                }
                Err(error) => refusals += &format!("\n  {description}: {error}"),
            }
            // What the layer says of a device that is passed over is no fault of the run.
            for finding in instance::take_findings() {
                refusals += &format!("\n    {}", finding.text);
            }
        }
        bail!("no Vulkan device can run this{refusals}")
    }

    /// The instance, for loading extensions and asking for properties.
    pub fn instance(&self) -> &ash::Instance {
        &self.instance.raw
    }

    /// Whether the validation layer is on.
    pub fn is_validated(&self) -> bool {
        self.instance.messenger.is_some()
    }

    /// What the validation layer has reported so far, which then no longer fails the run.
    pub fn take_findings(&self) -> Vec<Finding> {
        instance::take_findings()
    }

    /// Destroys `handle` when it is dropped, with a function such as `ash::Device::destroy_image`.
    ///
    /// # Safety
    ///
    /// `handle` must be a new object of this device, and `destroy` the function for its type.
    pub unsafe fn own<H: Copy>(&self, handle: H, destroy: Destroy<H>) -> Owned<'_, H> {
        Owned { device: &self.device, handle, destroy }
    }

    /// Runs the commands that `record` adds, and waits until the host can read what they wrote.
    pub fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let device = &self.device;
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ);
        // SAFETY: the commands are begun, ended and finished while their pool lives.
        unsafe {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family);
            let pool = device.create_command_pool(&info, None)?;
            let pool = self.own(pool, ash::Device::destroy_command_pool);
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(*pool)
                .command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;

            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            device.cmd_pipeline_barrier(
                commands[0],
                vk::PipelineStageFlags::ALL_COMMANDS,
                vk::PipelineStageFlags::HOST,
                vk::DependencyFlags::empty(),
                &[to_host],
                &[],
                &[],
            );
            device.end_command_buffer(commands[0])?;

            let queue = device.get_device_queue(self.queue_family, 0);
            let submission = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(queue, &[submission], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }

    /// Destroys the device, and fails if the validation layer has reported anything.
    pub fn finish(self) -> Result<()> {
        let mut findings = self.take_findings();
        drop(self);
        findings.extend(instance::take_findings());
        let texts: Vec<_> = findings.into_iter().map(|finding| finding.text).collect();
        ensure!(texts.is_empty(), "the validation layer reported:\n{}", texts.join("\n"));
        Ok(())
    }
}

impl fmt::Display for Vulkan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layer = if self.is_validated() { "on" } else { "not installed" };
        write!(formatter, "{}; validation layer {layer}", self.description)
    }
}

impl Drop for Vulkan {
    fn drop(&mut self) {
        // An early error skips `finish`, and the layer has usually said why.
        for finding in self.take_findings() {
            eprintln!("{}", finding.text);
        }
        // SAFETY: `submit` waits for its work, and every `Owned` borrows `self`.
        unsafe { self.device.destroy_device(None) }
    }
}

fn describe(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
) -> (vk::PhysicalDeviceProperties, String) {
    let mut driver = vk::PhysicalDeviceDriverProperties::default();
    let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
    // SAFETY: `physical` is a device of `instance`.
    unsafe { instance.get_physical_device_properties2(physical, &mut chain) };
    let properties = chain.properties;
    let [name, version] = [properties.device_name_as_c_str(), driver.driver_info_as_c_str()]
        .map(|text| text.unwrap_or_default().to_string_lossy());
    (properties, format!("{name}, driver {version}"))
}

fn open(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    extensions: &[&CStr],
    features: &vk::PhysicalDeviceFeatures2<'_>,
) -> Result<(ash::Device, u32)> {
    // SAFETY: `physical` is a device of `instance`.
    let (properties, available, families) = unsafe {
        (
            instance.get_physical_device_properties(physical),
            instance.enumerate_device_extension_properties(physical)?,
            instance.get_physical_device_queue_family_properties(physical),
        )
    };
    ensure!(properties.api_version >= vk::API_VERSION_1_2, "it lacks Vulkan 1.2");
    for &name in extensions {
        let is_there = available.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
        ensure!(is_there, "it lacks {}", name.to_string_lossy());
    }
    let family = families.iter().position(|it| it.queue_flags.contains(vk::QueueFlags::COMPUTE));
    let family = family.context("it has no compute queue")? as u32;

    let queues =
        [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
    let mut features = *features;
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&names)
        .push_next(&mut features);
    // SAFETY: `info` points to live values; a missing feature is an error, not undefined.
    Ok((unsafe { instance.create_device(physical, &info, None) }?, family))
}

type Destroy<H> = unsafe fn(&ash::Device, H, Option<&vk::AllocationCallbacks<'_>>);

/// A handle that is destroyed when it is dropped. See [`Vulkan::own`].
pub struct Owned<'a, H: Copy> {
    device: &'a ash::Device,
    handle: H,
    destroy: Destroy<H>,
}

impl<H: Copy> Deref for Owned<'_, H> {
    type Target = H;

    fn deref(&self) -> &H {
        &self.handle
    }
}

impl<H: Copy> Drop for Owned<'_, H> {
    fn drop(&mut self) {
        // SAFETY: `Vulkan::own` has the caller's word for the pair, and no work is in flight.
        unsafe { (self.destroy)(self.device, self.handle, None) }
    }
}
