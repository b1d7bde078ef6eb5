//! Creates a device, the layouts, a pool, the sets and the pipelines, under the validation layer.

mod device;
mod pipelines;

use std::rc::Rc;

use anyhow::{Error, Result, bail, ensure};
use ash::vk;
use gpu_examples::{Instance, Vulkan};
use harness::Tally;
use stridewise::reflect::bindings::vulkan::{Feature, PipelineLayout};

use crate::case::Case;
use crate::necessity::Necessity;

/// The suite's render pass has no colour attachment.
const UNUSED_OUTPUT: &str = "Undefined-Value-ShaderOutputNotConsumed";

pub struct Suite {
    /// Our lists are for Vulkan 1.2, where less is implied. SPIR-V 1.6 needs the second, 1.3.
    instances: [Rc<Instance>; 2],
    pub necessity: Necessity,
    /// A GPU's driver may crash where a feature is missing and the layer does not notice.
    may_probe: bool,
}

impl Suite {
    pub fn new() -> Result<Self> {
        let [old, new] = [vk::API_VERSION_1_2, vk::API_VERSION_1_3].map(Instance::new);
        let instances = [Rc::new(old?), Rc::new(new?)];
        let vulkan = Vulkan::on(instances[0].clone(), &[], &Default::default())?;
        println!("{vulkan}");
        ensure!(vulkan.is_validated(), "this suite needs the validation layer");
        // SAFETY: the physical device is one of this instance.
        let properties =
            unsafe { vulkan.instance().get_physical_device_properties(vulkan.physical) };
        let may_probe = properties.device_type == vk::PhysicalDeviceType::CPU;
        Ok(Self { instances, necessity: Necessity::default(), may_probe })
    }

    /// Gives whether the layer found the code valid, so that it is safe to give to a driver.
    pub fn check(&mut self, case: &Case, tally: &mut Tally) -> bool {
        let layout = match case.bindings.vulkan(&case.options) {
            Ok(layout) => layout,
            Err(error) => {
                tally.leave_out("we refuse it for Vulkan", || format!("{}: {error}", case.name));
                return false;
            }
        };
        let instance = &self.instances[usize::from(case.needs_vulkan_1_3())];
        let hand_over = |layout: &PipelineLayout| {
            let vulkan = device::open(instance, layout, case)?;
            let made = create(&vulkan, layout, case);
            // The layer's words say more than the result of the call that it stopped.
            if let Some(finding) = vulkan.take_findings().iter().find(|it| it.vuid != UNUSED_OUTPUT)
            {
                bail!("{}", finding.text);
            }
            vulkan.finish().and(made)
        };
        // Of all features, only this one bears on whether SPIR-V is valid.
        let is_invalid_code = |error: &Error| {
            let mut lax = layout.clone();
            lax.features.push(Feature::ScalarBlockLayout);
            let is_invalid = |error: &Error| error.to_string().contains("spirv-val");
            is_invalid(error) && hand_over(&lax).is_err_and(|error| is_invalid(&error))
        };
        let made = hand_over(&layout);
        let is_valid = made.is_ok();
        match made {
            Err(error) if device::is_lacking(&error) => {
                tally.leave_out("the Vulkan device lacks it", || format!("{}: {error}", case.name));
            }
            Err(error) if is_invalid_code(&error) => {
                tally.leave_out("the SPIR-V is invalid", || format!("{}: {error}", case.name));
            }
            Err(error) => {
                let kind = format!("Vulkan pipelines from {}", case.language);
                tally.record(&kind, || case.name.clone(), Err(error));
            }
            Ok(count) => {
                let what = if count == 0 { "layouts alone" } else { "pipelines" };
                tally.record(&format!("Vulkan {what} from {}", case.language), String::new, Ok(()));
                for &feature in layout.features.iter().filter(|_| self.may_probe) {
                    let mut without = layout.clone();
                    without.features.retain(|&other| other != feature);
                    self.necessity.probe(feature.name(), || hand_over(&without).is_err());
                }
            }
        }
        is_valid
    }
}

/// Gives the number of pipelines.
fn create(vulkan: &Vulkan, layout: &PipelineLayout, case: &Case) -> Result<usize> {
    let device = &vulkan.device;
    // SAFETY: each object is made from live ones and owned with its own destructor. The layer stops
    // a call whose arguments are invalid.
    unsafe {
        let mut set_layouts = Vec::new();
        for set in &layout.sets {
            let made =
                set.with_create_info(|info| device.create_descriptor_set_layout(info, None))?;
            set_layouts.push(vulkan.own(made, ash::Device::destroy_descriptor_set_layout));
        }
        let handles: Vec<_> = set_layouts.iter().map(|owned| **owned).collect();
        let made = layout
            .with_create_info(&handles, |info| device.create_pipeline_layout(info, None))??;
        let pipeline_layout = vulkan.own(made, ash::Device::destroy_pipeline_layout);

        let pool =
            layout.with_pool_create_info(1, |info| device.create_descriptor_pool(info, None))?;
        let pool = vulkan.own(pool, ash::Device::destroy_descriptor_pool);
        for (set, &handle) in layout.sets.iter().zip(&handles) {
            set.with_allocate_info(*pool, handle, None, |info| {
                device.allocate_descriptor_sets(info)
            })??;
        }
        let has_heap = layout.features.contains(&Feature::DescriptorHeap);
        pipelines::create(vulkan, (!has_heap).then_some(*pipeline_layout), &case.modules)
    }
}
