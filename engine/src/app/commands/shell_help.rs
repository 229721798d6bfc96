//! Completions and man pages, both made from the description of the command line.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::app::cli::Cli;
use crate::app::print;
use crate::diagnostic::Result;
use crate::files::cannot_write;

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "inkpop", &mut script);
    print(&String::from_utf8_lossy(&script))
}

pub fn man_pages(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| cannot_write(folder, error))
}
