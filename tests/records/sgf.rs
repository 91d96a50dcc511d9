//! SGF as editors write it.

use filotto::{Colour, Format, GameResult};

use crate::{assert_outcomes, main_line, read_one, warnings};

/// The tree as it is written again, without line breaks and without what Filotto says of the file.
fn rewritten(text: &str) -> String {
    let record = read_one(text);
    let written = record.to_text(Format::Sgf).unwrap();
    assert_eq!(read_one(&written), record);
    written.split_once("SZ[15]").unwrap().1.replace('\n', "")
}

#[test]
fn a_faulty_side_line_costs_only_itself() {
    for fault in [";B[ff]", ";W[zz]", ";W[pp]", ";AB[pp]", ";junk", ";W[ff][ee]"] {
        let text = format!("(;B[hh](;W[gg])\n(;W[jj];B[gg]{fault}(;W[aa])(;W[bb]))(;W[ii]))");
        assert_eq!(rewritten(&text), ";B[hh](;W[gg])(;W[jj];B[gg])(;W[ii]))");
        let [warning] = warnings(&text).try_into().unwrap();
        assert!(warning.starts_with("2: ") && warning.ends_with("variation was left out"), "{warning}");
    }
    assert_outcomes("(;B[hh](;W[gg];W[ff])(;W[jj]))", &["line 1: game 1: White moves out of turn"]);
}

#[test]
fn setup_is_kept_wherever_it_is() {
    let text = "(;B[hh];W[ig];B[gi](;W[fj])(;AE[gi]AB[ji]C[instead];W[gg])(;PL[B];B[aa]))";
    assert_eq!(main_line(&read_one(text)), "7,7 8,6 6,8 5,9");
    assert!(rewritten(text).ends_with("(;W[fj])(;AB[ji]AE[gi]PL[W]C[instead];W[gg])(;PL[B];B[aa]))"));

    let game = read_one("(;B[hh];AB[aa][bb];B[cc])").game().unwrap();
    assert_eq!((game.to_setup().stones.len(), game.to_move()), (4, Colour::White));
    assert_eq!(rewritten("(;(;AB[aa];W[bb])(;AW[aa];B[bb]))"), "(;AB[aa]PL[W];W[bb])(;AW[aa]PL[B];B[bb]))");
    assert_outcomes("(;B[hh];W[hh];AB[aa];W[bb])", &["line 1: game 1: move 2 (h8): the point is taken"]);
}

#[test]
fn notes_stay_with_their_node() {
    for (text, wanted) in [
        ("(;RE[B+R];B[hh](;W[ii])(;W[hi]RE[W+R]PB[x]))", "RE[B+R];B[hh](;W[ii])(;W[hi]RE[W+R]PB[x]))"),
        ("(;B[hh]C[a](;W[ii])(;C[b];W[hi]C[c]))", ";B[hh]C[a](;W[ii])(;W[hi]C[bc]))"),
        ("(;PB[x]B[hh];W[ii]PW[y]TE[1])", "PB[x]PW[y];B[hh];W[ii]TE[1])"),
        ("(;B[hh]LB[aa:A]N[x];LB[bb:B]N[y];N[x])", ";B[hh]LB[aa:A][bb:B]N[x]C[N: y])"),
        ("(;PB[x];PB[y](;B[hh])(;PB[z]))", "PB[x]C[PB: yPB: z];B[hh])"),
        ("(;SW[NO]5A[gg][ii];B[hh];)", "SW[NO]5A[gg][ii];B[hh])"),
    ] {
        assert_eq!(rewritten(text), wanted);
    }
    assert_eq!(read_one("(;B[hh](;W[ii])(;W[hi]RE[W+R]))").info.result, None);
    assert_eq!(read_one("(;B[hh](;W[ii]RE[W+R])(;W[hi]))").info.result, Some(GameResult::White));
}

#[test]
fn moves_outside_a_tree_are_an_error() {
    assert_outcomes("(;B[hh]C[see [1]) ok];W[ii])\n(;B[aa])", &["line 1: game 1: \"ok];W[ii])\" has moves", "0,0"]);
    assert_outcomes("(;B[hh])\nh8 i9\n(;B[aa])", &["7,7", "line 2: game 2: a game in another format", "0,0"]);
    assert_outcomes("(;B[hh])\nGame two (a loss)\n(;B[aa])\nThe end", &["7,7", "0,0"]);
    assert_eq!(warnings("(;B[hh]C[see [1]) ok])").len(), 1);
}
