//! Arguments in, exit status out. Results go to stdout and messages to stderr.

mod args;
mod compare;
mod completions;
mod console;
mod drill;
mod export;
mod frame;
mod interrupt;
mod licences;
mod list;
mod log;
mod look;
mod map;
mod next_turn;
mod odds;
mod odds_event;
mod pack;
mod plan;
mod record;
mod serve;
mod solve;
mod survey;
mod trace;
mod upgrade;
mod verify;
mod view;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::file::{Result, misspelt, printable};
use crate::replay::Source;

/// Watch, scrub and record replays of the animal weapons of Worms Armageddon
#[derive(Parser)]
#[command(
    name = "ruminate",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "\
Examples:
  ruminate                                       the start screen; ? shows the keys
  ruminate tour                                  play the tour, as the first start does
  ruminate skunk-reversal --frame 134 --paused   open a bundled replay on one frame
  ruminate replays/                              choose from a folder
  ruminate match.WAgame                          record on the map of a real game"
)]
struct Cli {
    #[command(flatten)]
    view: view::Args,
    /// The game's folder, for replays of missions and built-in maps [default: the one above the file, or $RUMINATE_GAME]
    #[arg(long, global = true, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    game: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    List(list::Args),
    Log(log::Args),
    Trace(trace::Args),
    Frame(frame::Args),
    Verify(verify::Args),
    Compare(compare::Args),
    Record(record::Args),
    Drill(drill::Args),
    Pack(pack::Args),
    Upgrade(upgrade::Args),
    Map(map::Args),
    Export(export::Args),
    Odds(odds::Args),
    Plan(plan::Args),
    Solve(solve::Args),
    Survey(survey::Args),
    NextTurn(next_turn::Args),
    Serve(serve::Args),
    Completions(completions::Args),
    Licences(licences::Args),
}

/// Runs the `ruminate` command with these arguments, of which the first is the program's name.
///
/// The status is 0 for success, 1 for a bad file or a failed check, and 2 for wrong usage.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    if let Some((typed, command)) = arguments.get(1).and_then(misspelt_command) {
        console::say(format_args!(
            "error: there is no command or file `{typed}`; did you mean `{command}`?"
        ));
        return ExitCode::from(2);
    }
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => {
            let _ = help.print();
            return ExitCode::SUCCESS;
        }
        Err(usage) => {
            // It quotes the arguments, and a file's name may hold escape codes.
            for line in usage.render().to_string().lines() {
                console::say(printable(line));
            }
            return ExitCode::from(2);
        }
    };
    let mut out = BufWriter::new(io::stdout());
    let result = dispatch(cli, &mut out).and_then(|status| match out.flush() {
        Err(error) if status == ExitCode::SUCCESS => Err(error.into()),
        _ => Ok(status),
    });
    match result {
        Ok(status) => status,
        Err(error) if error.io_kind() == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            console::say(error);
            ExitCode::FAILURE
        }
    }
}

/// clap can't tell, since any first word might be a PATH.
fn misspelt_command(word: &OsString) -> Option<(&str, String)> {
    let typed =
        word.to_str().filter(|typed| typed.bytes().all(|byte| byte.is_ascii_alphabetic()))?;
    let cli = Cli::command();
    let command = misspelt(typed, cli.get_subcommands().map(clap::Command::get_name))?;
    let is_command = cli.find_subcommand(typed).is_some();
    let names_something = Path::new(typed).exists() || Source::bundled(typed.as_ref()).is_some();
    (!is_command && !names_something).then(|| (typed, command.into()))
}

fn dispatch(cli: Cli, out: &mut impl Write) -> Result<ExitCode> {
    if let Some(folder) = &cli.game {
        crate::map::choose_game_folder(folder)?;
    }
    if matches!(
        cli.command,
        Some(
            CliCommand::Pack(_)
                | CliCommand::Upgrade(_)
                | CliCommand::NextTurn(_)
                | CliCommand::Map(_)
                | CliCommand::Export(_)
                | CliCommand::Plan(_)
                | CliCommand::Solve(_)
                | CliCommand::Survey(_)
        )
    ) {
        interrupt::clean_up_on_signals();
    }
    match cli.command {
        None => return cli.view.run(out),
        Some(CliCommand::Record(args)) => return args.run(out),
        Some(CliCommand::Drill(args)) => return args.run(out),
        Some(CliCommand::Verify(args)) => return args.run(out),
        Some(CliCommand::List(args)) => args.run(out),
        Some(CliCommand::Log(args)) => args.run(out),
        Some(CliCommand::Trace(args)) => args.run(out),
        Some(CliCommand::Frame(args)) => args.run(out),
        Some(CliCommand::Compare(args)) => args.run(out),
        Some(CliCommand::Upgrade(args)) => args.run(out),
        Some(CliCommand::Pack(args)) => args.run(),
        Some(CliCommand::NextTurn(args)) => args.run(),
        Some(CliCommand::Map(args)) => args.run(out),
        Some(CliCommand::Export(args)) => args.run(),
        Some(CliCommand::Odds(args)) => args.run(out),
        Some(CliCommand::Plan(args)) => args.run(out),
        Some(CliCommand::Solve(args)) => args.run(out),
        Some(CliCommand::Survey(args)) => args.run(out),
        Some(CliCommand::Serve(args)) => args.run(),
        Some(CliCommand::Completions(args)) => args.run(Cli::command(), out),
        Some(CliCommand::Licences(args)) => args.run(out),
    }?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_and_they_parse() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let help = command
                .get_after_help()
                .unwrap_or_else(|| panic!("{} has no example", command.get_name()))
                .to_string();
            let examples: Vec<_> =
                help.lines().filter_map(|line| line.strip_prefix("  ")).collect();
            assert!(!examples.is_empty());
            for example in examples {
                let words = example
                    .split("  ")
                    .next()
                    .unwrap()
                    .split(' ')
                    .take_while(|word| ![">", "|"].contains(word));
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
