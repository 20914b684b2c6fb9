//! gridcheck beside proptest and hegel. See README.md.

mod challenge;
mod climb;
mod crates;
mod edges;
mod peers;
mod speed;

use std::process::ExitCode;

fn main() -> ExitCode {
    let args = Vec::from_iter(std::env::args().skip(1));
    let only = args.get(1).map(String::as_str);
    // A failing property panics, thousands of times.
    std::panic::set_hook(Box::new(|panic| {
        if !peers::is_running() {
            eprintln!("{panic}");
        }
    }));
    let met = match (args.first().map(String::as_str), only) {
        (Some("challenge"), None) => challenge::run(true),
        (Some("challenge"), Some("--alone")) => challenge::run(false),
        (Some("climb"), None) => climb::run(),
        (Some("edges"), None) => edges::run(),
        (Some("speed"), None) => speed::run(),
        (Some("threads"), None) => speed::run_on_two_threads(),
        (Some("crates"), None) => crates::run(),
        (Some("crates"), Some(check)) => return crates::run_one(check),
        _ => {
            eprintln!(
                "usage: gridcheck-peers challenge [--alone] | climb | edges | speed | threads | crates [CHECK]"
            );
            return ExitCode::from(2);
        }
    };
    println!("\nThe target is {}.", if met { "met" } else { "missed" });
    ExitCode::from(u8::from(!met))
}
