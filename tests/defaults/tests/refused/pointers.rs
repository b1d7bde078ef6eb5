use stridewise::*;

macro_rules! vertex {
    ($($field:ident: $type:ty),+) => {
        #[derive(Scalar, Std430)]
        struct Vertex { $($field: $type),+ }
    };
}

mod missing_member {
    use super::*;
    vertex!(position: Vector<f32, 3>);

    #[derive(Std430)]
    #[layout(shader = "shaders/pointers.comp")]
    struct Mesh {
        vertices: Pointer<[Vertex], Scalar>,
    }
}

mod other_rules {
    use super::*;
    vertex!(position: Vector<f32, 3>, uv: Vector<f32, 2>);

    #[derive(Std430, Std140)]
    #[layout(shader = "shaders/pointers.comp")]
    struct Mesh {
        vertices: Pointer<[Vertex], Std430>,
    }
}

mod two_ways_to_one_mistake {
    use super::*;

    #[derive(Std430)]
    struct Node {
        next: Pointer<Node, Std430>,
        previous: Pointer<Node, Std430>,
        #[layout(size = 16)]
        key: i32,
    }

    #[derive(Std430)]
    #[layout(shader = "shaders/pointers.comp")]
    struct List {
        head: Pointer<Node, Std430>,
        tail: Pointer<Node, Std430>,
    }
}

mod target_with_its_own_check {
    use super::*;

    #[derive(Std430)]
    #[layout(shader = "shaders/pointers.comp")]
    struct Node {
        next: Pointer<Node, Std430>,
        previous: Pointer<Node, Std430>,
        key: u32,
    }

    #[derive(Std430)]
    #[layout(shader = "shaders/pointers.comp")]
    struct List {
        head: Pointer<Node, Std430>,
        tail: DeviceAddress,
    }
}

mod second_step {
    use super::*;

    #[derive(Std430)]
    struct Node {
        next: Pointer<Node, Std430>,
        previous: Pointer<u32, Std430>,
        #[layout(size = 16)]
        key: u32,
    }

    #[derive(Std430)]
    #[layout(shader = "shaders/pointers.comp")]
    struct List {
        head: Pointer<Node, Std430>,
        tail: Pointer<Node, Std430>,
    }
}

#[derive(Std430)]
#[layout(shader = "shaders/pointers.comp")]
struct Counters {
    first: Pointer<[u32], Std430>,
}

#[derive(Std430)]
#[layout(shader = "shaders/pointers.comp")]
struct Cache {
    line: Pointer<[Vector<u32, 4>; 4], Std430>,
}

#[derive(Std430)]
#[layout(shader = "shaders/pointers.comp")]
struct Unknown {
    number: Pointer<u32, Std430>,
    opaque: Pointer<u32, Std430>,
    broken: Pointer<u32, Std430>,
}

#[derive(Std430)]
struct Generic<T> {
    next: Pointer<Generic<T>, Std430>,
    value: T,
}

type Vec2 = Pointer<u32, Std430>;

#[derive(Std430)]
struct Disguised {
    address: Vec2,
}

#[derive(Std430)]
#[layout(shader = "shaders/pointers.comp")]
struct Turned {
    rows: Pointer<stridewise::Matrix<f32, 4, 4>, Std430>,
}

#[derive(Std430)]
#[layout(shader = "shaders/pointers.comp", block = "Turned")]
struct Mended {
    rows: Pointer<stridewise::RowMajor<stridewise::Matrix<f32, 4, 4>>, Std430>,
}

fn main() {}
