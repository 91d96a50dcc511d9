//! The engine, speaking the Gomocup protocol on stdin and stdout.

fn main() {
    filotto::programs::pbrain_filotto();
}
