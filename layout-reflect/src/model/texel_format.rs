//! The formats of storage images, in each language.

macro_rules! formats {
    ($($name:ident $(= $glsl:literal $spirv:literal)?,)+) => {
        /// The format of a storage texture, named as in wgpu.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum Format {
            $($name,)+
        }

        /// Each format's GLSL qualifier and its number in SPIR-V's "Image Format".
        const SPELLINGS: &[(Format, &str, u32)] = &[$($((Format::$name, $glsl, $spirv),)?)+];

        pub(crate) fn from_wgsl(name: &str) -> Option<Format> {
            [$(Format::$name),+].into_iter().find(|format| format.name() == name)
        }
    };
}

formats! {
    Rgba32Float = "rgba32f" 1,
    Rgba16Float = "rgba16f" 2,
    R32Float = "r32f" 3,
    Rgba8Unorm = "rgba8" 4,
    Rgba8Snorm = "rgba8_snorm" 5,
    Rg32Float = "rg32f" 6,
    Rg16Float = "rg16f" 7,
    Rg11b10Ufloat = "r11f_g11f_b10f" 8,
    R16Float = "r16f" 9,
    Rgba16Unorm = "rgba16" 10,
    Rgb10a2Unorm = "rgb10_a2" 11,
    Rg16Unorm = "rg16" 12,
    Rg8Unorm = "rg8" 13,
    R16Unorm = "r16" 14,
    R8Unorm = "r8" 15,
    Rgba16Snorm = "rgba16_snorm" 16,
    Rg16Snorm = "rg16_snorm" 17,
    Rg8Snorm = "rg8_snorm" 18,
    R16Snorm = "r16_snorm" 19,
    R8Snorm = "r8_snorm" 20,
    Rgba32Sint = "rgba32i" 21,
    Rgba16Sint = "rgba16i" 22,
    Rgba8Sint = "rgba8i" 23,
    R32Sint = "r32i" 24,
    Rg32Sint = "rg32i" 25,
    Rg16Sint = "rg16i" 26,
    Rg8Sint = "rg8i" 27,
    R16Sint = "r16i" 28,
    R8Sint = "r8i" 29,
    Rgba32Uint = "rgba32ui" 30,
    Rgba16Uint = "rgba16ui" 31,
    Rgba8Uint = "rgba8ui" 32,
    R32Uint = "r32ui" 33,
    Rgb10a2Uint = "rgb10_a2ui" 34,
    Rg32Uint = "rg32ui" 35,
    Rg16Uint = "rg16ui" 36,
    Rg8Uint = "rg8ui" 37,
    R16Uint = "r16ui" 38,
    R8Uint = "r8ui" 39,
    R64Uint = "r64ui" 40,
    Bgra8Unorm,
}

impl Format {
    /// WebGPU's name: `rgba8unorm`.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub(crate) fn from_glsl(qualifier: &str) -> Option<Format> {
    SPELLINGS.iter().find(|spelling| spelling.1 == qualifier).map(|spelling| spelling.0)
}

pub(crate) fn from_spirv(number: u32) -> Option<Format> {
    SPELLINGS.iter().find(|spelling| spelling.2 == number).map(|spelling| spelling.0)
}

#[test]
fn glsl_qualifiers_are_the_names_of_the_spirv_formats() {
    for (_, qualifier, number) in SPELLINGS {
        let name = format!("{:?}", spirv::ImageFormat::from_u32(*number).unwrap());
        assert_eq!(name.to_lowercase(), qualifier.replace('_', ""));
    }
}
