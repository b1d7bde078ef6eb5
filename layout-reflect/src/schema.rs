//! From a shader to `stridewise::value`.

use stridewise_core::value::Schema;

use crate::{Error, Selector, Shader};

impl Shader {
    /// Reads and writes the bytes of the block that `selector` means, with no Rust type for it.
    pub fn schema<'s>(&self, selector: impl Into<Selector<'s>>) -> Result<Schema<'_>, Error> {
        let block = self.block(selector)?;
        self.check_language_is_known(block.layout)?;
        let schema = Schema::new(block.layout, self.language());
        Ok(block.variable.map_or(schema, |name| schema.variable(name)))
    }
}
