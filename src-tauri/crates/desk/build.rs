//! The sample FAQ is compiled in, and cargo cannot see that by itself.

fn main() {
    println!("cargo:rerun-if-changed=../../../kb");
}
