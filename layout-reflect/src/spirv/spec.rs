//! The few numbers of the SPIR-V specification that the reader needs. The `spirv` crate has them
//! all, but would add a second to each clean build of the derive; a test holds these against it.
#![allow(non_upper_case_globals, reason = "spelled as in the specification")]
#![cfg_attr(not(feature = "resources"), allow(dead_code))]

macro_rules! enumerants {
    ($($module:ident: $reference:ident { $($name:ident = $value:literal,)+ })+) => {
        $(pub(super) mod $module {
            $(pub const $name: u32 = $value;)+
        })+

        #[test]
        fn enumerants_are_those_of_the_spirv_crate() {
            $($(assert_eq!($module::$name, ::spirv::$reference::$name as u32, stringify!($name));)+)+
            assert_eq!(MAGIC_NUMBER, ::spirv::MAGIC_NUMBER);
        }
    };
}

pub(super) const MAGIC_NUMBER: u32 = crate::SPIRV_MAGIC_NUMBER;
/// "Universal Limits": the largest id bound that every consumer takes.
pub(super) const MAX_BOUND: u32 = 4_194_303;

/// `DebugCompilationUnit` in `NonSemantic.Shader.DebugInfo.100`.
pub(super) const DEBUG_COMPILATION_UNIT: u32 = 1;

/// The high half of the header's third word, from Khronos' registry.
pub(super) mod generator {
    pub const Dxc: u32 = 14;
    pub const Tint: u32 = 23;
    pub const RustGpu: u32 = 27;
    pub const Naga: u32 = 28;
    pub const Slang: u32 = 40;
}

enumerants! {
    op: Op {
        Source = 3,
        Name = 5,
        MemberName = 6,
        String = 7,
        ExtInstImport = 11,
        ExtInst = 12,
        MemoryModel = 14,
        EntryPoint = 15,
        ExecutionMode = 16,
        Capability = 17,
        TypeVoid = 19,
        TypeBool = 20,
        TypeInt = 21,
        TypeFloat = 22,
        TypeVector = 23,
        TypeMatrix = 24,
        TypeImage = 25,
        TypeSampler = 26,
        TypeSampledImage = 27,
        TypeArray = 28,
        TypeRuntimeArray = 29,
        TypeStruct = 30,
        TypePointer = 32,
        ConstantTrue = 41,
        ConstantFalse = 42,
        Constant = 43,
        ConstantComposite = 44,
        SpecConstantTrue = 48,
        SpecConstantFalse = 49,
        SpecConstant = 50,
        SpecConstantComposite = 51,
        SpecConstantOp = 52,
        Function = 54,
        FunctionParameter = 55,
        FunctionEnd = 56,
        FunctionCall = 57,
        Variable = 59,
        ImageTexelPointer = 60,
        Load = 61,
        Store = 62,
        CopyMemory = 63,
        AccessChain = 65,
        InBoundsAccessChain = 66,
        PtrAccessChain = 67,
        ArrayLength = 68,
        Decorate = 71,
        MemberDecorate = 72,
        GroupDecorate = 74,
        GroupMemberDecorate = 75,
        CompositeExtract = 81,
        CopyObject = 83,
        SampledImage = 86,
        ImageSampleImplicitLod = 87,
        ImageSampleDrefImplicitLod = 89,
        ImageSampleDrefExplicitLod = 90,
        ImageSampleProjDrefImplicitLod = 93,
        ImageSampleProjDrefExplicitLod = 94,
        ImageGather = 96,
        ImageDrefGather = 97,
        Image = 100,
        ImageQueryLod = 105,
        UConvert = 113,
        SConvert = 114,
        ConvertPtrToU = 117,
        ConvertUToPtr = 120,
        Bitcast = 124,
        SNegate = 126,
        IAdd = 128,
        ISub = 130,
        IMul = 132,
        UDiv = 134,
        SDiv = 135,
        UMod = 137,
        SRem = 138,
        SMod = 139,
        LogicalOr = 166,
        LogicalAnd = 167,
        LogicalNot = 168,
        Select = 169,
        IEqual = 170,
        INotEqual = 171,
        UGreaterThan = 172,
        SGreaterThan = 173,
        UGreaterThanEqual = 174,
        SGreaterThanEqual = 175,
        ULessThan = 176,
        SLessThan = 177,
        ULessThanEqual = 178,
        SLessThanEqual = 179,
        ShiftRightLogical = 194,
        ShiftRightArithmetic = 195,
        ShiftLeftLogical = 196,
        BitwiseOr = 197,
        BitwiseXor = 198,
        BitwiseAnd = 199,
        Not = 200,
        Phi = 245,
        ImageSparseSampleImplicitLod = 305,
        ImageSparseSampleExplicitLod = 306,
        ImageSparseSampleDrefImplicitLod = 307,
        ImageSparseSampleDrefExplicitLod = 308,
        ImageSparseGather = 314,
        ImageSparseDrefGather = 315,
        ExecutionModeId = 331,
        GraphARM = 4183,
        GraphEndARM = 4186,
        TypeUntypedPointerKHR = 4417,
        UntypedVariableKHR = 4418,
        UntypedAccessChainKHR = 4419,
        UntypedArrayLengthKHR = 4425,
        BufferPointerEXT = 5119,
        TypeAccelerationStructureKHR = 5341,
    }
    decoration: Decoration {
        SpecId = 1,
        Block = 2,
        BufferBlock = 3,
        RowMajor = 4,
        ArrayStride = 6,
        MatrixStride = 7,
        BuiltIn = 11,
        Volatile = 21,
        Coherent = 23,
        NonWritable = 24,
        NonReadable = 25,
        Location = 30,
        Component = 31,
        Binding = 33,
        DescriptorSet = 34,
        Offset = 35,
        NonUniform = 5300,
    }
    class: StorageClass {
        UniformConstant = 0,
        Input = 1,
        Uniform = 2,
        Function = 7,
        PushConstant = 9,
        StorageBuffer = 12,
        ShaderRecordBufferKHR = 5343,
        PhysicalStorageBuffer = 5349,
    }
    source: SourceLanguage {
        Unknown = 0,
        HLSL = 5,
        Slang = 11,
    }
    model: ExecutionModel {
        Vertex = 0,
        TessellationControl = 1,
        TessellationEvaluation = 2,
        Geometry = 3,
        Fragment = 4,
        GLCompute = 5,
        TaskNV = 5267,
        MeshNV = 5268,
        RayGenerationKHR = 5313,
        IntersectionKHR = 5314,
        AnyHitKHR = 5315,
        ClosestHitKHR = 5316,
        MissKHR = 5317,
        CallableKHR = 5318,
        TaskEXT = 5364,
        MeshEXT = 5365,
    }
    mode: ExecutionMode {
        LocalSize = 17,
        LocalSizeId = 38,
    }
    built_in: BuiltIn {
        WorkgroupSize = 25,
    }
    dim: Dim {
        DimBuffer = 5,
        DimSubpassData = 6,
    }
    capability: Capability {
        Linkage = 5,
        StorageImageMultisample = 27,
        UniformBufferArrayDynamicIndexing = 28,
        SampledImageArrayDynamicIndexing = 29,
        StorageBufferArrayDynamicIndexing = 30,
        StorageImageArrayDynamicIndexing = 31,
        ImageCubeArray = 34,
        SampledCubeArray = 45,
        ImageMSArray = 48,
        StorageImageReadWithoutFormat = 55,
        StorageImageWriteWithoutFormat = 56,
        StorageBuffer16BitAccess = 4433,
        UniformAndStorageBuffer16BitAccess = 4434,
        StoragePushConstant16 = 4435,
        StorageBuffer8BitAccess = 4448,
        UniformAndStorageBuffer8BitAccess = 4449,
        StoragePushConstant8 = 4450,
        RayQueryKHR = 4472,
        Int64ImageEXT = 5016,
        DescriptorHeapEXT = 5128,
        RuntimeDescriptorArray = 5302,
        InputAttachmentArrayDynamicIndexing = 5303,
        UniformTexelBufferArrayDynamicIndexing = 5304,
        StorageTexelBufferArrayDynamicIndexing = 5305,
        UniformBufferArrayNonUniformIndexing = 5306,
        SampledImageArrayNonUniformIndexing = 5307,
        StorageBufferArrayNonUniformIndexing = 5308,
        StorageImageArrayNonUniformIndexing = 5309,
        InputAttachmentArrayNonUniformIndexing = 5310,
        UniformTexelBufferArrayNonUniformIndexing = 5311,
        StorageTexelBufferArrayNonUniformIndexing = 5312,
        PhysicalStorageBufferAddresses = 5347,
    }
}
