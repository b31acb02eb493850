fn main() {
    // include_dir! can't tell cargo about a file that is added to its folder.
    println!("cargo::rerun-if-changed=maps");
    println!("cargo::rerun-if-changed=replays");
}
