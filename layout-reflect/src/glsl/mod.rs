use std::path::Path;

use bumpalo::Bump;

use crate::Error;
use crate::model::Module;

pub(crate) fn read<'a>(
    _: &'a Bump,
    _: &crate::Reader,
    _: &Path,
    _: &[u8],
) -> Result<Module<'a>, Error> {
    Err(Error::new("GLSL is not read yet"))
}
