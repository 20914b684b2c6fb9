//! The judge's text form.

use super::case::Game;
use crate::ParseError;

pub(super) fn parse(_text: &str) -> Result<Game, ParseError> {
    Err(ParseError::new("this problem has no parser yet"))
}

pub(super) fn print(game: &Game) -> String {
    let mut text = format!("{}\n{}\n", game.size(), game.apples().len());
    for apple in game.apples() {
        text += &format!("{} {}\n", apple.row, apple.col);
    }
    text += &format!("{}\n", game.turns().len());
    for turn in game.turns() {
        text += &format!(
            "{} {}\n",
            turn.second,
            if turn.side == super::Side::Left {
                'L'
            } else {
                'D'
            }
        );
    }
    text
}
