//! The part of a shader that one pipeline uses.

use std::path::Path;

use crate::model::resources::Resources;
use crate::{Block, Error, Reader, Resource, Shader, Stage};

/// The resources, push constants and entry points of a [`Shader`], or of some of its entry points.
#[derive(Clone, Debug)]
pub struct Interface {
    shader: Shader,
    /// `None` for all of the shader's.
    selected: Option<Resources>,
}

impl Reader {
    /// Reads a file, and gives its [`Shader::interface`].
    pub fn interface(&self, path: impl AsRef<Path>) -> Result<Interface, Error> {
        Ok(self.read(path)?.interface())
    }

    /// Reads a shader in memory as [`Self::read_bytes`] does, and gives its [`Shader::interface`].
    pub fn interface_from_bytes(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
    ) -> Result<Interface, Error> {
        Ok(self.read_bytes(name, bytes)?.interface())
    }
}

impl Shader {
    /// What all its entry points ask of a pipeline layout.
    pub fn interface(&self) -> Interface {
        let selected = self
            .check_is_one_pipeline()
            .err()
            .map(|fault| Resources { fault: Some(fault), ..self.module().resources.clone() });
        Interface { shader: self.clone(), selected }
    }

    /// No one layout is right for variants that bind other things.
    fn check_is_one_pipeline(&self) -> Result<(), Error> {
        let differs = |other: &&Self| {
            self.resources() != other.resources() || self.blocks() != other.blocks()
        };
        match self.other_variants()?.iter().find(differs) {
            Some(other) => Err(self.differs_from(other, "the resources differ")),
            None => Ok(()),
        }
    }

    /// Each resource that has a binding, in declaration order.
    pub fn resources(&self) -> &[Resource] {
        &self.module().resources.resources
    }

    /// The block of one of this shader's buffers, unless it was refused.
    pub fn block_of(&self, resource: &Resource) -> Option<&Block<'_>> {
        self.blocks().get(resource.block?)
    }
}

impl Interface {
    /// The shader that it is part of.
    pub fn shader(&self) -> &Shader {
        &self.shader
    }

    /// The shader's path as messages show it.
    pub fn name(&self) -> &str {
        self.shader.name()
    }

    /// Each resource that has a binding.
    pub fn resources(&self) -> &[Resource] {
        &self.parts().resources
    }

    /// The name and stage of each entry point.
    pub fn entry_points(&self) -> impl Iterator<Item = (&str, Stage)> {
        let entry_points = self.parts().entry_points.iter();
        entry_points.map(|entry_point| (entry_point.name.as_str(), entry_point.stage))
    }

    /// Keeps only the entry points of these names, and what they use. That picks one pipeline from
    /// a module that serves several.
    pub fn select(&self, names: &[&str]) -> Result<Self, Error> {
        let known: Vec<&str> = self.entry_points().map(|(name, _)| name).collect();
        if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
            let known = known.join("`, `");
            let message = format!("there is no entry point `{unknown}`; the shader has `{known}`");
            return Err(Error::new(message).in_file(self.name()));
        }
        if known.iter().all(|name| names.contains(name)) {
            return Ok(self.clone());
        }
        Ok(Self { shader: self.shader.clone(), selected: Some(self.parts().used_by(names)) })
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Resources {
        self.selected.as_ref().unwrap_or(&self.shader.module().resources)
    }
}
