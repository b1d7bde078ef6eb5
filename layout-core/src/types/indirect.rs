//! The arguments of indirect draws and dispatches, as ash and wgpu declare them.

/// The members in tuples of at most `members::WIDTH`.
macro_rules! tuples {
    ($a:expr, $b:expr, $c:expr, $d:expr, $e:expr, $f:expr, $g:expr, $h:expr, $($rest:expr),+) => {
        (($a, $b, $c, $d, $e, $f, $g, $h), ($($rest,)+))
    };
    ($($member:expr),+) => { ($($member,)+) };
}

/// What a derive would make of a `Copy` struct of numbers, under each rule set.
macro_rules! arguments {
    ($($library:ident::$name:ident $fields:tt)+) => {$(
        arguments!(@rules [Std140 Std430 Scalar Cbuffer Metal] $library::$name $fields);
    )+};
    (@rules [$($rules:ident)+] $library:ident::$name:ident $fields:tt) => {$(
        arguments!(@one $rules $library::$name $fields);
    )+};
    (@one $rules:ident $library:ident::$name:ident { $($field:ident: $type:ty),+ }) => {
        const _: () = {
            use crate::__private::short::*;
            use crate::$rules as R;
            use $library::$name as This;

            const COUNT: usize = [$(stringify!($field)),+].len();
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
                    $(let $field: *const $type = $field;)+
                    // SAFETY: it needs the addresses of aligned values, and these are borrows.
                    unsafe { __list::<R, _>(tuples!($($field),+)).__encode::<P>(out) }
                }
            }

            // SAFETY: `decode_fields` must initialise the target, and it reads every field.
            #[diagnostic::do_not_recommend]
            unsafe impl __FromGpu<R> for This {
                #[inline]
                unsafe fn decode_fields<P: __Places, const IS_UPDATE: bool>(target: *mut Self, bytes: &[u8]) {
                    // SAFETY: each address needs its own field to be valid for writes, and the
                    // caller promises that of the whole struct.
                    unsafe {
                        let members = tuples!($(&raw const (*target).$field),+);
                        __list::<R, _>(members).__decode::<P, IS_UPDATE>(bytes)
                    }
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
            vertex_count: u32, instance_count: u32, first_vertex: u32, first_instance: u32
        }
        vk::DrawIndexedIndirectCommand {
            index_count: u32, instance_count: u32, first_index: u32, vertex_offset: i32,
            first_instance: u32
        }
        vk::DispatchIndirectCommand { x: u32, y: u32, z: u32 }
        vk::DrawMeshTasksIndirectCommandEXT {
            group_count_x: u32, group_count_y: u32, group_count_z: u32
        }
        vk::DrawMeshTasksIndirectCommandNV { task_count: u32, first_task: u32 }
        vk::TraceRaysIndirectCommandKHR { width: u32, height: u32, depth: u32 }
        vk::TraceRaysIndirectCommand2KHR {
            raygen_shader_record_address: u64, raygen_shader_record_size: u64,
            miss_shader_binding_table_address: u64, miss_shader_binding_table_size: u64,
            miss_shader_binding_table_stride: u64, hit_shader_binding_table_address: u64,
            hit_shader_binding_table_size: u64, hit_shader_binding_table_stride: u64,
            callable_shader_binding_table_address: u64, callable_shader_binding_table_size: u64,
            callable_shader_binding_table_stride: u64, width: u32, height: u32, depth: u32
        }
        vk::AccelerationStructureBuildRangeInfoKHR {
            primitive_count: u32, primitive_offset: u32, first_vertex: u32,
            transform_offset: u32
        }
    }
};

crate::wgpu_versions::for_each_wgpu!({
    arguments! {
        wgpu::DrawIndirectArgs {
            vertex_count: u32, instance_count: u32, first_vertex: u32, first_instance: u32
        }
        wgpu::DrawIndexedIndirectArgs {
            index_count: u32, instance_count: u32, first_index: u32, base_vertex: i32,
            first_instance: u32
        }
        wgpu::DispatchIndirectArgs { x: u32, y: u32, z: u32 }
    }
});
