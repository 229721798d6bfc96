fn main() -> std::process::ExitCode {
    inkpop::app::main()
}
