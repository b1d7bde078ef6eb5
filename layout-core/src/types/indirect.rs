//! The arguments of indirect draws and dispatches, as ash and wgpu declare them.

/// What a derive would make of a `Copy` struct of numbers, under each rule set.
macro_rules! arguments {
    ($($library:ident::$name:ident $fields:tt)+) => {$(
        arguments!(@rules [Std140 Std430 Scalar Cbuffer Metal] $library::$name $fields);
    )+};
    (@rules [$($rules:ident)+] $library:ident::$name:ident $fields:tt) => {$(
        arguments!(@one $rules $library::$name $fields);
    )+};
    (@one $rules:ident $library:ident::$name:ident { $($index:literal $field:ident: $type:ty),+ }) => {
        const _: () = {
            use crate::__private::short::*;
            use crate::$rules as R;
            use $library::$name as This;

            const COUNT: usize = [$($index),+].len();
            const SHAPE: &__Shape = __Fold::<This, R, __index::Nth<COUNT>>::SHAPE;

            // SAFETY: the shape must describe the struct's memory and its mirror. It is folded from
            // `size_of`, `offset_of!` and the shapes of the fields, and `encode_fields` builds only
            // if those are all the fields, with their true types. The mirror is the padded bytes.
            #[diagnostic::do_not_recommend]
            unsafe impl __Gpu<R> for This {
                type Mirror = [u8; SHAPE.padded_size()];
                type Element = Self::Mirror;
                const FIELDS: &'static __Fields =
                    &__Struct::new(stringify!($name), R::RULE_SET, size_of::<Self>(), (false, false))
                        .no_mirror()
                        .place_own([$(
                            __field(stringify!($field), <$type as __Gpu<R>>::SHAPE, __offset_of!(Self, $field))
                        ),+]);
                const SHAPE: &'static __Shape = SHAPE;

                #[inline(always)]
                fn encode_fields<P: __Places>(this: &Self, out: &mut __Out<'_>) {
                    let Self { $($field),+ } = this;
                    $(<$type as __Gpu<R>>::encode_field::<P, __index::Nth<$index>>($field, out);)+
                }
            }

            // SAFETY: `decode_fields` must initialise the target, and it reads every field.
            #[diagnostic::do_not_recommend]
            unsafe impl __FromGpu<R> for This {
                #[inline]
                unsafe fn decode_fields<P: __Places, const IS_UPDATE: bool>(target: *mut Self, bytes: &[u8]) {
                    // SAFETY: each call needs its own field to be valid for writes, and the caller
                    // promises that of the whole struct.
                    unsafe {$(
                        <$type as __FromGpu<R>>::decode_field::<P, __index::Nth<$index>, IS_UPDATE>(&raw mut (*target).$field, bytes);
                    )+}
                }
            }
        };
    };
}

#[cfg(feature = "ash")]
const _: () = {
    use ash::vk;

    arguments! {
        vk::DrawIndirectCommand {
            0 vertex_count: u32, 1 instance_count: u32, 2 first_vertex: u32, 3 first_instance: u32
        }
        vk::DrawIndexedIndirectCommand {
            0 index_count: u32, 1 instance_count: u32, 2 first_index: u32, 3 vertex_offset: i32,
            4 first_instance: u32
        }
        vk::DispatchIndirectCommand { 0 x: u32, 1 y: u32, 2 z: u32 }
        vk::DrawMeshTasksIndirectCommandEXT {
            0 group_count_x: u32, 1 group_count_y: u32, 2 group_count_z: u32
        }
        vk::DrawMeshTasksIndirectCommandNV { 0 task_count: u32, 1 first_task: u32 }
        vk::TraceRaysIndirectCommandKHR { 0 width: u32, 1 height: u32, 2 depth: u32 }
        vk::TraceRaysIndirectCommand2KHR {
            0 raygen_shader_record_address: u64, 1 raygen_shader_record_size: u64,
            2 miss_shader_binding_table_address: u64, 3 miss_shader_binding_table_size: u64,
            4 miss_shader_binding_table_stride: u64, 5 hit_shader_binding_table_address: u64,
            6 hit_shader_binding_table_size: u64, 7 hit_shader_binding_table_stride: u64,
            8 callable_shader_binding_table_address: u64, 9 callable_shader_binding_table_size: u64,
            10 callable_shader_binding_table_stride: u64, 11 width: u32, 12 height: u32, 13 depth: u32
        }
        vk::AccelerationStructureBuildRangeInfoKHR {
            0 primitive_count: u32, 1 primitive_offset: u32, 2 first_vertex: u32,
            3 transform_offset: u32
        }
    }
};

crate::wgpu_versions::for_each_wgpu!({
    arguments! {
        wgpu::DrawIndirectArgs {
            0 vertex_count: u32, 1 instance_count: u32, 2 first_vertex: u32, 3 first_instance: u32
        }
        wgpu::DrawIndexedIndirectArgs {
            0 index_count: u32, 1 instance_count: u32, 2 first_index: u32, 3 base_vertex: i32,
            4 first_instance: u32
        }
        wgpu::DispatchIndirectArgs { 0 x: u32, 1 y: u32, 2 z: u32 }
    }
});
