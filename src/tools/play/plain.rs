//! Play in plain lines, for pipes, screen readers and terminals that cannot draw.

use std::io::{BufRead, Write};
use std::time::Duration;

use super::command::{Command, HELP};
use super::table::{Table, fouls};
use crate::tools::drawing;

const FIFTH_MOVE: char = '5';

pub fn run(table: &mut Table, input: impl BufRead, mut output: impl Write) -> anyhow::Result<()> {
    let mut lines = input.split(b'\n');
    let mut shown = String::new();
    loop {
        tell(table, &mut output)?;
        while table.is_awaited() {
            table.think(Duration::MAX)?;
            tell(table, &mut output)?;
        }
        let picture = picture(table);
        if picture != shown {
            writeln!(output, "\n{picture}")?;
            shown = picture;
        }
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        let line = String::from_utf8_lossy(&line);
        match Command::parse(&line) {
            _ if line.trim().is_empty() => {}
            Ok(Command::Quit) => return Ok(()),
            Ok(Command::Help) => HELP.iter().try_for_each(|(words, effect)| writeln!(output, "{words:<14}{effect}"))?,
            command => {
                if let Err(error) = command.and_then(|command| table.obey(command)) {
                    writeln!(output, "error: {error:#}")?;
                }
            }
        }
    }
}

fn tell(table: &mut Table, output: &mut impl Write) -> std::io::Result<()> {
    let evaluation = table.evaluation.take().filter(|_| table.shows_evaluation);
    let remark =
        evaluation.map(|evaluation| format!(" ({evaluation}, depth {})", evaluation.depth)).unwrap_or_default();
    table.notices.drain(..).try_for_each(|notice| writeln!(output, "{notice}{remark}"))
}

fn picture(table: &Table) -> String {
    let game = table.session.shown_game();
    let marks: Vec<_> = table.session.fifth_moves().iter().map(|&point| (point, FIFTH_MOVE)).collect();
    let mut lines = vec![drawing::board(&game, &marks).to_string().trim_end().to_string(), table.opening_name()];
    lines.extend(fouls(&game).iter().map(|foul| format!("Forbidden to Black, {foul}")));
    if table.session.stage().request().is_none() && (game.outcome().is_none() || game.rule().has_captures()) {
        lines.push(drawing::status(&game));
    }
    lines.push(table.status());
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
