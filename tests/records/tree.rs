//! A record's tree of moves.

use filotto::{BoardEdit, Colour, Format, Move, NodeId, Record, Rule, Size, parse_moves};

use crate::{main_line, read_one};

fn moves(list: &str) -> Vec<Move> {
    parse_moves(list).unwrap()
}

fn record_of(lines: &[&str]) -> (Record, Vec<NodeId>) {
    let mut record = Record::new(Rule::Pente, Size::square(15).unwrap());
    let ends = lines.iter().map(|line| record.merge_line(NodeId::ROOT, moves(line))).collect();
    (record, ends)
}

#[test]
fn lines_share_their_beginnings_and_can_be_promoted_and_removed() {
    let (mut record, ends) = record_of(&["h8 i9 i7", "h8 h9 g7", "h8 i9 j10"]);
    assert_eq!(record.nodes().count(), 7);
    assert_eq!(record, record_of(&["h8 i9 i7", "h8 i9 j10", "h8 h9 g7"]).0);
    assert_eq!(read_one(&record.to_text(Format::Sgf).unwrap()), record);

    record.promote(ends[1]);
    assert_eq!(main_line(&record), "7,7 7,8 6,6");
    record.remove(record.line_to(ends[1])[1]);
    assert_eq!(record, record_of(&["h8 i9 i7", "h8 i9 j10"]).0);
}

#[test]
fn a_replay_shows_each_node_its_own_game() {
    let (mut record, ends) = record_of(&["h8 i8 a1 j8 k8 i8", "h8 i8 a1 j8 i8 b2", "h8 g7"]);
    let edit = BoardEdit::new([("h8".parse().unwrap(), None), ("i8".parse().unwrap(), None)], Colour::White);
    let edited = record.add_edit(record.line_to(ends[0])[1], edit);
    let end = record.add_line(edited, moves("h8"));
    assert_eq!(record.game_at(end).unwrap().to_setup().stones, [("h8".parse().unwrap(), Colour::White)]);

    let mut seen = Vec::new();
    record.replay(|id, game| {
        assert_eq!(game.cloned(), record.game_at(id));
        seen.push(id);
    });
    // The move after the impossible one is left out.
    assert_eq!(seen, record.nodes().map(|(id, _)| id).filter(|&id| id != ends[1]).collect::<Vec<_>>());

    record.promote(end);
    assert_eq!((record.start(), record.moves().collect()), (edited, moves("h8")));
    assert_eq!(record.game(), record.game_at(end));
}
