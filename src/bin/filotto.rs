//! The command line for people.

fn main() -> std::process::ExitCode {
    filotto::programs::filotto()
}
