use std::path::Path;

use bumpalo::Bump;

use crate::Error;
use crate::model::Module;

pub(crate) fn has_magic_number(_: &[u8]) -> bool {
    false
}
pub(crate) fn ask_to_compile(_: &Path, language: &str) -> Error {
    Error::new(language)
}
pub(crate) fn read<'a>(_: &'a Bump, _: &Path, _: &[u8]) -> Result<Module<'a>, Error> {
    Err(Error::new("SPIR-V is not read yet"))
}
