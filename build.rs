//! The binary embeds `corpus/`, and Cargo would not otherwise notice a new file there.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
}
