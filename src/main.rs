//! The `lootc` command.

/// Checking makes millions of small allocations on several threads, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    lootc::cli::main()
}
