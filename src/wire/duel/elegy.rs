//! Where Elegy, the browser client `t510599/python-card-web`, differs from the duel wire in `protocol.md`.

use serde_json::Value;

/// Its page counts down from 28, whatever the table's clock.
pub const TURN_SECONDS: u32 = 30;

/// It numbers sweep and bless the other way round. This works in both directions.
pub fn card(id: &str) -> &str {
    match id {
        "10" => "11",
        "11" => "10",
        id => id,
    }
}

/// Card ids are the only text that is a number.
pub fn renumber(value: &mut Value) {
    match value {
        Value::String(text) => *text = card(text).to_owned(),
        Value::Array(items) => items.iter_mut().for_each(renumber),
        Value::Object(fields) => fields.values_mut().for_each(renumber),
        _ => {}
    }
}
