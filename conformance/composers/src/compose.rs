//! The oracles, driven as Bevy drives them.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, anyhow};
use naga_oil::compose::{
    ComposableModuleDescriptor, Composer, NagaModuleDescriptor, ShaderDefValue,
    get_preprocessor_data,
};
use wesl::error::ResolveError;
use wesl::syntax::{ModulePath, PathOrigin};

use crate::outline::{self, Buffers};

/// Each name, with its value if it is more than a flag.
pub type Defines = BTreeMap<String, Option<u32>>;

pub fn plain(source: &str) -> Result<Buffers> {
    let module = naga::front::wgsl::parse_str(source);
    Ok(outline::of_naga(&module.map_err(|error| anyhow!(error.emit_to_string(source)))?))
}

/// `modules` has the text of each path, such as `engine::lights`.
pub fn wesl(modules: &HashMap<String, String>, root: &str, defines: &Defines) -> Result<Buffers> {
    let mut options = wesl::CompileOptions { visibility: false, ..Default::default() };
    options.features.flags.extend(defines.keys().map(|name| (name.clone(), true.into())));
    let values = defines.iter().filter_map(|(name, value)| Some((name, (*value)?)));
    let constants = values.map(|(name, value)| format!("const {name} = {value};")).collect();
    let root = root.parse().map_err(|error| anyhow!("{error}"))?;
    let compiled = wesl::compile(&root, &options, &Resolver { modules, constants });
    plain(&compiled.map_err(|error| anyhow!(error.diagnostic().render_plain()))?.to_string())
}

struct Resolver<'a> {
    modules: &'a HashMap<String, String>,
    constants: String,
}

impl wesl::Resolver for Resolver<'_> {
    fn resolve_source(&self, path: &ModulePath) -> Result<Cow<'_, str>, ResolveError> {
        let source = match self.canonical_path(path).to_string().as_str() {
            "constants" => Some(&self.constants),
            name => self.modules.get(name),
        };
        let missing = || ResolveError::ModuleNotFound(path.clone(), String::new());
        source.map(|text| text.into()).ok_or_else(missing)
    }

    /// A package that another one imports is named `importer/name`.
    fn canonical_path(&self, path: &ModulePath) -> ModulePath {
        let mut path = path.clone();
        if let PathOrigin::Package(name) = &mut path.origin {
            name.drain(..name.rfind('/').map_or(0, |slash| slash + 1));
        }
        path
    }
}

/// `modules` has the text of each `#define_import_path`.
pub fn naga_oil(
    modules: &HashMap<String, String>,
    source: &str,
    defines: &Defines,
) -> Result<Buffers> {
    let mut composer = Composer::non_validating();
    add_imports(&mut composer, modules, source)?;
    let value = |value: Option<u32>| value.map_or(ShaderDefValue::Bool(true), ShaderDefValue::UInt);
    let shader_defs = defines.iter().map(|(name, it)| (name.clone(), value(*it))).collect();
    let module = composer.make_naga_module(NagaModuleDescriptor {
        source,
        shader_defs,
        ..Default::default()
    });
    let mut module = module.map_err(|error| anyhow!(error.emit_to_string(&composer)))?;
    // naga_oil also keeps what a module imports for functions that nothing calls.
    naga_of_oil::compact::compact(&mut module, naga_of_oil::compact::KeepUnused::No);
    Ok(outline::of_naga_oil(&module))
}

fn add_imports(
    composer: &mut Composer,
    modules: &HashMap<String, String>,
    source: &str,
) -> Result<()> {
    for import in get_preprocessor_data(source).1 {
        if let Some(source) = modules.get(&import.import)
            && !composer.contains_module(&import.import)
        {
            add_imports(composer, modules, source)?;
            let module = ComposableModuleDescriptor { source, ..Default::default() };
            composer.add_composable_module(module).map_err(|error| anyhow!("{error}"))?;
        }
    }
    Ok(())
}
