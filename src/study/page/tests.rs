use std::cell::RefCell;

use data_encoding::BASE64;
use serde_json::{Value, json};

use super::answer_page;
use crate::engine::Engine;
use crate::opening::Procedure;
use crate::record::{Format, Records};
use crate::types::parse_moves;

/// The last message that answers a call.
fn call(kind: &str, name: &str, arguments: &Value) -> Value {
    let last = RefCell::new(Value::Null);
    let message = json!({ "id": 7, kind: { name: arguments } }).to_string();
    answer_page(&message, &mut Engine::new(), &|text| *last.borrow_mut() = serde_json::from_str(text).unwrap());
    assert_eq!(last.borrow()["id"], 7);
    last.into_inner()
}

fn position(rule: &str, moves: &str) -> Value {
    json!({ "rule": rule, "size": "15", "turns": parse_moves(moves).unwrap() })
}

fn saved(records: &Value) -> String {
    let reply = call("ask", "save", &json!({ "records": records, "format": "sgf" }));
    String::from_utf8(BASE64.decode(reply["result"]["bytes"].as_str().unwrap().as_bytes()).unwrap()).unwrap()
}

#[test]
fn a_refusal_names_its_cause() {
    assert_eq!(call("ask", "view", &position("renju", "h8 h8"))["error"], "h8: the point is taken");
    assert!(call("ask", "view", &position("go", ""))["error"].as_str().unwrap().contains("`go`"));
    let reply = call("ask", "open", &json!({ "bytes": BASE64.encode(b"h8 i9 h8") }));
    assert!(reply["error"].as_str().unwrap().contains("move 3"), "{reply}");
}

#[test]
fn stones_that_are_set_up_capture_nothing() {
    let mut position = position("pente", "a1 b1 h8 c1");
    position["turns"].as_array_mut().unwrap().push(json!({ "points": [[[3, 0], "black"]], "to_move": "white" }));
    let view = &call("ask", "view", &position)["result"];
    assert_eq!((&view["white"], &view["to_move"]), (&json!([[1, 0], [2, 0]]), &json!("white")));
}

#[test]
fn the_engine_can_take_every_turn_of_every_procedure() {
    for procedure in Procedure::ALL {
        let mut position = position("renju", "");
        position["procedure"] = json!(procedure);
        while !call("ask", "view", &position)["result"]["request"].is_null() {
            let thought = call("job", "think", &json!({ "position": position, "level": 1, "time_ms": 20, "seed": 1 }));
            position["turns"].as_array_mut().unwrap().push(thought["result"]["turn"].clone());
        }
        assert!(call("ask", "view", &position)["result"]["moves"].as_array().unwrap().len() >= 3, "{procedure}");
    }
}

#[test]
fn a_file_is_the_same_after_the_page_has_held_it() {
    let file = "(;GM[4]SZ[15]RU[renju]PB[A \\] B]RE[W+R]AB[aa]AW[bb]C[root];B[hh]TR[aa]LB[bb:x]C[one\n5ms]\
        (;W[ii];AE[hh]PL[W];W[])(;W[hi]BM[1]))";
    let opened = call("ask", "open", &json!({ "bytes": BASE64.encode(file.as_bytes()) }));
    assert_eq!(opened["result"]["records"][0]["nodes"][1]["shapes"], json!([[[0, 0], "△"]]));
    let direct = Records::new(file.as_bytes()).next().unwrap().unwrap();
    assert_eq!(saved(&opened["result"]["records"]), direct.to_text(Format::Sgf).unwrap());
}

#[test]
fn a_game_that_version_1_stored_still_opens() {
    let stored: Value = serde_json::from_str(include_str!("../../../tests/samples/page-record-v1.json")).unwrap();
    assert!(saved(&json!([stored])).ends_with(";B[hh]LB[ii:A]\n(;W[ii]C[Indirect])\n(;W[hi]))\n"));
}
