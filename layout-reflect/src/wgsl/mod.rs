use std::path::Path;

use bumpalo::Bump;

use crate::Error;
use crate::model::Module;

pub(crate) fn read<'a>(_: &'a Bump, _: &Path, _: &[u8]) -> Result<Module<'a>, Error> {
    Err(Error::new("WGSL is not read yet"))
}
