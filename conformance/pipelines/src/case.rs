//! The shaders of one pipeline, as we read them and as an API is given them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fastrand::Rng;
use naga::back::spv::BindingInfo;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use stridewise::reflect::__private::Remark;
use stridewise::reflect::bindings::{Bindings, Count, DescriptorType, Interface, Options};
use stridewise::reflect::{Reader, Stage, Target};

pub struct Case {
    /// What to print when it fails.
    pub name: String,
    /// Where the layout comes from: `GLSL`, `SPIR-V` or `WGSL`.
    pub language: &'static str,
    pub bindings: Bindings,
    pub modules: Vec<Module>,
    pub options: Options,
    /// Whether the code may need features of its own, which a layout does not list.
    pub is_fixture: bool,
    /// Whether glslang left `readonly` off a variable, which naga then takes as writable. Only a
    /// layout that is read from the SPIR-V can know that.
    pub lost_read_only: bool,
}

impl Case {
    pub fn needs_vulkan_1_3(&self) -> bool {
        const SPIRV_1_6: u32 = 0x1_0600;
        self.modules.iter().any(|module| module.spirv.get(1) >= Some(&SPIRV_1_6))
    }
}

#[derive(Clone)]
pub struct Module {
    pub entry_points: Vec<(String, Stage)>,
    pub spirv: Vec<u32>,
    /// The source, if wgpu takes it as it is.
    pub wgsl: Option<String>,
}

/// The files of one pipeline, all in one language.
pub struct Files {
    pub paths: Vec<PathBuf>,
    pub name: String,
    /// glslang's `--target-env`.
    pub environment: &'static str,
    /// Draws the host's options. A fixture has none, and gets the defaults.
    pub seed: Option<u64>,
}

/// Why some files give no case, and the message.
pub type Unfit = (&'static str, String);

impl Files {
    /// One case, and for GLSL a second whose layout is read from the SPIR-V.
    pub fn cases(&self) -> Result<Result<Vec<Case>, Unfit>> {
        let reader =
            Reader::new().target(Target::WebGpu).include(harness::include_folder(&self.paths[0]));
        let (mut sources, mut compiled, mut modules) = (Vec::new(), Vec::new(), Vec::new());
        let language = language(&self.paths[0]);
        for path in &self.paths {
            let interface = match reader.interface(path) {
                Ok(interface) => interface,
                Err(error) => return Ok(Err(("no pipeline, by our reader", error.to_string()))),
            };
            let wgsl = (language == "WGSL").then(|| fs::read_to_string(path)).transpose()?;
            let spirv = match &wgsl {
                Some(source) => wgsl_to_spirv(source),
                None if language == "GLSL" => harness::glslang(path, self.environment)?,
                None => Ok(bytemuck::pod_collect_to_vec(&fs::read(path)?)),
            };
            let spirv = match spirv {
                Ok(spirv) => spirv,
                Err(log) => return Ok(Err(("no pipeline, by its compiler", log))),
            };
            if language == "GLSL" {
                compiled.push(reader.interface_from_bytes("a.spv", bytemuck::cast_slice(&spirv))?);
            }
            let entry_points = interface.entry_points().map(|(name, stage)| (name.into(), stage));
            modules.push(Module { entry_points: entry_points.collect(), spirv, wgsl });
            sources.push(interface);
        }
        let mut remarks = compiled.iter().flat_map(|interface| &interface.parts().remarks);
        let lost_read_only = remarks.any(|remark| remark.2 == Remark::OnlyMembersAreReadOnly);
        let first = self.case(language, sources, modules.clone());
        let first = first.map(|case| Case { lost_read_only, ..case });
        let second = (!compiled.is_empty()).then(|| self.case("SPIR-V", compiled, modules));
        Ok([first].into_iter().chain(second).collect())
    }

    fn case(
        &self,
        language: &'static str,
        interfaces: Vec<Interface>,
        modules: Vec<Module>,
    ) -> Result<Case, Unfit> {
        let bindings = Bindings::new(interfaces)
            .map_err(|error| ("no pipeline, by our reader", error.to_string()))?;
        let options = self.seed.map_or_else(Options::new, |seed| draw_options(&bindings, seed));
        let (name, is_fixture) = (self.name.clone(), self.seed.is_none());
        Ok(Case { name, language, bindings, modules, options, is_fixture, lost_read_only: false })
    }
}

fn language(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("wgsl") => "WGSL",
        Some("spv") => "SPIR-V",
        _ => "GLSL",
    }
}

fn draw_options(bindings: &Bindings, seed: u64) -> Options {
    let mut rng = Rng::with_seed(seed);
    let mut options = Options::new()
        .unbounded_max(rng.u32(4..40))
        .partially_bound(rng.bool())
        .variable_count(rng.bool())
        .update_after_bind(rng.u8(..3) == 0);
    let has_array =
        |set| bindings.bindings().iter().any(|it| it.set == set && it.count != Count::One);
    for binding in bindings.bindings() {
        match binding.ty {
            _ if rng.u8(..4) != 0 => {}
            DescriptorType::UniformBuffer | DescriptorType::StorageBuffer
                if !has_array(binding.set) || rng.u8(..8) == 0 =>
            {
                options = options.dynamic_offset(binding.set, binding.binding);
            }
            DescriptorType::SampledImage | DescriptorType::Sampler => {
                options = options.unfiltered(binding.set, binding.binding);
            }
            _ => {}
        }
    }
    options
}

/// Whether naga would take the module on a device that has everything.
pub fn validate(module: &naga::Module) -> Result<ModuleInfo, String> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.validate(module).map_err(|error| format!("{:?}", error.into_inner()))
}

/// Empty where naga has no SPIR-V for a valid module, as for an external texture.
fn wgsl_to_spirv(source: &str) -> Result<Vec<u32>, String> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| error.to_string())?;
    let info = validate(&module)?;
    let mut options = naga::back::spv::Options { lang_version: (1, 5), ..Default::default() };
    options.use_storage_input_output_16 = false;
    // As wgpu does, give each unbounded array a length: one that is within every cap.
    for (_, variable) in module.global_variables.iter() {
        let Some(slot) = variable.binding else { continue };
        let is_unbounded = matches!(
            module.types[variable.ty].inner,
            naga::TypeInner::BindingArray { size: naga::ArraySize::Dynamic, .. }
        );
        let (descriptor_set, binding) = (slot.group, slot.binding);
        let binding_array_size = is_unbounded.then_some(4);
        options.binding_map.insert(
            slot,
            BindingInfo { descriptor_set, binding, binding_array_size, external_texture: false },
        );
    }
    let is_external = |ty: &naga::Type| {
        matches!(ty.inner, naga::TypeInner::Image { class: naga::ImageClass::External, .. })
    };
    if module.types.iter().any(|(_, ty)| is_external(ty)) {
        return Ok(Vec::new());
    }
    Ok(naga::back::spv::write_vec(&module, &info, &options, None).unwrap_or_default())
}
