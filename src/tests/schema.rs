//! Holds the JSON Schema to every transcript, to all that scripts hear in the scenarios, and to protocol.md.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value;

const SCHEMA: &str = include_str!("../../docs/protocol.schema.json");

/// With the index of JSON mode's schema, and that of the duel's own wire.
static COMPILED: LazyLock<(Schemas, [SchemaIndex; 2])> = LazyLock::new(|| {
    let mut schema = serde_json::from_str(SCHEMA).unwrap();
    // A client must allow unknown fields, but here one means that the schema is out of date.
    each_object(&mut schema, &mut |object| object["additionalProperties"] = false.into());
    let (mut compiler, mut schemas) = (Compiler::new(), Schemas::new());
    compiler.add_resource("urn:tavern", schema).unwrap();
    let parts = ["urn:tavern", "urn:tavern#/$defs/DuelWire"];
    let indexes = parts.map(|part| compiler.compile(part, &mut schemas).unwrap());
    (schemas, indexes)
});

/// The scenarios hear millions of messages, in a few thousand outlines.
static CHECKED: LazyLock<Mutex<HashSet<String>>> = LazyLock::new(Mutex::default);

pub fn read_message(line: &str) -> Value {
    let message: Value = serde_json::from_str(line).unwrap();
    let mut outline = String::new();
    write_outline(&message, &mut outline);
    if CHECKED.lock().unwrap().insert(outline) {
        let (schemas, [json_mode, duel_wire]) = &*COMPILED;
        let index = if message.get("type").is_some() { json_mode } else { duel_wire };
        assert!(schemas.validate(&message, *index).is_ok(), "the schema does not allow {line}");
    }
    message
}

fn write_outline(value: &Value, out: &mut String) {
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                *out += key;
                match key.as_str() {
                    "type" | "event" | "code" | "reason" | "msg" => write!(out, "{field}").unwrap(),
                    _ => write_outline(field, out),
                }
            }
        }
        Value::Array(items) => items.last().into_iter().for_each(|item| write_outline(item, out)),
        Value::Null => out.push('-'),
        Value::String(_) => out.push('"'),
        Value::Bool(_) | Value::Number(_) => out.push('0'),
    }
}

fn each_object(schema: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    if schema.get("properties").is_some() {
        visit(schema);
    }
    match schema {
        Value::Object(parts) => parts.values_mut().for_each(|part| each_object(part, visit)),
        Value::Array(parts) => parts.iter_mut().for_each(|part| each_object(part, visit)),
        _ => {}
    }
}

#[test]
fn every_transcript_fits_the_schema() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "docs", "tests/transcripts"].map(|it| root.join(it).read_dir().unwrap());
    let files = folders.into_iter().flatten().map(|file| file.unwrap().path());
    let mut messages = 0;
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "md")) {
        let text = std::fs::read_to_string(file).unwrap();
        let blocks = text.split("```transcript").skip(1).flat_map(|it| it.split("```").next());
        for line in blocks.flat_map(str::lines).filter(|line| line.starts_with("{\"")) {
            CHECKED.lock().unwrap().clear();
            read_message(line);
            messages += 1;
        }
    }
    assert!(messages > 100);
}

#[test]
#[should_panic = "the schema does not allow"]
fn a_field_that_the_schema_lacks_is_found() {
    read_message(r#"{"type":"left","room":1,"reason":"left","mood":"sad"}"#);
}

#[test]
fn the_protocol_names_every_field_and_event_of_the_schema() {
    let protocol = include_str!("../../protocol.md");
    each_object(&mut serde_json::from_str(SCHEMA).unwrap(), &mut |object| {
        let fields = object["properties"].as_object().unwrap();
        let events = fields.get("event").and_then(|it| it["enum"].as_array()).into_iter().flatten();
        for name in fields.keys().map(String::as_str).chain(events.filter_map(Value::as_str)) {
            let spellings = [format!("`{name}`"), format!("\"{name}\"")];
            assert!(spellings.iter().any(|it| protocol.contains(it)), "protocol.md lacks {name}");
        }
    });
}
