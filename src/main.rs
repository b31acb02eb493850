fn main() -> std::process::ExitCode {
    ruminate::run(std::env::args_os())
}
