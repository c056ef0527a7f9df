//! The sample FAQ and the weights are compiled in, and cargo cannot see that by itself.

fn main() {
    println!("cargo:rerun-if-changed=../../../kb/faq");
    println!("cargo:rerun-if-changed=../../../models/judge");
}
