//! Prints each case on a line of its own. On wasm32, `.ci/node.mjs` runs it.

fn main() {
    for case in arrays::run() {
        arrays::host::print(&case.to_string());
    }
}
