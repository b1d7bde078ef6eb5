//! Follows a plan run by run: the path of debug builds. It is written with `while` and plain
//! assignments, because without optimisation every iterator and pointer method is a slow call.

use super::plan::Plan;

/// # Safety
///
/// `source` and `target` must be valid for `count` elements of the plan's sizes.
pub(super) unsafe fn copy(
    plan: &Plan,
    mut source: *const u8,
    mut target: *mut u8,
    mut count: usize,
) {
    /// Moves or zeroes as many whole pieces of each size as fit before `$end`.
    macro_rules! fill {
        ($at:ident up to $end:expr, $($size:literal)+ => |$piece:ident| $value:expr) => {{
            let end = $end;
            $(while $at + $size <= end {
                type $piece = [u8; $size];
                // SAFETY: `Plan::new` checked that its runs, and so the gaps, lie within an element.
                unsafe { *(target.wrapping_add($at) as *mut $piece) = $value };
                $at += $size;
                if $at == end {
                    break;
                }
            })+
        }};
    }
    let runs = plan.runs();
    let run_count = runs.len();
    while count > 0 {
        let (mut index, mut at) = (0, 0);
        while index <= run_count {
            let start = if index < run_count { runs[index].target } else { plan.target_size };
            if at < start {
                fill!(at up to start, 4 1 => |Piece| [0; size_of::<Piece>()]);
            }
            if index < run_count {
                let from = source.wrapping_add(runs[index].source).wrapping_sub(start);
                fill!(at up to start + runs[index].len, 64 16 4 1 => |Piece| *(from.wrapping_add(at) as *const Piece));
            }
            index += 1;
        }
        source = source.wrapping_add(plan.source_size);
        target = target.wrapping_add(plan.target_size);
        count -= 1;
    }
}
