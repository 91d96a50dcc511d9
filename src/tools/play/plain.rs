//! Play in plain lines, for pipes, screen readers and terminals that cannot draw.

use std::io::{BufRead, Write};
use std::time::Duration;

use super::command::{Command, HELP};
use super::controller::{Controller, fouls};
use crate::tools::drawing;
use crate::types::Colour;

const FIFTH_MOVE: char = '5';

pub fn run(controller: &mut Controller, input: impl BufRead, mut output: impl Write) -> anyhow::Result<()> {
    let mut lines = input.split(b'\n');
    let mut shown = String::new();
    loop {
        tell(controller, &mut output)?;
        while controller.is_awaited() {
            controller.think(Duration::MAX)?;
            tell(controller, &mut output)?;
        }
        let picture = picture(controller);
        if picture != shown {
            writeln!(output, "\n{picture}")?;
            shown = picture;
        }
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        let line = encoding_rs::UTF_8.decode_with_bom_removal(&line).0;
        match Command::parse(&line, controller.notation) {
            _ if line.trim().is_empty() => {}
            Ok(Command::Quit) => return Ok(()),
            Ok(Command::Help) => HELP.iter().try_for_each(|(words, effect)| writeln!(output, "{words:<14}{effect}"))?,
            command => {
                if let Err(error) = command.and_then(|command| controller.obey(command)) {
                    writeln!(output, "error: {error:#}")?;
                }
            }
        }
    }
}

fn tell(controller: &mut Controller, output: &mut impl Write) -> std::io::Result<()> {
    let evaluation = controller.evaluation.take().filter(|_| controller.shows_evaluation);
    let remark = evaluation
        .map(|found| format!(" ({}, depth {})", found.describe(controller.notation), found.depth))
        .unwrap_or_default();
    controller.notices.drain(..).try_for_each(|notice| writeln!(output, "{notice}{remark}"))
}

fn picture(controller: &Controller) -> String {
    let game = controller.session.shown_game();
    let notation = controller.notation;
    let marks: Vec<_> = controller.session.fifth_moves().iter().map(|&point| (point, FIFTH_MOVE)).collect();
    let mut lines =
        vec![drawing::board(&game, &marks, notation).to_string().trim_end().to_string(), controller.opening_name()];
    let black = notation.colour_name(Colour::Black);
    lines.extend(fouls(&game, notation).iter().map(|foul| format!("Forbidden to {black}, {foul}")));
    if controller.session.stage().request().is_none() && (game.outcome().is_none() || game.rule().has_captures()) {
        lines.push(drawing::status(&game, notation));
    }
    lines.push(controller.status());
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}
