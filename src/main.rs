//! The Boomlab sandbox.

fn main() -> std::process::ExitCode {
    boomlab::internal::main()
}
