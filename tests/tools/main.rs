//! What measures and pictures the product with the installed models: `make screenshots` and `make bench`.

mod learning;
mod screenshots;
mod seed;
mod speed;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["screenshots"] => screenshots::take(),
        ["speed"] => speed::measure(),
        ["learning", set, seed] => learning::replay(set.as_ref(), seed.parse().expect("a number")),
        _ => panic!("name a tool: screenshots, speed, or learning SET SEED"),
    }
}
